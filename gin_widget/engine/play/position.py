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
from gin_widget.engine.play.view import NOTHING_INVENTED, Invented, View, summary, views_after
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
from gin_widget.engine.text.moves import read_move


class Deal(NamedTuple):
    """Where the 52 cards lay before the first move.

    Attributes:
        dealer: The seat that dealt.
        hands: The cards of each seat: ten, or eleven for the non-dealer in an eleven-card deal.
        upcard: The first upcard. An eleven-card deal has None.
        stock: The other 31 cards, with the next to be drawn first.
    """

    dealer: int
    hands: tuple[Hand, Hand]
    upcard: Card | None
    stock: tuple[Card, ...]

    def __repr__(self) -> str:
        return f"<Deal by seat {self.dealer}, upcard {self.upcard or 'none'}>"


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Everything about a round at one moment, including the hidden cards.

    `gin.deal` makes the first position of a round. A position never changes: `play` returns the
    next one. Give a bot `view(seat)`, which has no hidden cards, and not the position.

    Attributes:
        deal: Where the cards lay before the first move.
        views: What each seat knows, as a pair of `View`.
        brought_forward: The score before the match's first round, such as a head start.
        earlier: The result of each earlier round of the match.
        moves: The moves of this round so far.

    >>> position = gin.deal(upcard="7h", dealer=1, seed=1).play("take")
    >>> position.turn, position.phase, "7h" in position.hands[0]
    (0, 'discard', True)
    """

    deal: Deal
    views: tuple[View, View]
    brought_forward: Scoreboard
    earlier: tuple[Line, ...]
    moves: tuple[Move, ...] = ()

    @property
    def _public(self) -> RoundState:
        return self.views[0].public

    @property
    def rules(self) -> Rules:
        """The rules of the match."""
        return self._public.rules

    @property
    def dealer(self) -> int:
        """The seat that dealt this round."""
        return self.deal.dealer

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the round is over."""
        return self._public.turn

    @property
    def phase(self) -> Phase:
        """What the player to move must do: "offer" (take or pass), "draw", "discard" or "layoff".
        It is "over" once the round has ended.
        """
        return self._public.phase

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, or None while it is being played."""
        return self.views[0].outcome

    @property
    def hands(self) -> tuple[Hand, Hand]:
        """The cards that each seat holds now, by seat."""
        return self.views[0].hand, self.views[1].hand

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards left in the stock, with the next to be drawn first."""
        return self.deal.stock[FULL_STOCK - self._public.stock_size :]

    @property
    def invented(self) -> Invented:
        """The moves and the discards that `gin.deal_from` made up to reach this position."""
        return self.views[0].invented

    @property
    def legal_moves(self) -> LegalMoves:
        """The moves that the player to move may make."""
        return self.views[self.turn or 0].legal_moves

    def view(self, seat: int) -> View:
        """Return what the player in this seat, 0 or 1, knows of the round."""
        return self.views[seat_number(seat)]

    def play(self, move: Move | str) -> "Position":
        """Return the position after a move, or its text. An illegal move raises a `GinError`."""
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
    deal: Deal,
    brought_forward: Scoreboard,
    earlier: tuple[Line, ...] = (),
    invented: Invented = NOTHING_INVENTED,
) -> Position:
    public = opening(brought_forward.rules, deal.dealer, deal.upcard)
    scoreboard = brought_forward.after_all(earlier)
    first, second = (
        View(seat, deal.hands[seat], public, scoreboard, invented=invented) for seat in (0, 1)
    )
    return Position(deal, (first, second), brought_forward, earlier)


def replayed(position: Position) -> list[Position]:
    """Return each position of the round, from the deal to this one."""
    start = first_position(
        position.deal, position.brought_forward, position.earlier, position.invented
    )
    return list(accumulate(position.moves, Position.play, initial=start))
