"""What there is to say about some cards, with no game around them."""

from typing import NamedTuple

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import is_run
from gin_widget.engine.rules import Rules, highest_knock_limit


class Dilemma(NamedTuple):
    """A card that could serve a set or a run, and the least deadwood either way."""

    card: Card
    in_set: int
    in_run: int


def dilemmas(hand: Hand) -> list[Dilemma]:
    least: dict[tuple[Card, bool], int] = {}
    for layout in hand.layouts():
        for meld in layout.melds:
            for card in meld:
                least.setdefault((card, is_run(meld.bits)), layout.deadwood)
    both_ways = (card for card in sorted(hand) if (card, False) in least and (card, True) in least)
    return [Dilemma(card, least[card, False], least[card, True]) for card in both_ways]


def discards(hand: Hand, rules: Rules) -> list[tuple[Card, int, str]]:
    """Return each discard from eleven cards, the deadwood that it leaves, and what that allows."""
    left = sorted(((hand - card).deadwood, card) for card in hand)
    limit = highest_knock_limit(rules)
    return [
        (card, deadwood, "gin" if deadwood == 0 else "knock" if deadwood <= limit else "")
        for deadwood, card in left
    ]


def helpful_draws(hand: Hand, gone: Hand) -> list[tuple[list[Card], int]]:
    """Return the draws that would meld with ten cards, grouped by the deadwood they leave."""
    by_deadwood: dict[int, list[Card]] = {}
    for card in (card for card in DECK if card not in hand and card not in gone):
        kept = min((hand + card - thrown for thrown in hand), key=lambda ten: ten.deadwood)
        if kept.deadwood < hand.deadwood and card not in kept.layouts()[0].unmatched:
            by_deadwood.setdefault(kept.deadwood, []).append(card)
    return [(sorted(cards), deadwood) for deadwood, cards in sorted(by_deadwood.items())]
