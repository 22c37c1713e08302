"""The cards that would help a hand, and the pairs with which a discard could help the opponent."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from gin_widget.engine.cards.card import DECK, Card, cards_in
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import fillers, is_meld, least_deadwood, single_cards

Way = tuple[Card, Card]


class Out(NamedTuple):
    card: Card
    meld: Hand  # that it would make or lengthen
    joins: Hand  # the unmatched cards of its rank or suit that it would take into a meld
    leaves: int  # the least deadwood, once another card is thrown


def outs_of(kept: Hand, among: Hand) -> list[Out]:
    """Return the cards of `among` that would meld with the kept cards, in order of rank."""
    held, found = kept.bits, []
    loose = [card for card in kept if not _is_needed(card, held)]
    for card in sorted(cards_in(fillers(held) & among.bits)):
        if _is_needed(card, with_it := held | card.bit):
            meld = next(meld for meld in Hand.from_bits(with_it).layouts()[0].melds if card in meld)
            joins = Hand(
                other
                for other in loose
                if (other.rank == card.rank or other.suit == card.suit)
                and _is_needed(other, with_it)
            )
            leaves = min(least_deadwood(with_it ^ other) for other in single_cards(held))
            found.append(Out(card, meld, joins, leaves))
    return found


def _is_needed(card: Card, held: int) -> bool:
    """Whether the card is in a meld in every layout that leaves the least deadwood."""
    return least_deadwood(held) < least_deadwood(held ^ card.bit) + card.points


@cache
def neighbours(card: Card) -> Hand:
    """Return the cards that can be in a three-card meld with this card."""
    return Hand(
        other
        for other in DECK
        if other is not card
        and (
            other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) < 3)
        )
    )


def ways_of(card: Card, among: Hand) -> tuple[Way, ...]:
    """Return the pairs of cards from `among` that make a meld with this card."""
    near = sorted(cards_in(neighbours(card).bits & among.bits))
    return tuple((a, b) for a, b in combinations(near, 2) if is_meld(a.bit | b.bit | card.bit))
