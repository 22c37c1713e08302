"""The part of a round that both players see, and how each event changes it.

This is the one place that decides whose turn it is, what they must do, and when a round ends.
"""

from typing import Literal, NamedTuple

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout
from gin_widget.engine.cards.layoffs import grown
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.rules import Rules, is_doubled, knock_limit_for

Phase = Literal["offer", "draw", "discard", "layoff", "over"]

FULL_STOCK = len(DECK) - 2 * HAND_SIZE - 1
WALL = 2  # the cards at the bottom of the stock, which are never drawn
MOST_TAKES_IN_A_ROW = 50
_LAST_CARD_PASSED = "Only two cards were left in the stock, and the last discard was passed."


class RoundState(NamedTuple):
    """The part of a round that both players see. `View` has a property for most of it."""

    rules: Rules
    dealer: int
    knock_limit: int
    turn: int | None
    pile: tuple[Card, ...]
    phase: Phase = "offer"
    stock_size: int = FULL_STOCK
    both_passed: bool = False
    just_taken: Card | None = None
    takes_in_a_row: int = 0
    knocker: int | None = None
    shown: Layout | None = None
    layoffs: tuple[Move, ...] = ()
    void_reason: str | None = None
    doubled: bool = False
    first_upcard: Card | None = None  # None if it is not known, or there was none

    def hand_size(self, seat: int) -> int:
        """Return how many cards this seat holds."""
        if self.shown is None:
            return HAND_SIZE + (self.phase == "discard" and self.turn == seat)
        return len(self.shown.hand) if seat == self.knocker else HAND_SIZE - len(self.layoffs)

    @property
    def is_first_discard(self) -> bool:
        """Whether the non-dealer is about to make the first discard of an eleven-card deal."""
        return self.phase == "discard" and self.stock_size == FULL_STOCK and not self.just_taken

    @property
    def is_last_discard(self) -> bool:
        """Whether a discard now would be the fiftieth card, which the other player is offered."""
        return self._is_at_last_card and self.phase == "discard" and not self.just_taken

    @property
    def is_last_offer(self) -> bool:
        """Whether the fiftieth card is on offer."""
        return self._is_at_last_card and self.phase == "offer"

    @property
    def is_first_offer(self) -> bool:
        """Whether the first upcard is on offer."""
        return self.phase == "offer" and not self._is_at_last_card

    @property
    def must_knock(self) -> bool:
        """Whether the fiftieth card has just been taken, so that no plain discard is legal."""
        return self._is_at_last_card and self.just_taken is not None

    @property
    def _is_at_last_card(self) -> bool:
        return self.stock_size <= WALL and self.rules.fiftieth_card

    @property
    def open_melds(self) -> tuple[Hand, ...]:
        """The knocker's melds, with the cards that have been laid off on them."""
        return grown(self.shown.melds, self.layoffs) if self.shown else ()


def dealt_size(seat: int, dealer: int, eleven_card_deal: bool) -> int:
    """Return how many cards this seat is dealt."""
    return HAND_SIZE + (eleven_card_deal and seat != dealer)


def opening(rules: Rules, dealer: int, upcard: Card | None) -> RoundState:
    """The state after the deal. An eleven-card deal has no upcard."""
    limit, doubled = knock_limit_for(rules, upcard), is_doubled(rules, upcard)
    if upcard is None:
        return RoundState(rules, dealer, limit, 1 - dealer, (), "discard")
    return RoundState(
        rules, dealer, limit, 1 - dealer, (upcard,), doubled=doubled, first_upcard=upcard
    )


def advance(public: RoundState, event: Event) -> RoundState:
    """The state after a legal event."""
    other = 1 - event.seat
    thrown = () if event.card is None else (event.card,)
    match event.kind:
        case "pass" if public.is_last_offer:
            return public._replace(turn=None, phase="over", void_reason=_LAST_CARD_PASSED)
        case "pass" if event.seat == public.dealer:
            return public._replace(turn=other, phase="draw", both_passed=True)
        case "pass":
            return public._replace(turn=other)
        case "take":
            return public._replace(
                phase="discard",
                pile=public.pile[:-1],
                just_taken=public.pile[-1],
                takes_in_a_row=public.takes_in_a_row + 1,
            )
        case "draw":
            stock_size = public.stock_size - 1
            return public._replace(
                phase="discard", stock_size=stock_size, both_passed=False, takes_in_a_row=0
            )
        case "discard" if public.is_last_discard:
            return public._replace(turn=other, phase="offer", pile=public.pile + thrown)
        case "discard":
            reason = _void_reason(public)
            return public._replace(
                turn=None if reason else other,
                phase="over" if reason else "draw",
                pile=public.pile + thrown,
                just_taken=None,
                void_reason=reason,
            )
        case "knock" | "big gin":
            is_gin = event.shown is not None and event.shown.deadwood == 0
            return public._replace(
                turn=None if is_gin else other,
                phase="over" if is_gin else "layoff",
                pile=public.pile + thrown,
                just_taken=None,
                knocker=event.seat,
                shown=event.shown,
            )
        case "layoff":
            return public._replace(layoffs=(*public.layoffs, Move("layoff", thrown, event.on)))
        case "done":
            return public._replace(turn=None, phase="over")


def discard_voids(public: RoundState) -> bool:
    """Whether a plain discard now would end the round with no score."""
    goes_on = public.is_last_discard or public.must_knock
    return public.phase == "discard" and not goes_on and _void_reason(public) is not None


def _void_reason(public: RoundState) -> str | None:
    if public.stock_size <= WALL:
        return "Only two cards were left in the stock, and nobody knocked."
    if public.takes_in_a_row >= MOST_TAKES_IN_A_ROW:
        return f"The upcard was taken {MOST_TAKES_IN_A_ROW} turns in a row, and nobody knocked."
    return None
