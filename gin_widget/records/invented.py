"""How a record says that its first moves were made up: in their comments, which any file keeps."""

import re

from gin_widget.engine.cards.card import spell
from gin_widget.engine.cards.hand import Hand

INVENTED = "Invented."
_CARDS = "These cards were put in the pile to fit: "
_LISTED = re.compile(rf"{re.escape(INVENTED)} {_CARDS}((?:[2-9TJQKA][cdhs] ?)+)\.")


def comment_for(cards: Hand) -> str:
    """Return the comment on an invented move. The first of them names the invented cards."""
    return f"{INVENTED} {_CARDS}{spell(sorted(cards))}." if cards else INVENTED


def parted(comment: str) -> tuple[str, str]:
    """Return the words that mark a move as invented, if any, and a person's own words."""
    listed = _LISTED.match(comment)
    marker = listed[0] if listed else INVENTED if comment.startswith(INVENTED) else ""
    return marker, comment.removeprefix(marker).removeprefix("\n") if marker else comment


def cards_named_in(comment: str) -> Hand:
    listed = _LISTED.match(comment)
    return Hand(sorted(set(listed[1].split())) if listed else ())
