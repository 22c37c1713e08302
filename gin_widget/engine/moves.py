"""Moves and their text, and the events that moves leave in a round's history."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from gin_widget.engine.card_tokens import plain
from gin_widget.engine.cards import Card, read_cards, spell
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.hand import Hand, Layout, read_melds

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


_VERB = re.compile(r"(pass|take|draw|discard|knock|big[ _-]?gin|lay[ _-]?off|done)\b(.*)", re.I)
_SHOWING = re.compile(r"\bshowing\b", re.I)
_ON = re.compile(r"\bon(?:to)?\b", re.I)
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")


def read_move(move: object) -> Move:
    if isinstance(move, Move):
        return move
    found = _VERB.match(" ".join(plain(move).split())) if isinstance(move, str) else None
    if found is None:
        raise GinError(
            f'{quoted(move)} is not a move. The moves are "pass", "take", "draw", "discard Kd", '
            '"knock Kd" (gin too), "big gin", "layoff 6h on 7h" and "done".'
        )
    verb, rest = found[1].lower(), found[2].strip()
    if verb == "discard":
        return Move("discard", (_thrown_card(verb, rest),))
    if verb == "knock":
        return _read_knock(rest)
    if verb.startswith("lay"):
        return _read_layoff(rest)
    kind = cast(MoveKind, "big gin" if verb.startswith("big") else verb)
    if rest.strip(".!"):
        raise GinError(f'Write just "{kind}", without {quoted(rest)}.')
    return Move(kind)


def _thrown_card(verb: str, text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        named = f", not {spell(cards)}" if cards else f', as in "{verb} Kd"'
        raise GinError(f"A {verb} names the one card to throw{named}.")
    return cards[0]


def _read_knock(text: str) -> Move:
    thrown, *showing = _SHOWING.split(text, maxsplit=1)
    melds = read_melds(meld_texts(showing[0])) if showing else None
    return Move("knock", (_thrown_card("knock", thrown),), melds=melds)


def meld_texts(text: str) -> list[str]:
    """Melds are written in brackets, or with commas or the like between them."""
    if text.strip().lower() == "nothing":
        return []
    between = re.split(r"[,;|/]", _BRACKETED.sub(",", text))
    groups = [group for group in _BRACKETED.findall(text) + between if read_cards(group)]
    if not groups:
        raise GinError('Name the melds after "showing", as in "showing 7h 8h 9h, 2c 2d 2s".')
    return groups


def _read_layoff(text: str) -> Move:
    parts = [read_cards(part) for part in _ON.split(text, maxsplit=1)]
    if len(parts) != 2 or not parts[0] or len(parts[1]) != 1:
        raise GinError(
            "A layoff names its cards and then one card of the knocker's meld, "
            'as in "layoff 6h 5h on 7h".'
        )
    return layoff(parts[0], parts[1][0])
