"""A round at one moment, as far as a record knows it: both hands or one, all the stock or none."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gin_widget.engine.cards.card import Card, bits_of, read_cards
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.legality import refusal
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.one_seat import Whose, first_view, followed, opened, wrong_size
from gin_widget.engine.play.position import events_of
from gin_widget.engine.play.round_state import FULL_STOCK, RoundState, dealt_size
from gin_widget.engine.play.view import Invented, View, views_after
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.records.reader_name import in_a_sentence, possessive

SEATS = ("South", "North")


class Play(NamedTuple):
    """A move, with what a record may have to add because it lacks part of the deal."""

    move: Move
    drawn: Card | None = None
    keeping: Hand | None = None  # a knocker's cards that the move does not name


@dataclass(frozen=True, repr=False)
class KnownDeal:
    """A deal as far as it is known. A short hand, and None in the stock, are cards never seen.

    An eleven-card deal has no upcard.
    """

    dealer: int
    hands: tuple[Hand, Hand]
    upcard: Card | None
    stock: tuple[Card | None, ...] = (None,) * FULL_STOCK

    def __post_init__(self) -> None:
        for seat, hand in enumerate(self.hands):
            if len(hand) > self.size(seat):
                raise GinError(wrong_size(SEATS[seat], self.size(seat), len(hand)))
        if not (self.is_whole(0) or self.is_whole(1)):
            raise GinError(
                "All ten cards of at least one hand must be named."
                if self.upcard
                else "Name all the dealer's ten cards, or all the non-dealer's eleven."
            )
        read_cards([self.cards, *filter(None, self.stock)])

    @property
    def cards(self) -> list[Card]:
        """The known cards of both hands, and any upcard."""
        return [*self.hands[0], *self.hands[1], *filter(None, [self.upcard])]

    def size(self, seat: int) -> int:
        """Return how many cards this seat was dealt."""
        return dealt_size(seat, self.dealer, self.upcard is None)

    def is_whole(self, seat: int) -> bool:
        """Return whether all the cards that this seat was dealt are known."""
        return len(self.hands[seat]) == self.size(seat)


@dataclass(frozen=True, slots=True, repr=False)
class PartialPosition:
    deal: KnownDeal
    views: tuple[View | None, View | None]
    names: Callable[[], tuple[str, str]] = field(compare=False)  # asked for anew by each refusal

    @classmethod
    def dealt(
        cls, deal: KnownDeal, scoreboard: Scoreboard, names: Callable[[], tuple[str, str]]
    ) -> "PartialPosition":
        first, second = (
            first_view(seat, hand, deal.upcard, deal.dealer, scoreboard)
            if deal.is_whole(seat)
            else None
            for seat, hand in enumerate(deal.hands)
        )
        return cls(deal, (first, second), names)

    @property
    def any_view(self) -> View:
        return next(view for view in self.views if view)

    @property
    def public(self) -> RoundState:
        return self.any_view.public

    @property
    def mover(self) -> View | None:
        """The view of the player to move, or None if there is none or that hand is not known."""
        return None if self.public.turn is None else self.views[self.public.turn]

    @property
    def next_in_stock(self) -> Card | None:
        return self.deal.stock[FULL_STOCK - self.public.stock_size]

    @property
    def needs_card_drawn(self) -> bool:
        """Whether a draw now would have to name its card."""
        return self.mover is not None and self.public.phase == "draw" and not self.next_in_stock

    def play(self, play: Play) -> tuple["PartialPosition", Play]:
        """The next board, and the play in full: with the card drawn, if that is known."""
        public, move = self.public, play.move
        mover = self.mover
        if public.turn is None:
            raise GinError(f'"{move}" cannot be played: this hand is over.')
        if mover and refusal(public, mover.hand, move):
            raise GinError(refusal(public, mover.hand, move, self._whose(mover).mine))
        play = Play(move, self._card_drawn(play), self._cards_kept(play))
        events = events_of(mover, move, play.drawn) if mover else self._unknown_seats_events(play)
        return self._with(*views_after([view for view in self.views if view], events)), play

    def revealing(self, hand: Hand) -> "PartialPosition":
        """Return the position with the cards that the unknown seat was left holding."""
        view = self.any_view
        if view.outcome:
            raise GinError("Both hands are known already, so there is none to reveal.")
        self._check_still_held(hand)
        return self._with(opened(view, hand, self._whose(view)))

    def as_invented(self, cards: Hand) -> "PartialPosition":
        """Return the position with all its moves so far, and these cards, marked as made up."""
        view = self.any_view
        invented = Invented(len(view.history), Hand(sorted({*view.invented.cards, *cards})))
        return self._with(*(replace(one, invented=invented) for one in self.views if one))

    def _whose(self, view: View) -> Whose:
        names = self.names()
        return Whose(possessive(names[view.seat]), possessive(names[1 - view.seat]))

    def _check_still_held(self, shown: Hand) -> None:
        """The unknown seat must show any card that the deal gives it, unless it has played that."""
        view = self.any_view
        for card in self.deal.hands[1 - view.seat]:
            if card in view.unseen and card not in shown:
                name = in_a_sentence(self.names()[1 - view.seat])
                raise GinError(f"{card} was dealt to {name}, and has not been thrown.")

    def _with(self, *views: View) -> "PartialPosition":
        by_seat = {view.seat: view for view in views}
        return PartialPosition(self.deal, (by_seat.get(0), by_seat.get(1)), self.names)

    def _card_drawn(self, play: Play) -> Card | None:
        if play.move.kind != "draw":
            return None
        dealt = self.next_in_stock
        if dealt and play.drawn not in (None, dealt):
            raise GinError(f"The next card in the stock is {dealt}, not {play.drawn}.")
        if dealt or play.drawn is None:
            if self.needs_card_drawn:
                raise GinError('The stock is not known, so name the card drawn, as in "draw 7h".')
            return dealt
        placed = bits_of(filter(None, self.deal.stock)) | sum(hand.bits for hand in self.deal.hands)
        if play.drawn.bit & placed or any(
            play.drawn not in view.unseen for view in self.views if view
        ):
            raise GinError(f"{play.drawn} cannot be drawn: it is not in the stock.")
        return play.drawn

    def _cards_kept(self, play: Play) -> Hand | None:
        if self.mover is None or play.keeping is None:
            return play.keeping
        if play.keeping not in self.mover.hand - play.move.cards:
            raise GinError(
                f"Not all of {play.keeping} are left in {self._whose(self.mover).mine} hand."
            )
        return None

    def _unknown_seats_events(self, play: Play) -> list[Event]:
        view, move = self.any_view, play.move
        seat = 1 - view.seat
        if move.kind in ("knock", "big gin"):
            events = [Event(seat, move.kind, move.card, shown=_layout_shown(play))]
        else:
            events = [event._replace(seat=seat) for event in events_of(view, move, None)]
        undrawn = self.deal.stock[FULL_STOCK - view.stock_size :]
        for event in events:
            named = event.shown.hand + move.cards if event.shown else Hand(move.cards)
            for card in (card for card in named if card in undrawn):
                raise GinError(f"{card} is still in the stock.")
            if event.shown:
                self._check_still_held(named)
            view = followed(view, event, self._whose(view))
        return events


def _layout_shown(play: Play) -> Layout:
    melds, keeping = play.move.melds, play.keeping or Hand()
    if melds is None and len(keeping) not in (HAND_SIZE, HAND_SIZE + 1):
        raise GinError(
            'That hand is not known, so name its cards, as in "knock Kd keeping 7h 8h …".'
        )
    return keeping.layouts()[0] if melds is None else Layout(melds, keeping)
