"""Standard: keeps its deadwood low, and holds on to combinations that can still be filled.

Ten cards are judged by their deadwood, less what the live cards promise. A live card is one
that Standard has not seen; it promises the deadwood that it would save by filling a combination.
"""

from gin_widget.engine.cards import Card
from gin_widget.engine.melds import fillers, least_deadwood, single_cards
from gin_widget.engine.moves import Move
from gin_widget.engine.round_state import FULL_STOCK, WALL
from gin_widget.engine.view import View
from gin_widget.players.protocol import (
    Choice,
    RuleOfThumbPlayer,
    deadwood_by_discard,
    least_after_taking,
)

# Tuned against the greedy baseline, on other seeds than the benchmark's.
DRAWS_AHEAD = 4.5
FEWER_PER_CARD_DRAWN = 0.25
TAKE_MARGIN = 2.0


class Standard(RuleOfThumbPlayer):
    """Counts the live cards that would fill each combination, and knocks as soon as it can."""

    def wants(self, view: View, upcard: Card) -> tuple[bool, str]:
        least = least_after_taking(view, upcard)
        if least <= view.knock_limit:
            return True, f"With {upcard} I can knock, at {least} deadwood."
        held = view.hand.bits
        if not fillers(held) & upcard.bit:
            return False, f"{upcard} makes no meld with my cards."
        live, weight = _prospects(view)
        taking = min(_cost(held ^ card.bit | upcard.bit, live, weight) for card in view.hand)
        if taking + TAKE_MARGIN < _cost(held, live, weight):
            return (
                True,
                f"{upcard} melds, and can bring my deadwood from {view.hand.deadwood} to {least}.",
            )
        return False, f"{upcard} would meld, but it gains too little to give up a draw for."

    def discard(self, view: View) -> Choice:
        live, weight = _prospects(view)
        left = deadwood_by_discard(view)
        # Shuffled, so that equal cards are not thrown in an order that gives the hand away.
        cards = self.rng(view).shuffled(left)
        card = min(cards, key=lambda card: _cost(view.hand.bits ^ card.bit, live, weight))
        least = min(left.values())
        reason = f"Throwing {card} leaves the least deadwood, {least}."
        if left[card] > least:
            reason = (
                f"Throwing {card} leaves {left[card]} deadwood where I could have {least}, "
                "but it keeps combinations that live cards can fill."
            )
        return Choice(Move("discard", (card,)), reason)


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
