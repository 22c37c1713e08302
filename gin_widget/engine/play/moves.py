"""Moves, and the events that moves leave in a round's history."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand, Layout

MoveKind = Literal["pass", "take", "draw", "discard", "knock", "big gin", "layoff", "done"]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Move:
    """One move by a player. You can give its text wherever a move is expected.

    A move equals its standard text, which is one of these:

    - `take` takes the upcard, `draw` draws from the stock, and `pass` declines a card on offer.
    - `discard Kd` throws a card.
    - `knock Kd` throws a card and knocks with the best layout. Gin is a knock too.
    - `knock Kd showing 7h 8h 9h, 2c 2d 2s` knocks with the melds that you choose.
    - `big gin` shows eleven melded cards.
    - `layoff 6h 5h on 7h` lays cards off on the meld that has 7h, and `done` ends the layoffs.

    Attributes:
        kind: One of "pass", "take", "draw", "discard", "knock", "big gin", "layoff" and "done".
        cards: The card that is thrown, or the cards that are laid off.
        on: For a layoff, any card of the meld that the cards go on.
        melds: For a knock, the melds that are shown. None means the best layout.

    >>> move = gin.deal(upcard="7h", seed=1).play("take").legal_moves[0]
    >>> move.kind, move == f"discard {move.card}"
    ('discard', True)
    """

    kind: MoveKind
    cards: tuple[Card, ...] = ()
    on: Card | None = None
    melds: tuple[Hand, ...] | None = None

    @property
    def card(self) -> Card | None:
        """The card that is thrown, or the first that is laid off. Other moves have None."""
        return self.cards[0] if self.cards else None

    def __str__(self) -> str:
        text = f"{self.kind} {spell(self.cards)}" if self.cards else self.kind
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
    """One thing that happened in a round, as one seat saw it. `View.history` lists them.

    Attributes:
        seat: The seat that moved.
        kind: The kind of move, as in `Move.kind`.
        card: The card that was passed, taken, drawn, thrown or laid off. It is None when the other
            seat draws from the stock. Each card that is laid off is an event of its own.
        on: For a layoff, a card of the meld that it went on.
        shown: For a knock or Big Gin, the layout that was put down.
    """

    seat: int
    kind: MoveKind
    card: Card | None = None
    on: Card | None = None
    shown: Layout | None = None


def layoff(cards: Iterable[Card], on: Card) -> Move:
    """Return the layoff of these cards, in an order in which they can be put down."""
    ordered = sorted(cards, key=lambda card: (abs(card.rank - on.rank), card))
    return Move("layoff", tuple(ordered), on)
