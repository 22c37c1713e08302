"""The counts that the principles use, all of which a player could make from the cards in sight."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from gin_widget.engine.cards.card import Card, cards_in
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import fillers, least_deadwood
from gin_widget.engine.cards.outs import outs_of, ways_of
from gin_widget.engine.play.view import View
from gin_widget.players.expert.candidates import Candidate, Plan


class Spare(NamedTuple):
    """A card that is in no meld and may be thrown. It is counted against all eleven cards."""

    points: int
    outs: int
    lost_outs: int  # cards that would meld it with another spare, but are dead or in the other hand
    ways: int
    feeds: bool  # whether one of its ways has a card that they took


@dataclass(frozen=True)
class Reading:
    view: View

    @cached_property
    def spares(self) -> dict[Card, Spare]:
        view = self.view
        hand, theirs, unseen = view.hand, view.opponent_known, view.unseen
        loose = hand.layouts()[0].unmatched
        live, lost = (_joined(hand, loose, among) for among in (unseen, theirs + view.dead))
        return {
            card: Spare(
                card.points,
                sum(card in joined for joined in live),
                sum(card in joined and len(joined) > 1 for joined in lost),
                len(ways),
                any(one in theirs for way in ways for one in way),
            )
            for card in loose
            if card != view.just_taken
            for ways in [ways_of(card, unseen + theirs)]
        }

    def thrown_by(self, candidate: Candidate) -> Spare | None:
        """The spare card that a plain discard throws, or None for any other move."""
        is_plain = candidate.move.kind == "discard" and candidate.plan is Plan.DISCARD
        return self.spares.get(candidate.move.cards[0]) if is_plain else None

    @cached_property
    def upcard_improves(self) -> bool:
        """Whether a take, with the discard that leaves the least, has more cards in melds."""
        held = self.view.hand
        taken = held + (self.view.upcard or ())
        if taken.deadwood == held.deadwood + sum(card.points for card in taken - held):
            return False
        kept = min((taken - card for card in held), key=lambda ten: ten.deadwood)
        return _unmatched(kept) < _unmatched(held)

    @cached_property
    def gin_outs(self) -> dict[Card, int]:
        """For each discard that would allow a knock, the number of draws that would give gin."""
        view = self.view
        return {
            card: sum(out.leaves == 0 for out in outs_of(view.hand - card, view.unseen))
            for card in {move.cards[0] for move in view.legal_moves if move.kind == "knock"}
        }


def _joined(hand: Hand, loose: Iterable[Card], among: Hand) -> list[list[Card]]:
    """For each out among those cards, the loose cards that it would meld.

    `outs_of` says the same and more, but is too slow to run for every reason.
    """
    found = []
    for out in cards_in(fillers(hand.bits) & among.bits):
        least = least_deadwood(with_it := hand.bits | out.bit)
        if least < hand.deadwood + out.points:
            near = (card for card in loose if card.rank == out.rank or card.suit == out.suit)
            found.append(
                [card for card in near if least < least_deadwood(with_it ^ card.bit) + card.points]
            )
    return found


def _unmatched(hand: Hand) -> int:
    return len(hand.layouts()[0].unmatched)


reading_of = lru_cache(maxsize=64)(Reading)
