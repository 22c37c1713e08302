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
from gin_widget.engine.play.moves import MoveKind
from gin_widget.engine.play.view import View
from gin_widget.engine.text.cards import without_isolates
from gin_widget.explain.facts.fact import Fact, Mark
from gin_widget.explain.principles import Principle
from gin_widget.explain.steps.step import Figure
from gin_widget.explain.wording.reasons import Reason, in_sentences
from gin_widget.storage.quiz_answers import Work


class Group(NamedTuple):
    cards: Sequence[Card]
    caption: str = ""


class Row(NamedTuple):
    title: str
    groups: list[Group]


class Form(NamedTuple):
    """How a question is answered. The cards to pick or group are those of the last row."""

    mode: Literal["choice", "number", "fraction", "card", "cards", "groups"]
    buttons: Sequence[str] = ("Check",)
    layouts: Mapping[Card, Sequence[Layout]] = {}  # to knock with, where a discard has several
    moves: Sequence[MoveKind] = ()  # in "card" mode, the kind of move that each button makes


class Remark(NamedTuple):
    """A remark is what a pupil is told about a question or an answer.

    Attributes:
        opening: The first sentence or two.
        facts: The facts that follow, each with its marks on the cards.
        moves: The marks on the cards that go with the opening.
        principle: The rule to carry away, if one fits. It is not part of the text.
    """

    opening: str
    facts: Sequence[Fact] = ()
    moves: Sequence[Mark] = ()
    principle: Principle | None = None

    @classmethod
    def of(cls, reason: Reason, lead_in: str = "") -> "Remark":
        """Return one of Expert's reasons as a remark, with some words before it."""
        return cls(
            f"{lead_in} {reason.opening}".strip(), reason.facts, reason.moves, reason.principle
        )

    @property
    def text(self) -> str:
        """The whole remark, as plain text."""
        return in_sentences(self.opening, self.facts)


class Marking(NamedTuple):
    """A marking is the result of one answer.

    Attributes:
        correct: Whether the answer is right.
        remark: What to tell the pupil. It says what is wrong with a miss, but not what is right.
    """

    correct: bool
    remark: Remark


class PuzzleOrigin(NamedTuple):
    """Where a puzzle came from, if the same call of `gin.puzzles` might give another."""

    kind: str
    difficulty: str | None
    given_seed: str | None
    number: int  # among the puzzles of that call
    seed: str  # of the hand that it was found in: the call's seed, a slash and the hand's number
    key: str

    @property
    def call(self) -> str:
        """A label that is the same when the call is run again."""
        seeded = "" if self.given_seed is None else f" from seed {self.given_seed}"
        return f"{self.kind} {self.difficulty or 'any'}{seeded}"

    @property
    def place(self) -> str:
        return f"{self.call} {self.number}"

    @property
    def hand(self) -> int:
        return int(self.seed.rpartition("/")[2])


class Question(Pictured, ABC):
    """A question is something to ask in a `gin.Exercise` or a `gin.Quiz`, such as a puzzle.

    Attributes:
        kind: The kind of question, such as "deadwood" or "discard".
        prompt: The words of the question.
        facts: The sentences that go with the cards, such as the size of the stock.
        rows: The cards that are shown, row by row.
        form: How the question is answered on screen.
        decision: The view in which a move is asked for, if the question is of that kind.
        is_judged: Whether answers are marked by Expert's judgement, which training can change.
        origin: What a named quiz needs to make this puzzle again.
    """

    _drawn_by = "questions"

    kind: str
    prompt: str
    form: Form
    rows: Sequence[Row] = ()
    facts: Sequence[str] = ()
    decision: View | None = None
    is_judged = False
    origin: PuzzleOrigin | None = None

    @abstractmethod
    def understood(self, answer: str) -> object:
        """Return an answer in a form that compares equal however it was written."""

    def spelled(self, answer: str) -> str:
        """Return an answer in its standard spelling, for a teacher to read."""
        return str(self.understood(answer))

    @abstractmethod
    def mark(self, answer: str) -> Marking:
        """Return whether an answer is right, and a remark on it."""

    @property
    @abstractmethod
    def clue(self) -> Remark:
        """The hint, with its marks on the cards. It narrows the answer down without giving it."""

    @property
    @abstractmethod
    def answer(self) -> str:
        """One right answer, as text."""

    @property
    @abstractmethod
    def explanation(self) -> Remark:
        """The right answer and the reason for it, with their marks on the cards."""

    @property
    def hint(self) -> str:
        """The hint, as plain text."""
        return without_isolates(self.clue.text)

    @property
    def solution(self) -> str:
        """The right answer and the reason for it, as plain text."""
        return without_isolates(self.explanation.text)

    @cached_property
    def key(self) -> str:
        """A short text that tells this question from others, even if we change its wording."""
        return self._key_with(self._identity)

    def _key_with(self, identity: object) -> str:
        cards = [[spell(group.cards) for group in row.groups] for row in self.rows]
        return hashlib.sha256(json.dumps([self.kind, cards, identity]).encode()).hexdigest()[:8]

    def answers_before_mending(self, work: Work) -> list[tuple[str, bool]] | None:
        """Return the answers in some work, if it was done on this question when that had a typo."""
        return None

    @property
    def choices(self) -> list[str]:
        """The teacher's own choices, if the question has them."""
        return [*map(without_isolates, self.form.buttons)] if self.kind == "choice" else []

    @property
    def _identity(self) -> object:
        """Whatever makes it the question that it is, besides its kind and its cards."""
        return None

    @property
    def figure(self) -> Figure | None:
        """The chart or the layouts that are shown with the right answer, if there are any."""
        return None

    def on_puzzle(self, puzzle: "Question") -> "Question":
        """Return this question as it would be asked about another puzzle of the same kind."""
        return puzzle

    def __repr__(self) -> str:
        return f"<Exercise: {without_isolates(self.prompt)}>"


def laid_out(layout: Layout, counted: bool = True) -> list[Group]:
    melds = [Group(sorted(meld), "Run" if is_run(meld.bits) else "Set") for meld in layout.melds]
    rest = Group(list(layout.unmatched), f"Deadwood {layout.deadwood}" if counted else "")
    return [*melds, rest] if layout.unmatched else melds


def by_suit(hand: Hand) -> list[Group]:
    """Return the hand as one group, in an order that gives no layout away."""
    return [Group(sorted(hand, key=lambda card: ("cdsh".index(card.suit), card.rank)))]


def sum_of(cards: Iterable[Card]) -> str:
    points = [card.points for card in cards]
    return (
        f"{' + '.join(map(str, points))} = {sum(points)}" if len(points) > 1 else str(sum(points))
    )


def as_text(answer: object) -> str:
    """Return an answer from Python as text. A list is one answer in parts, such as its melds."""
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
