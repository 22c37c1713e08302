"""A position as someone types it from a real game: what they said, and what follows from it."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import combinations

from gin_widget.engine.cards.card import DECK, Card, bits_of, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.round_state import FULL_STOCK, WALL, RoundState
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import (
    Rules,
    check_can_double,
    check_first_upcard,
    is_doubled,
    knock_limit_for,
)
from gin_widget.engine.scoring.scoreboard import starting_at

CARD_LISTS = (
    *("hand", "upcard", "just_took", "discards"),
    *("opponent_took", "opponent_discarded", "opponent_passed"),
)


@dataclass(frozen=True, slots=True)
class TypedPosition:
    """The arguments of `gin.situation`, checked against each other.

    A field is None if it was left unsaid. The person who typed it has seat 0, and is to move.
    """

    hand: tuple[Card, ...]
    upcard: tuple[Card, ...]
    just_took: tuple[Card, ...]
    discards: tuple[Card, ...]
    opponent_took: tuple[Card, ...]
    opponent_discarded: tuple[Card, ...]
    opponent_passed: tuple[Card, ...]
    stock_size: int | None
    knock_limit: int | None
    score: tuple[int, int] | None
    rules: Rules
    first_offer: bool
    doubled: bool | None

    def __post_init__(self) -> None:
        self._check_counts()
        self._check_places()
        self._check_stock()

    def bare_view(self) -> View:
        """Return the cards and the score as a plain `View`, with no trace of being typed."""
        is_offer = self.first_offer or self.stock == WALL
        public = RoundState(
            self.rules,
            dealer=0 if self.first_offer and self.opponent_passed else 1,
            knock_limit=self.limit,
            turn=0,
            pile=self.pile,
            phase="discard" if self.has_drawn else "offer" if is_offer else "draw",
            stock_size=self.stock,
            both_passed=not (self.has_drawn or self.upcard),
            just_taken=next(iter(self.just_took), None),
            doubled=self.is_doubled,
            first_upcard=self.upcard[0] if self.first_offer else None,
        )
        hand, known = Hand.from_bits(bits_of(self.hand)), Hand(self.still_held)
        scoreboard = starting_at(self.rules, self.score or (0, 0))
        return View(0, hand, public, scoreboard, self.history, known)

    @property
    def has_drawn(self) -> bool:
        return len(self.hand) > HAND_SIZE

    @property
    def is_first_discard(self) -> bool:
        """Whether these are the eleven cards of an eleven-card deal, with no play yet."""
        is_played = self.pile or self.just_took or self.opponent_took or self.opponent_passed
        is_dealt = self.has_drawn and not is_played and self.stock_size in (None, FULL_STOCK)
        return self.rules.eleven_card_deal and is_dealt

    @property
    def _drew_from_stock(self) -> bool:
        return self.has_drawn and not (self.just_took or self.is_first_discard)

    @property
    def still_held(self) -> tuple[Card, ...]:
        return tuple(card for card in self.opponent_took if card not in self.opponent_discarded)

    @property
    def pile(self) -> tuple[Card, ...]:
        """The known cards of the pile. They include any that the opponent refused and I lack."""
        listed = (*self.hand, *self.discards, *self.upcard)
        implied = dict.fromkeys((*self.opponent_discarded, *self.opponent_passed))
        return (*(card for card in implied if card not in listed), *self.discards, *self.upcard)

    @property
    def _room(self) -> int:
        """The cards left for the stock and for the unnamed part of the pile."""
        return len(DECK) - HAND_SIZE - len(self.hand) - len(self.pile)

    @property
    def _most_stock(self) -> int:
        return min(self._room, FULL_STOCK - self._drew_from_stock)

    @property
    def stock(self) -> int:
        return self._most_stock if self.stock_size is None else self.stock_size

    @property
    def unnamed(self) -> int:
        return self._room - self.stock

    @property
    def history(self) -> tuple[Event, ...]:
        last = () if self.first_offer else self.just_took or self.upcard
        events = [Event(1, "pass", card) for card in self.opponent_passed]
        events += [Event(1, "take", card) for card in self.opponent_took]
        for card in (*(card for card in self.opponent_discarded if card not in last), *last):
            events.append(Event(1, "discard", card))
            events += [Event(0, "take", card)] if card in self.hand else []
        return tuple(events)

    def assumed(self, given_since: Container[str]) -> list[str]:
        """Return phrases for what was assumed, except what a what-if has since given by name."""
        last = self.just_took or self.upcard
        stock_guessed = self.stock_size is None and not (self.first_offer or self.is_first_discard)
        assumptions = (
            ("stock_size", f"{self.stock} cards are in the stock", stock_guessed),
            (
                "stock_size",
                f"the pile has {self.unnamed} unknown card{'' if self.unnamed == 1 else 's'}",
                self.unnamed > 0,
            ),
            ("", "the eleventh card came from the stock", self._drew_from_stock),
            ("", "these are the eleven cards that were dealt", self.is_first_discard),
            (
                "upcard",
                "the upcard is of no use, since none was named",
                not (self.has_drawn or self.upcard),
            ),
            ("upcard", f"their last discard was {spell(last)}", last and not self.first_offer),
            (
                "opponent_took",
                "they have taken nothing from the pile",
                not (self.opponent_took or self.first_offer or self.is_first_discard),
            ),
            ("knock_limit", f"the knock limit is {self.limit}", self.knock_limit is None),
            (
                "doubled",
                "the first upcard was not a spade",
                self.rules.spades_double and self.doubled is None and not self.first_offer,
            ),
            ("score", "the score is 0 to 0", self.score is None),
            (
                "",
                "all three games have the same score, and nobody has yet won a hand",
                self.rules.hollywood,
            ),
        )
        return [text for name, text, made in assumptions if made and name not in given_since]

    @property
    def limit(self) -> int:
        if self.knock_limit is not None:
            return self.knock_limit
        if self.first_offer:
            return knock_limit_for(self.rules, self.upcard[0])
        return self.rules.knock_limit

    @property
    def is_doubled(self) -> bool:
        if self.doubled is None and self.first_offer:
            return is_doubled(self.rules, self.upcard[0])
        return bool(self.doubled)

    def _check_counts(self) -> None:
        check_can_double(self.rules, bool(self.doubled))
        if len(self.hand) not in (HAND_SIZE, HAND_SIZE + 1):
            raise GinError(f"hand needs ten cards, or eleven after a draw, not {len(self.hand)}.")
        for name in ("upcard", "just_took"):
            if len(cards := getattr(self, name)) > 1:
                raise GinError(f"{name} must be one card, not {spell(cards)}.")
        if self.just_took and not (self.has_drawn and self.just_took[0] in self.hand):
            raise GinError(
                f"You just took {self.just_took[0]}, so list it among eleven cards in hand."
            )
        if len(self.still_held) > HAND_SIZE:
            raise GinError(
                "The other player holds ten cards, so cannot still have all "
                f"{len(self.still_held)} in opponent_took."
            )
        if self.first_offer:
            check_first_upcard(self.rules, is_given=True)
        played = self.has_drawn or self.opponent_took or self.opponent_discarded
        only_upcard = self.upcard and self.pile == self.upcard and not self.unnamed
        if self.first_offer and (played or not only_upcard):
            raise GinError(
                "With first_offer=True, give ten cards and an upcard, and no earlier play."
            )

    def _check_places(self) -> None:
        places = {
            "your hand": self.hand,
            "upcard": self.upcard,
            "discards": self.discards,
            "opponent_took": self.still_held,
        }
        for (first, some), (second, others) in combinations(places.items(), 2):
            for card in (card for card in some if card in others):
                hint = " If they threw it later, list it in opponent_discarded too."
                hint = hint if second == "opponent_took" else ""
                raise GinError(f"{card} is given both for {first} and for {second}.{hint}")
        for card in (card for card in self.still_held if card in self.opponent_passed):
            raise GinError(f"{card} is given both for opponent_passed and for opponent_took.")

    def _check_stock(self) -> None:
        is_offered = self.rules.fiftieth_card and (
            self.just_took if self.has_drawn else self.upcard
        )
        least = WALL if self._drew_from_stock or is_offered else WALL + 1
        if self._most_stock < least:
            raise GinError(f"With {len(self.pile)} cards in the pile, the hand would be over.")
        if not least <= self.stock <= self._most_stock:
            raise GinError(
                f"In this position, stock_size must be {least} to {self._most_stock}, not "
                f"{self.stock}."
            )
