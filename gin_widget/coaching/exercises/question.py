"""What every kind of exercise has: something to look at, a way to answer, and a marking."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.melds import is_run
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.text.cards import without_isolates
from gin_widget.explain.facts.fact import Fact, Mark
from gin_widget.explain.steps.step import Figure
from gin_widget.explain.wording.reasons import Reason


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
    layouts: Mapping[Card, Sequence[Layout]] = {}  # to knock with, where a discard has several


class Remark(NamedTuple):
    """Some words, and then facts, with their marks for the question's cards."""

    opening: str
    facts: Sequence[Fact] = ()
    moves: Sequence[Mark] = ()

    @classmethod
    def of(cls, reason: Reason, lead_in: str = "") -> "Remark":
        return cls(f"{lead_in} {reason.opening}".strip(), reason.facts, reason.moves)

    @property
    def text(self) -> str:
        return " ".join([self.opening, *(fact.text for fact in self.facts)]).strip()


class Marking(NamedTuple):
    correct: bool
    remark: Remark  # on a wrong answer, it says what is wrong and never what is right


class Question(Pictured, ABC):
    _drawn_by = "questions"

    kind: str
    prompt: str
    form: Form
    rows: Sequence[Row] = ()
    facts: Sequence[str] = ()

    @abstractmethod
    def understood(self, answer: str) -> object:
        """The answer in a form that compares equal however it was written."""

    def spelled(self, answer: str) -> str:
        """The same as text, for a teacher to read."""
        return str(self.understood(answer))

    @abstractmethod
    def mark(self, answer: str) -> Marking: ...

    @property
    @abstractmethod
    def clue(self) -> Remark:
        """The hint, which narrows the answer down and does not give it."""

    @property
    @abstractmethod
    def answer(self) -> str:
        """One right answer."""

    @property
    @abstractmethod
    def explanation(self) -> Remark:
        """The right answer, and why."""

    @property
    def hint(self) -> str:
        return without_isolates(self.clue.text)

    @property
    def solution(self) -> str:
        return without_isolates(self.explanation.text)

    @cached_property
    def key(self) -> str:
        """Tells it from other questions, however our own sentences are worded."""
        cards = [[spell(group.cards) for group in row.groups] for row in self.rows]
        shown = json.dumps([self.kind, cards, self.identity])
        return hashlib.sha256(shown.encode()).hexdigest()[:8]

    @property
    def identity(self) -> object:
        """What makes it the question that it is, besides its kind and its cards."""
        return None

    @property
    def figure(self) -> Figure | None:
        return None

    def __repr__(self) -> str:
        return f"<Exercise: {without_isolates(self.prompt)}>"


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


def as_text(answer: object) -> str:
    """An answer from Python: a list is one answer in parts, like the melds of a layout."""
    parts = answer if isinstance(answer, list | tuple) else [answer]
    return without_isolates(
        ", ".join(spell(part) if isinstance(part, list | tuple) else str(part) for part in parts)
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
        if choice.strip().casefold() == answer.strip().casefold():
            return choice
    raise GinError(f"Answer {' or '.join(map(quoted, choices))}, not {quoted(answer)}.")
