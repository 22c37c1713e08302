"""Makes a view from a position typed in, or from a pasted code."""

from collections.abc import Sequence

from gin_widget.engine.cards import Cards, read_cards
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.round_state import FULL_STOCK
from gin_widget.engine.rules import HIGHEST_LIMIT, MOST_POINTS, Rules, as_rules
from gin_widget.engine.text.view_code_reader import is_code, read_code
from gin_widget.engine.typed_position import CARD_LISTS, TypedPosition
from gin_widget.engine.view import View, typed_view


def situation(
    hand: Cards,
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
) -> View:
    """Your view of a hand from a real game, with you to move. Give as much as you remember.

    Ten cards are about to take or draw, and eleven to discard. Lists of cards go oldest first,
    and `score` is yours and then theirs. A view's `.code` may stand alone in place of `hand`.

    >>> view = situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d")
    >>> view.legal_moves, situation(view.code) == view
    ((<Move take>, <Move draw>), True)
    """
    lists = (hand, upcard, just_took, discards, opponent_took, opponent_discarded, opponent_passed)
    if isinstance(hand, str) and is_code(hand):
        others = (*lists[1:], stock_size, knock_limit, score, rules)
        if first_offer or any(other is not None for other in others):
            raise GinError("A code holds the whole view, so give nothing else with it.")
        return read_code(hand)
    cards = {
        name: read_cards(() if given is None else given)
        for name, given in zip(CARD_LISTS, lists, strict=True)
    }
    typed = TypedPosition(
        **cards,
        stock_size=_if_given(stock_size, "stock_size", FULL_STOCK),
        knock_limit=_if_given(knock_limit, "knock_limit", HIGHEST_LIMIT),
        score=None if score is None else _read_score(score),
        rules=as_rules(rules),
        first_offer=bool(first_offer),
    )
    return typed_view(typed)


def _if_given(number: int | None, name: str, most: int) -> int | None:
    return None if number is None else whole_number(number, name, 0, most)


def _read_score(score: Sequence[int]) -> tuple[int, int]:
    try:
        mine, theirs = score
    except (TypeError, ValueError):
        raise GinError(f"score is yours and theirs, like (40, 75), not {quoted(score)}.") from None
    return (
        whole_number(mine, "Your score", 0, MOST_POINTS),
        whole_number(theirs, "Their score", 0, MOST_POINTS),
    )
