"""A pupil's answers, and the text in which they reach a teacher: a line to read, and a code."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from textwrap import wrap
from typing import Any

from gin_widget.coaching.classroom.codes import as_code, codes_in
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.text.names import same_for_any_spelling, tidied
from gin_widget.files import PathName, as_path, write_safely
from gin_widget.storage.folder_id import folder_id
from gin_widget.storage.quiz_answers import ANSWERS, QuizAnswers, Work

_PREFIX = "ginanswers"
_NEAREST = 3


@dataclass
class Paper:
    """A paper is what one pupil handed in.

    Attributes:
        pupil: The pupil's name.
        date: When the answers were last shown or handed in, as an ISO time in UTC.
        quizzes: The pupil's answers to each quiz.
        writer: A random name for the data folder in which the answers were given.
    """

    pupil: str
    date: str
    quizzes: list[QuizAnswers]
    writer: str = ""


@dataclass
class _Packed:
    """A paper under the field names that its code has had since the first release."""

    pupil: str
    date: str
    sheets: list[QuizAnswers]
    writer: str = ""


class HandedIn(Pictured, str):
    """The text that a pupil hands in. In a notebook it shows a link to download itself.

    Attributes:
        pupil: The name that the pupil gave.
    """

    _drawn_by = "classroom"
    pupil = ""


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")


def work_row(quiz: str, work: Work) -> dict[str, Any]:
    return {
        "quiz": quiz,
        "number": work.number,
        "question": work.prompt,
        "answer": work.answers[0][0],
        "correct": work.scores,
        "attempts": len(work.answers),
        "hinted": work.hinted,
        "shown": work.shown,
    }


def score_of(quizzes: list[QuizAnswers]) -> tuple[int, int]:
    """Return how many first answers were right, and how many there were."""
    firsts = [work.scores for quiz in quizzes for work in quiz.answered()]
    return sum(firsts), len(firsts)


def in_order(quiz: str) -> list[object]:
    """Return a key for sorting names, by which "Week 10" follows "Week 9"."""
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", quiz)]


@dataclass(frozen=True, repr=False)
class Answers(Pictured):
    """A pupil's saved answers, from `gin.answers`. In a notebook they show as a table.

    Attributes:
        quizzes: The answers to each named quiz or exercise, in order of name.
        why_empty: If no quiz has the name that was asked for, a sentence with the nearest names.
    """

    _drawn_by = "classroom"

    quizzes: list[QuizAnswers]
    why_empty: str = ""

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each answered question.

        Its keys are `quiz`, `number`, `question`, `answer` (the first one given), `correct`
        (whether that was right), `attempts`, `hinted` (whether a hint came before it) and `shown`
        (whether the pupil asked to see the right answer).
        """
        return [work_row(quiz.name, work) for quiz in self.quizzes for work in quiz.answered()]

    def hand_in(self, name: str, path: PathName | None = None) -> HandedIn:
        """Return these answers as a short text, which a teacher reads with `gin.class_results`.

        Args:
            name: Your own name.
            path: A file to save the text in, if you want one.
        """
        if not isinstance(name, str) or not (pupil := tidied(name)):
            raise GinError(f'Give your name, as in hand_in("Zoë Smith"), not {quoted(name)}.')
        right, answered = score_of(self.quizzes)
        if not answered:
            raise GinError(self.why_empty or "There are no answers to hand in yet.")
        quizzes = [
            QuizAnswers(quiz.name, quiz.question_count, quiz.answered(), quiz.restarts)
            for quiz in self.quizzes
            if quiz.answered()
        ]
        code = as_code(_PREFIX, _Packed(pupil, now(), quizzes, folder_id()))
        lines = [f"Gin Rummy: {pupil}, {right} right of {answered}", *wrap(code, 64), ""]
        text = HandedIn("\n".join(lines))
        text.pupil = pupil
        if path is not None:
            write_safely(as_path(path), text.encode(errors="replace"))
        return text

    def __repr__(self) -> str:
        return "<Answers: {} right of {} answered>".format(*score_of(self.quizzes))


def answers(quiz: str = "") -> Answers:
    """Return your saved answers to the quizzes and exercises that have a name.

    Args:
        quiz: The first words of the names that you want, such as "Week 1". By default, all.

    >>> gin.Quiz(["7h 8h 9h"], name="Melds").answer("yes")
    True
    >>> answers().hand_in("Zoë").splitlines()[0]
    'Gin Rummy: Zoë, 1 right of 1'
    """
    start = re.compile(re.escape(same_for_any_spelling(str(quiz))) + r"(?!(?<=\w)\w)")
    begun = [one for one in ANSWERS.all() if one.work or one.put_by or one.restarts]
    wanted = [one for one in begun if start.match(same_for_any_spelling(one.name))]
    why_empty = "" if wanted else _no_such_quiz(str(quiz), [one.name for one in begun])
    return Answers(sorted(wanted, key=lambda one: in_order(one.name)), why_empty)


def _no_such_quiz(asked: str, names: list[str]) -> str:
    def unlikeness(name: str) -> tuple[float, list[object]]:
        start = same_for_any_spelling(name)[: len(asked) + 1]
        return -SequenceMatcher(None, same_for_any_spelling(asked), start).ratio(), in_order(name)

    if not names:
        return ""
    nearest = ", ".join(map(quoted, sorted(names, key=unlikeness)[:_NEAREST]))
    which = "The nearest names are" if names[1:] else "The only quiz that you have begun is"
    return f"You have no answers to a quiz called {quoted(asked)}. {which} {nearest}."


def papers_in(text: str) -> Iterator[Paper | GinError]:
    """Yield each paper that was handed in as a text, or why it cannot be read."""
    for one in codes_in(text, _PREFIX, _Packed):
        yield (
            one if isinstance(one, GinError) else Paper(one.pupil, one.date, one.sheets, one.writer)
        )
