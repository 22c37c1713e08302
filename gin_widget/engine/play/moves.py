"""Moves, and the events that moves leave in a round's history."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand, Layout

MoveKind = Literal["pass", "take", "draw", "discard", "knock", "big gin", "layoff", "done"]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Move:
    """What a player chooses to do. It equals its standard text."""

    kind: MoveKind
    cards: tuple[Card, ...] = ()
    on: Card | None = None  # a layoff's target: any card of that meld
    melds: tuple[Hand, ...] | None = None  # what a knock shows; None means the best layout

    @property
    def card(self) -> Card | None:
        """The card thrown, or the first one laid off."""
        return self.cards[0] if self.cards else None

    def __str__(self) -> str:
        text = f"{self.kind} {spell(self.cards)}".rstrip()
        if self.on is not None:
            return f"{text} on {self.on}"
        if self.melds is not None:
            return f"{text} showing {', '.join(map(str, self.melds)) or 'nothing'}"
        return text

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move | str) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


PASS, TAKE, DRAW = Move("pass"), Move("take"), Move("draw")
BIG_GIN, DONE = Move("big gin"), Move("done")


class Event(NamedTuple):
    """One thing that happened, as a seat saw it. A layoff of several cards is an event a card."""

    seat: int
    kind: MoveKind
    card: Card | None = None  # passed, taken, drawn, thrown or laid off; None if not seen
    on: Card | None = None
    shown: Layout | None = None


def layoff(cards: Iterable[Card], on: Card) -> Move:
    """Nearest to the target first, which is an order in which the cards can be put down."""
    ordered = sorted(cards, key=lambda card: (abs(card.rank - on.rank), card))
    return Move("layoff", tuple(ordered), on)
