"""A move as a player sees it: the cards that it keeps, the one that it throws, and their counts."""

from dataclasses import dataclass
from functools import cached_property

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.outs import Out, Way, outs_of, ways_of
from gin_widget.engine.play.view import View
from gin_widget.players.expert.candidates import Candidate


@dataclass(frozen=True)
class Option:
    view: View
    layout: Layout
    thrown: Card | None

    @classmethod
    def of(cls, candidate: Candidate) -> "Option":
        return cls(candidate.view, candidate.kept, candidate.ending_move.card)

    @classmethod
    def throwing(cls, view: View, card: Card | None, taking: Card | None = None) -> "Option":
        return cls(view, (view.hand + (taking or ()) - (card or ())).layouts()[0], card)

    @cached_property
    def kept(self) -> Hand:
        return self.layout.hand

    @property
    def deadwood(self) -> int:
        return self.layout.deadwood

    @cached_property
    def outs(self) -> list[Out]:
        return outs_of(self.kept, self.view.unseen)

    @property
    def gin_outs(self) -> list[Out]:
        return [out for out in self.outs if out.leaves == 0]

    @cached_property
    def lost_outs(self) -> list[Out]:
        """The cards that would be outs, were they not dead or in the other hand."""
        return outs_of(self.kept, self.view.opponent_known + self.view.dead)

    def outs_for(self, card: Card) -> list[Out]:
        """Those that would bring this unmatched card into a meld."""
        return [out for out in self.outs if card in out.joins]

    def meld_with(self, card: Card | None) -> Hand | None:
        return next((meld for meld in self.layout.melds if card in meld), None)

    @cached_property
    def ways(self) -> tuple[Way, ...]:
        could_hold = self.view.unseen + self.view.opponent_known
        return ways_of(self.thrown, could_hold) if self.thrown else ()


def cards_of(outs: list[Out]) -> tuple[Card, ...]:
    return tuple(out.card for out in outs)


def without(outs: list[Out], others: list[Out]) -> list[Out]:
    return [out for out in outs if out.card not in cards_of(others)]
