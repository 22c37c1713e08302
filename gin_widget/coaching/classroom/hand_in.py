"""A pupil's answers, and the text in which they reach a teacher.

The text is a line to read and a code: "ginanswers", a version, zlib's JSON in base 32, and a 0.
"""

import datetime
import re
import unicodedata
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import wrap
from typing import Any

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.text.names import same_for_any_spelling, tidied
from gin_widget.files import PathName, as_path, write_safely
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.quiz_answers import QuizAnswers, Work, all_sheets

FORMAT_VERSION = 1
_PREFIX = "ginanswers"
_MOST_BYTES = 5_000_000
_DAMAGED = "The code is damaged or cut short."


@dataclass
class Paper:
    """What is handed in."""

    pupil: str
    date: str
    sheets: list[QuizAnswers]


class HandedIn(Pictured, str):
    """The text, which shows itself with a link to download it."""

    _drawn_by = "classroom"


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


def score_of(sheets: list[QuizAnswers]) -> tuple[int, int]:
    """How many first answers were right, and of how many."""
    firsts = [work.scores for sheet in sheets for work in sheet.answered()]
    return sum(firsts), len(firsts)


def in_order(quiz: str) -> list[object]:
    """So that "Week 10" follows "Week 9"."""
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", quiz)]


@dataclass(frozen=True, repr=False)
class Answers(Pictured):
    """Made by `gin.answers`."""

    _drawn_by = "classroom"

    sheets: list[QuizAnswers]

    def rows(self) -> list[dict[str, Any]]:
        """One for each question that has been answered."""
        return [work_row(sheet.name, work) for sheet in self.sheets for work in sheet.answered()]

    def hand_in(self, name: str, path: PathName | None = None) -> HandedIn:
        """A short text for the teacher's `gin.class_results`. With a path, it is saved too."""
        if not isinstance(name, str) or not (pupil := tidied(name)):
            raise GinError(f'Give your name, as in hand_in("Zoë Smith"), not {quoted(name)}.')
        right, answered = score_of(self.sheets)
        if not answered:
            raise GinError("There are no answers to hand in yet.")
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        sheets = [
            replace(sheet, work=sheet.answered(), put_by=[])
            for sheet in self.sheets
            if sheet.answered()
        ]
        packed = zlib.compress(to_json(Paper(pupil, now, sheets), FORMAT_VERSION).encode(), 9)
        code = f"{_PREFIX}{FORMAT_VERSION}{b32encode(packed).decode().rstrip('=').lower()}0"
        text = "\n".join([f"Gin Rummy: {pupil}, {right} right of {answered}", *wrap(code, 64), ""])
        if path is not None:
            write_safely(as_path(path), text.encode(errors="replace"))
        return HandedIn(text)

    def __repr__(self) -> str:
        return "<Answers: {} right of {} answered>".format(*score_of(self.sheets))


def answers(quiz: str = "") -> Answers:
    """Your answers to every named quiz and exercise, or to those whose first words are `quiz`.

    >>> gin.Quiz(["7h 8h 9h"], name="Melds").answer("yes")
    True
    >>> answers().hand_in("Zoë").splitlines()[0]
    'Gin Rummy: Zoë, 1 right of 1'
    """
    start = re.compile(re.escape(same_for_any_spelling(str(quiz))) + r"(?!(?<=\w)\w)")
    sheets = (sheet for sheet in all_sheets() if start.match(same_for_any_spelling(sheet.name)))
    return Answers(sorted(sheets, key=lambda sheet: in_order(sheet.name)))


def papers_in(text: str) -> Iterator[Paper | GinError]:
    """Mail breaks lines, quotes them with >, and may end them with =. None of that matters."""
    bare = re.sub(r"=20|[\W_]", "", unicodedata.normalize("NFKC", text)).lower()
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
    return from_json(data, Paper, FORMAT_VERSION)
