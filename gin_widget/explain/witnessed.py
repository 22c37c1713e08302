"""What was really seen or typed, apart from what was filled in to make a position whole."""

from typing import Literal

from gin_widget.engine.cards.card import Card
from gin_widget.engine.play.view import View
from gin_widget.situations.setup import setup_of
from gin_widget.situations.typed_position import TypedPosition


def refusals(view: View) -> dict[Card, Literal["threw", "passed"]]:
    """Return `view.refused`, less any card that they are only assumed to have thrown or passed."""
    base = setup_of(view).base
    if isinstance(base, TypedPosition):
        said = {"threw": base.opponent_discarded, "passed": base.opponent_passed}
        return {card: how for card, how in view.refused.items() if card in said[how]}
    seen = base.refused
    return {card: how for card, how in view.refused.items() if seen.get(card) == how}


def knows_the_stock(view: View) -> bool:
    """Whether the size of the stock was seen or given, and not guessed."""
    base, changes = setup_of(view)
    if not isinstance(base, TypedPosition):
        return True
    is_opening = base.first_offer or base.is_first_discard
    return is_opening or base.stock_size is not None or changes.stock_size is not None
