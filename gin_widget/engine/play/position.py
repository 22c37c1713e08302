"""Everything about a round at one moment."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.legality import LegalMoves, refusal, shown_layout
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.round_state import FULL_STOCK, Phase, RoundState, opening
from gin_widget.engine.play.view import View, summary, views_after
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
from gin_widget.engine.text.moves import read_move


class Deal(NamedTuple):
    """Where the 52 cards lay before the first move."""

    dealer: int
    hands: tuple[Hand, Hand]
    upcard: Card
    stock: tuple[Card, ...]  # next card first

    def __repr__(self) -> str:
        return f"<Deal by seat {self.dealer}, upcard {self.upcard}>"


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """A round at one moment: its deal, and the two views that its moves have led to."""

    deal: Deal
    views: tuple[View, View]
    brought_forward: Scoreboard  # before the score sheet's first line
    earlier: tuple[Line, ...]  # the score sheet before this round
    moves: tuple[Move, ...] = ()

    @property
    def _public(self) -> RoundState:
        return self.views[0].public

    @property
    def rules(self) -> Rules:
        return self._public.rules

    @property
    def dealer(self) -> int:
        return self.deal.dealer

    @property
    def turn(self) -> int | None:
        """The seat to move; None when the round is over."""
        return self._public.turn

    @property
    def phase(self) -> Phase:
        return self._public.phase

    @property
    def outcome(self) -> Outcome | None:
        return self.views[0].outcome

    @property
    def hands(self) -> tuple[Hand, Hand]:
        return self.views[0].hand, self.views[1].hand

    @property
    def stock(self) -> tuple[Card, ...]:
        """What is left of it, next card first."""
        return self.deal.stock[FULL_STOCK - self._public.stock_size :]

    @property
    def legal_moves(self) -> LegalMoves:
        return self.views[self.turn or 0].legal_moves

    def view(self, seat: int) -> View:
        return self.views[seat_number(seat)]

    def play(self, move: Move | str) -> "Position":
        """The position after a move by the seat whose turn it is."""
        move = read_move(move)
        mover = self.views[self.turn or 0]
        if reason := refusal(mover.public, mover.hand, move):
            raise GinError(reason)
        first, second = views_after(self.views, events_of(mover, move, self.stock[0]))
        return Position(
            self.deal, (first, second), self.brought_forward, self.earlier, (*self.moves, move)
        )

    def __repr__(self) -> str:
        return f"<Position: {repr(self.outcome)[1:-1] if self.outcome else summary(self._public)}>"


def events_of(mover: View, move: Move, next_in_stock: Card | None) -> list[Event]:
    seat, kind = mover.seat, move.kind
    match kind:
        case "pass" | "take":
            return [Event(seat, kind, mover.upcard)]
        case "draw":
            return [Event(seat, kind, next_in_stock)]
        case "knock" | "big gin":
            return [Event(seat, kind, move.card, shown=shown_layout(mover.hand, move))]
        case "layoff":
            return [Event(seat, kind, card, move.on) for card in move.cards]
        case "discard" | "done":
            return [Event(seat, kind, move.card)]


def first_position(
    deal: Deal, brought_forward: Scoreboard, earlier: tuple[Line, ...] = ()
) -> Position:
    public = opening(brought_forward.rules, deal.dealer, deal.upcard)
    scoreboard = brought_forward.after_all(earlier)
    first, second = (View(seat, deal.hands[seat], public, scoreboard) for seat in (0, 1))
    return Position(deal, (first, second), brought_forward, earlier)


def replayed(position: Position) -> list[Position]:
    """Each position of the round, from the deal to this one."""
    start = first_position(position.deal, position.brought_forward, position.earlier)
    return list(accumulate(position.moves, Position.play, initial=start))
