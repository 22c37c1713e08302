"""Standard: keeps its deadwood low, and holds on to combinations that can still be filled.

Ten cards are judged by their deadwood, less what the live cards promise. A live card is one
that Standard has not seen; it promises the deadwood that it would save by filling a combination.
"""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.melds import fillers, least_deadwood, single_cards
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.round_state import FULL_STOCK, WALL
from gin_widget.engine.play.view import View
from gin_widget.players.protocol import (
    Choice,
    Motive,
    RuleOfThumbPlayer,
    deadwood_by_discard,
    evenly_among_least,
    least_after_taking,
)
from gin_widget.simulator.level_settings import DRAWS_AHEAD, FEWER_PER_CARD_DRAWN, TAKE_MARGIN


class Standard(RuleOfThumbPlayer):
    """Counts the live cards that would fill each combination, and knocks as soon as it can."""

    def on_upcard(self, view: View, upcard: Card) -> Motive:
        if least_after_taking(view, upcard) <= view.knock_limit:
            return Motive.KNOCK
        held = view.hand.bits
        if not fillers(held) & upcard.bit:
            return Motive.NO_MELD
        live, weight = _prospects(view)
        taking = min(_cost(held ^ card.bit | upcard.bit, live, weight) for card in view.hand)
        gains = taking + TAKE_MARGIN < _cost(held, live, weight)
        return Motive.MELDS if gains else Motive.TOO_LITTLE

    def discard(self, view: View) -> Choice:
        left, cheapest = deadwood_by_discard(view), self.discard_chances(view)
        # Shuffled, so that equal cards are not thrown in an order that gives the hand away.
        card = next(card for card in self.rng(view).shuffled(left) if card in cheapest)
        motive = Motive.OUTS if left[card] > min(left.values()) else Motive.LEAST_DEADWOOD
        return Choice(Move("discard", (card,)), motive)

    def discard_chances(self, view: View) -> dict[Card, float]:
        held, (live, weight) = view.hand.bits, _prospects(view)
        cards = deadwood_by_discard(view)
        return evenly_among_least({card: _cost(held ^ card.bit, live, weight) for card in cards})


def _prospects(view: View) -> tuple[int, float]:
    """The live cards, and the chance that a given one arrives while it is still of use."""
    live = view.unseen
    expected = DRAWS_AHEAD - FEWER_PER_CARD_DRAWN * (FULL_STOCK - view.stock_size)
    draws = min(max(1, expected), (view.stock_size - WALL) / 2)
    return live.bits, draws / len(live)


def _cost(kept: int, live: int, weight: float) -> float:
    deadwood = least_deadwood(kept)
    savings = (deadwood - least_deadwood(kept | out) for out in single_cards(fillers(kept) & live))
    return deadwood - weight * sum(saving for saving in savings if saving > 0)
