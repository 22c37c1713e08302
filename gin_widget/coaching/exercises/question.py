"""What every kind of exercise has: something to look at, a way to answer, and a marking."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from gin_widget.engine.cards import Card
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.hand import Hand, Layout
from gin_widget.engine.melds import is_run
from gin_widget.engine.pictured import Pictured
from gin_widget.explain.steps import Figure


class Group(NamedTuple):
    cards: Sequence[Card]
    caption: str = ""


class Row(NamedTuple):
    title: str
    groups: list[Group]


class Form(NamedTuple):
    """How it is answered. The cards to pick or group are those of the last row."""

    mode: Literal["choice", "number", "card", "cards", "groups"]
    buttons: Sequence[str] = ("Check",)


class Marking(NamedTuple):
    correct: bool
    remark: str  # on the answer given; if that is wrong, it keeps the right one back where it can


class Question(Pictured, ABC):
    _drawn_by = "questions"

    kind: str
    prompt: str
    hint: str
    form: Form
    rows: Sequence[Row] = ()
    facts: Sequence[str] = ()

    @abstractmethod
    def understood(self, answer: str) -> object:
        """The answer in a form that compares equal however it was written."""

    @abstractmethod
    def mark(self, answer: str) -> Marking: ...

    @property
    @abstractmethod
    def answer(self) -> str:
        """One right answer."""

    @property
    @abstractmethod
    def solution(self) -> str:
        """The right answer, and why."""

    @property
    def figure(self) -> Figure | None:
        return None

    def __repr__(self) -> str:
        return f"<Exercise: {self.prompt}>"


def laid_out(layout: Layout, counted: bool = True) -> list[Group]:
    melds = [Group(sorted(meld), "Run" if is_run(meld.bits) else "Set") for meld in layout.melds]
    rest = Group(list(layout.unmatched), f"Deadwood {layout.deadwood}" if counted else "")
    return [*melds, rest] if layout.unmatched else melds


def by_suit(hand: Hand) -> list[Group]:
    """In an order that gives no layout away."""
    return [Group(sorted(hand, key=lambda card: ("cdsh".index(card.suit), card.rank)))]


def sum_of(cards: Iterable[Card]) -> str:
    points = [card.points for card in cards]
    return (
        f"{' + '.join(map(str, points))} = {sum(points)}" if len(points) > 1 else str(sum(points))
    )


def read_number(answer: str) -> int:
    if not answer.strip():
        raise GinError("Type a whole number first.")
    digits = answer.strip().lstrip("+").removesuffix("points").strip()
    if not (digits.isdecimal() and len(digits) < 10):
        raise GinError(f"Answer with a whole number, not {quoted(answer)}.")
    return int(digits)


def read_choice(answer: str, choices: Sequence[str]) -> str:
    for choice in choices:
        if choice.casefold() == answer.strip().casefold():
            return choice
    raise GinError(f"Answer {' or '.join(map(quoted, choices))}, not {quoted(answer)}.")
