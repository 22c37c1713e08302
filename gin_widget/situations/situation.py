"""Makes a view from a position typed in, from a pasted code, or from another view."""

from collections.abc import Sequence

from gin_widget.engine.cards.card import Cards, read_cards
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules, as_rules
from gin_widget.engine.scoring.scoreboard import read_score
from gin_widget.situations.code_reader import is_code
from gin_widget.situations.setup import Setup, view_of
from gin_widget.situations.typed_position import CARD_LISTS, TypedPosition
from gin_widget.situations.views import HasView, as_view
from gin_widget.situations.what_if import suppose


def situation(
    hand: "Cards | View | HasView",
    *,
    upcard: "Cards | None" = None,
    discards: "Cards | None" = None,
    opponent_took: "Cards | None" = None,
    opponent_discarded: "Cards | None" = None,
    opponent_passed: "Cards | None" = None,
    just_took: "Cards | None" = None,
    stock_size: int | None = None,
    knock_limit: int | None = None,
    score: Sequence[int] | None = None,
    rules: Rules | None = None,
    first_offer: bool = False,
    dead: "Cards | None" = None,
    doubled: bool | None = None,
) -> View:
    """Return your view of a hand from a real game, with you to move. Give what you remember.

    With ten cards you are about to take or draw, and with eleven to discard. Lists of cards go
    oldest first, and `score` is yours and then theirs. `doubled` says that the first upcard was a
    spade, where spades double. Under `fiftieth_card`, ten cards and `stock_size=2` make the upcard
    the last discard. The view's `assumed` lists what was filled in for you.

    Given a view, its code or a record's node in place of `hand`, it asks "what if". The result is
    that view, with whatever else you give changed. `dead` adds cards to the pile.

    >>> view = situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d")
    >>> view.legal_moves, situation(view.code) == view
    ((<Move take>, <Move draw>), True)
    >>> situation(view, score=(97, 60), dead="6h").assumed[:2]
    ('the score is 97 to 60', 'the pile also has 6h')
    """
    if isinstance(hand, View | HasView) or (isinstance(hand, str) and is_code(hand)):
        if first_offer or any(
            given is not None for given in (just_took, opponent_discarded, opponent_passed)
        ):
            raise GinError(
                "Of a view or a code you can change score, stock_size, dead, discards, "
                "opponent_took, upcard, knock_limit, doubled and rules. For more, type it afresh."
            )
        return suppose(
            as_view(hand),
            dead,
            score=score,
            rules=rules,
            knock_limit=knock_limit,
            upcard=upcard,
            discards=discards,
            opponent_took=opponent_took,
            stock_size=stock_size,
            doubled=doubled,
        )
    discards = [given for given in (dead, discards) if given is not None]
    lists = (hand, upcard, just_took, discards, opponent_took, opponent_discarded, opponent_passed)
    cards = {
        name: read_cards(() if given is None else given)
        for name, given in zip(CARD_LISTS, lists, strict=True)
    }
    rules = as_rules(rules)
    typed = TypedPosition(
        **cards,
        stock_size=_if_given(stock_size, "stock_size", FULL_STOCK),
        knock_limit=_if_given(knock_limit, "knock_limit", HIGHEST_LIMIT),
        score=None if score is None else read_score(score),
        rules=rules,
        first_offer=bool(first_offer),
        doubled=bool(doubled) if doubled or (doubled is not None and rules.spades_double) else None,
    )
    return view_of(Setup(typed))


def _if_given(number: int | None, name: str, most: int) -> int | None:
    return None if number is None else whole_number(number, name, 0, most)
