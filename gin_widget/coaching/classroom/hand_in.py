"""A pupil's answers, and the text in which they reach a teacher.

The text is a line to read and a code: "ginanswers", a version, zlib's JSON in base 32, and a 0.
"""

import datetime
import html
import re
import unicodedata
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.text.names import same_for_any_spelling, tidied
from gin_widget.files import PathName, as_path, write_safely
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.quiz_answers import ANSWERS, QuizAnswers, Work

FORMAT_VERSION = 1
_PREFIX = "ginanswers"
_MOST_BYTES = 5_000_000
# An HTML tag, a line's end in rich text, or a space in quoted-printable that has lost its headers.
_MARKUP = re.compile(rf"<(?![^<>]*(?i:{_PREFIX}))[^<>]*>|\\(?:par|line)\b|=20")
_DAMAGED = "The code is damaged or cut short."


@dataclass
class Paper:
    """A paper is what one pupil handed in.

    Attributes:
        pupil: The name that the pupil gave.
        date: When it was handed in, as an ISO time in UTC.
        quizzes: The pupil's answers to each quiz.
    """

    pupil: str
    date: str
    quizzes: list[QuizAnswers]


@dataclass
class _Packed:
    """A paper under the field names that its code has had since the first release."""

    pupil: str
    date: str
    sheets: list[QuizAnswers]


class HandedIn(Pictured, str):
    """This is the text that a pupil hands in. In a notebook it shows a link to download itself.

    Attributes:
        pupil: The name that the pupil gave.
    """

    _drawn_by = "classroom"
    pupil = ""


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
    """These are a pupil's saved answers, from `gin.answers`. They show as a table of progress.

    Attributes:
        quizzes: The answers to each named quiz or exercise, in order of name.
    """

    _drawn_by = "classroom"

    quizzes: list[QuizAnswers]

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each answered question, with its first answer and how that went."""
        return [work_row(quiz.name, work) for quiz in self.quizzes for work in quiz.answered()]

    def hand_in(self, name: str, path: PathName | None = None) -> HandedIn:
        """Return a short text for the teacher's `gin.class_results`, and save it if given a path.

        `name` is the pupil's own name.
        """
        if not isinstance(name, str) or not (pupil := tidied(name)):
            raise GinError(f'Give your name, as in hand_in("Zoë Smith"), not {quoted(name)}.')
        right, answered = score_of(self.quizzes)
        if not answered:
            raise GinError("There are no answers to hand in yet.")
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")
        quizzes = [
            QuizAnswers(quiz.name, quiz.question_count, quiz.answered(), quiz.restarts)
            for quiz in self.quizzes
            if quiz.answered()
        ]
        packed = zlib.compress(to_json(_Packed(pupil, now, quizzes), FORMAT_VERSION).encode(), 9)
        code = f"{_PREFIX}{FORMAT_VERSION}{b32encode(packed).decode().rstrip('=').lower()}0"
        lines = [f"Gin Rummy: {pupil}, {right} right of {answered}", *wrap(code, 64), ""]
        text = HandedIn("\n".join(lines))
        text.pupil = pupil
        if path is not None:
            write_safely(as_path(path), text.encode(errors="replace"))
        return text

    def __repr__(self) -> str:
        return "<Answers: {} right of {} answered>".format(*score_of(self.quizzes))


def answers(quiz: str = "") -> Answers:
    """Return your answers to every named quiz and exercise, or those whose names start with `quiz`.

    >>> gin.Quiz(["7h 8h 9h"], name="Melds").answer("yes")
    True
    >>> answers().hand_in("Zoë").splitlines()[0]
    'Gin Rummy: Zoë, 1 right of 1'
    """
    start = re.compile(re.escape(same_for_any_spelling(str(quiz))) + r"(?!(?<=\w)\w)")
    begun = (one for one in ANSWERS.all() if one.work or one.put_by or one.restarts)
    wanted = (one for one in begun if start.match(same_for_any_spelling(one.name)))
    return Answers(sorted(wanted, key=lambda one: in_order(one.name)))


def papers_in(text: str) -> Iterator[Paper | GinError]:
    """Yield each paper in a text, however its lines were broken, quoted or marked up."""
    plain = unicodedata.normalize("NFKC", html.unescape(_MARKUP.sub("", text)))
    bare = re.sub(r"[^a-z0-9]", "", plain.lower())
    for version, digits in re.findall(rf"{_PREFIX}(\d)((?:(?!{_PREFIX})[a-z2-7])*)", bare):
        try:
            yield _paper(version, digits.upper())
        except GinError as error:
            yield error


def _paper(version: str, digits: str) -> Paper:
    if int(version) > FORMAT_VERSION:
        raise GinError("The code is from a newer gin-widget.")
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(b32decode(digits + "=" * (-len(digits) % 8)), _MOST_BYTES)
    except (ValueError, zlib.error):
        raise GinError(_DAMAGED) from None
    if not unpacker.eof:
        raise GinError(_DAMAGED)
    packed = from_json(data, _Packed, FORMAT_VERSION)
    return Paper(packed.pupil, packed.date, packed.sheets)
