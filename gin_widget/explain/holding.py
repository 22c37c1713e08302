"""All the cards in a hand, as its player sees them on screen.

A move is judged by the ten cards that it keeps, but a sentence is read beside every card held. So
whatever says that a card has no partner, or only one hope, is counted here.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.melds import least_deadwood
from gin_widget.engine.cards.outs import Way, ways_of


class Hope(NamedTuple):
    """A meld of three that lacks one card."""

    card: Card
    partner: Card
    needs: Card
    breaks_a_meld: bool  # whether the partner would have to leave one

    @property
    def is_set(self) -> bool:
        return self.card.rank == self.partner.rank


@cache
def pairs_for(card: Card) -> tuple[Way, ...]:
    """Every pair in the deck that makes a meld with this card."""
    return ways_of(card, Hand(DECK))


@dataclass(frozen=True)
class Holding:
    hand: Hand
    layout: Layout

    @property
    def loose(self) -> Hand:
        return self.layout.unmatched

    @property
    def _melded(self) -> int:
        return self.hand.bits ^ self.loose.bits

    def meld_with(self, card: Card | None) -> Hand | None:
        return next((meld for meld in self.layout.melds if card in meld), None)

    def is_broken_by(self, card: Card | None) -> bool:
        """Whether the rest of this card's meld would fall apart without it."""
        meld = self.meld_with(card)
        return bool(card and meld and least_deadwood(meld.bits ^ card.bit))

    def fits(self, *cards: Card) -> bool:
        """Whether these cards and all those that are melded now could be melded at once."""
        return not least_deadwood(self._melded | sum(card.bit for card in cards))

    def melds_made_by(self, card: Card) -> list[Hand]:
        """The melds of three that it makes with two other cards of the hand."""
        pairs = (pair for pair in pairs_for(card) if all(one in self.hand for one in pair))
        return [Hand(sorted((card, *pair))) for pair in pairs]

    def hopes(self, card: Card, among: Hand) -> list[Hope]:
        """Return the melds that this card would make with one held card and one from `among`."""
        return [
            Hope(card, partner, needs, not self.fits(card, partner, needs))
            for pair in pairs_for(card)
            for partner, needs in (pair, pair[::-1])
            if partner in self.hand and needs in among
        ]

    def good_hopes(self, card: Card, among: Hand) -> list[Hope]:
        return [hope for hope in self.hopes(card, among) if not hope.breaks_a_meld]

    def could_meld_otherwise(self, card: Card, among: Hand) -> bool:
        """Whether breaking a meld would give this card a chance that it does not have now."""
        needs = needed(self.good_hopes(card, among))
        return bool(self.melds_made_by(card)) or needed(self.hopes(card, among)) != needs


@lru_cache(maxsize=256)
def holding(hand: Hand) -> Holding:
    return Holding(hand, hand.layouts()[0])


def needed(hopes: list[Hope]) -> tuple[Card, ...]:
    return tuple(sorted({hope.needs for hope in hopes}))
