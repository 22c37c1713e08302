"""A move as a player sees it: the cards that it keeps, the one that it throws, and their counts."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from gin_widget.engine.cards.card import Card, bits_of, cards_in
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.melds import fillers, least_deadwood, single_cards
from gin_widget.engine.cards.outs import Out, Way, outs_of, ways_of
from gin_widget.engine.play.round_state import WALL
from gin_widget.engine.play.view import View
from gin_widget.explain.holding import Holding, Hope, holding
from gin_widget.players.expert.candidates import Candidate

_outs = lru_cache(maxsize=64)(outs_of)  # one reason asks about the same few hands many times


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
        return _outs(self.kept, self.view.unseen)

    @cached_property
    def gin_outs(self) -> list[Out]:
        """The draws that would give gin. One may be no out, if it frees a high card to throw."""
        found, held = [out for out in self.outs if out.leaves == 0], self.kept.bits
        others = fillers(held) & self.view.unseen.bits & ~bits_of(cards_of(self.outs))
        for card in cards_in(others):
            tens = (held ^ thrown | card.bit for thrown in single_cards(held))
            if gin := next((ten for ten in tens if not least_deadwood(ten)), 0):
                meld = holding(Hand.from_bits(gin)).meld_with(card) or Hand()
                found.append(Out(card, meld, Hand(), 0))
        return sorted(found, key=lambda out: out.card)

    @property
    def held(self) -> Holding:
        """The hand on screen, before this move."""
        return holding(self.view.hand)

    @property
    def will_draw_again(self) -> bool:
        """Whether the stock will last, if they draw from it too."""
        return self.thrown is None or self.view.stock_size > WALL + 1

    def hopes_for(self, card: Card) -> list[Hope]:
        """The melds that one draw could put this card in, without the card that is thrown."""
        hopes = self.held.good_hopes(card, self.view.unseen) if card in self.held.loose else []
        return [hope for hope in hopes if hope.partner is not self.thrown]

    @cached_property
    def lost_outs(self) -> list[Out]:
        """The cards that would be outs, were they not dead or in the other hand."""
        return _outs(self.kept, self.view.opponent_known + self.view.dead)

    def outs_for(self, card: Card) -> list[Out]:
        """Return the outs that would bring this unmatched card into a meld."""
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
