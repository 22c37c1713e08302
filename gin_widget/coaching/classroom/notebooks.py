"""The answers that a saved notebook carries.

Jupyter does not save a widget's state, but it saves every output. So the still picture of each
exercise holds a code with the work done on it so far, and nothing about the other questions.

The notebook's metadata says when it was last answered on each computer. That outlasts the outputs,
so it shows which answers were already there when the notebook was handed out.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gin_widget.coaching.classroom.codes import as_code, codes_in
from gin_widget.coaching.classroom.hand_in import Paper, now, papers_in
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt
from gin_widget.engine.errors import GinError
from gin_widget.storage.folder_id import folder_id
from gin_widget.storage.quiz_answers import QuizAnswers
from gin_widget.storage.store import key_for

ANSWERS_TYPE = "application/vnd.gin-widget.answers"
LAST_ANSWERED = "gin_last_answered"
_PREFIX = "ginsaved"


@dataclass
class _Saved:
    """The work on one exercise or quiz. `date` and `writer` are empty until it has an answer."""

    quiz: QuizAnswers
    questions: str  # a hash, which tells two exercises of one name from one shown twice
    date: str = ""
    writer: str = ""


def carried_answers(attempts: Sequence[QuizAttempt]) -> dict[str, str]:
    """Return the codes for the work on these quizzes, with their writer and date."""
    codes = []
    date, writer = (now(), folder_id()) if any(one.answered for one in attempts) else ("", "")
    for one in attempts:
        quiz = QuizAnswers(one.name or "", one.total, one.answered, one.restarts)
        stamp = (date, writer) if quiz.work else ("", "")
        keys = " ".join(question.key for question in one.questions(one.total or 1))
        codes.append(as_code(_PREFIX, _Saved(quiz, key_for(keys), *stamp)))
    return {"answers": " ".join(codes), "writer": writer, "date": date}


def last_answered(notebook: Mapping[str, Any]) -> dict[str, str]:
    """Return when a notebook was last answered in each data folder, by that folder's name."""
    stamps = notebook.get("metadata", {}).get(LAST_ANSWERED, {})
    return {writer: str(date) for writer, date in stamps.items()}


def is_notebook(text: str) -> bool:
    """Whether a text is a notebook or the start of one, whatever its file is called."""
    return text.lstrip("\ufeff \t\r\n").startswith("{") and (
        '"nbformat"' in text or '"cell_type"' in text
    )


def read_notebook(text: str) -> dict[str, Any]:
    """Return a notebook's JSON, once its cells and outputs are known to have their usual shape."""
    try:
        notebook: dict[str, Any] = json.loads(text.lstrip("\ufeff"))
        last_answered(notebook)
        for cell in notebook["cells"]:
            joined(cell.get("source", ""))
            list(_texts_shown(cell))
            list(_codes(cell))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise GinError("This notebook is damaged, or only part of it arrived.") from None
    return notebook


def joined(text: str | list[str]) -> str:
    """A notebook may hold any text as a list of lines."""
    return "".join(text)


def papers_in_notebook(notebook: Mapping[str, Any]) -> Iterator[Paper | GinError]:
    """Yield a paper with no name for each exercise that has answers, and any text handed in."""
    found: dict[tuple[str, str], _Saved] = {}
    for cell in notebook["cells"]:
        for saved in (one for code in _codes(cell) for one in codes_in(code, _PREFIX, _Saved)):
            if isinstance(saved, GinError):
                yield saved
            else:
                key = saved.quiz.name, saved.questions
                found[key] = max(found.get(key, saved), saved, key=lambda one: one.date)
        for text in (joined(cell.get("source", "")), *_texts_shown(cell)):
            yield from papers_in(text.replace("\\n", ""))
    # Exercises that share a name, or have none, are numbered through the notebook as one quiz.
    counts, starts = dict[str, int](), []
    for saved in found.values():
        starts.append(start := counts.get(saved.quiz.name, 0))
        counts[saved.quiz.name] = start + (saved.quiz.total or len(saved.quiz.work))
    for saved, start in zip(found.values(), starts, strict=True):
        if work := [replace(one, number=start + one.number) for one in saved.quiz.answered()]:
            quiz = QuizAnswers(saved.quiz.name, counts[saved.quiz.name], work, saved.quiz.restarts)
            yield Paper("", saved.date, [quiz], saved.writer)


def _codes(cell: Mapping[str, Any]) -> Iterator[str]:
    for output in cell.get("outputs", ()):
        if code := output.get("data", {}).get(ANSWERS_TYPE):
            yield joined(code)


def _texts_shown(cell: Mapping[str, Any]) -> Iterator[str]:
    for output in cell.get("outputs", ()):
        yield joined(output.get("data", {}).get("text/plain") or output.get("text", ""))
