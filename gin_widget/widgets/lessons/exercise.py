"""Exercises, alone or strung into a quiz."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any

import traitlets

from gin_widget.coaching.exercises.question import Question, Row
from gin_widget.coaching.exercises.subjects import MultipleChoice, Reworded, question_on
from gin_widget.coaching.review import Findings
from gin_widget.display.questions import question_picture
from gin_widget.engine.cards import spell
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.link import UNKNOWN_COMMAND
from gin_widget.widgets.scenes.reasoning import figure_scene


def rows_scene(rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [
        {
            "title": row.title,
            "groups": [
                {"cards": spell(group.cards), "caption": group.caption} for group in row.groups
            ],
        }
        for row in rows
    ]


class _Asking(SceneWidget):
    """Shows one question at a time. Nothing about its answer is sent before an attempt."""

    _esm = bundled("lessons.js")
    _css = bundled("lessons.css")

    result = traitlets.Bool(
        None, allow_none=True, read_only=True, help="Whether the last answer was right."
    )
    attempts = traitlets.Int(read_only=True, help="How many answers this question has had.")

    def __init__(self, question: Question) -> None:
        self._question, self._asked = question, 1
        super().__init__({})
        self._draw()

    def answer(self, answer: object) -> bool:
        """Answer from Python, as on the cards. Returns whether that is right."""
        with self._lock:
            text = ", ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
            correct, remark = self._question.mark(text)
            self._note_attempt(correct)
            self._draw("right" if correct else "wrong", remark)
            return correct

    def _note_attempt(self, correct: bool) -> None:
        with self.hold_trait_notifications():
            self.set_trait("attempts", self.attempts + 1)
            self.set_trait("result", correct)

    def _obey(self, command: dict[str, Any]) -> None:
        match command:
            case {"action": "answer", "text": str(text)}:
                self.answer(text)
            case {"action": "hint"}:
                self._draw("hint", self._question.hint)
            case {"action": "again"}:
                self._draw()
            case {"action": "solution"} if self.attempts:
                self._draw("solution", self._question.solution)
            case _:
                raise GinError(UNKNOWN_COMMAND)

    @staticmethod
    def _as_question(item: object) -> Question:
        return item._question if isinstance(item, _Asking) else question_on(item, None, Rules())

    def _progress(self) -> dict[str, Any] | None:
        return None

    def _draw(self, state: str = "open", remark: str = "") -> None:
        question = self._question
        figure = question.figure if state in ("right", "solution") else None
        self._show(
            {
                "widget": "exercise",
                "number": self._asked,
                "prompt": question.prompt,
                "facts": question.facts,
                "rows": rows_scene(question.rows),
                "form": question.form._asdict(),
                "state": state,
                "remark": remark,
                "figure": figure_scene(figure) if figure else None,
                "quiz": self._progress(),
            }
        )

    def _still_picture(self, remark: str) -> str:
        return question_picture(self._question, remark)


class Exercise(_Asking):
    """One question, answered on the cards. `result` is None, and then True or False.

    The subject is a view, some cards, an outcome, a list of (winner, points), or a puzzle.
    The other arguments replace what would be worked out from it; with `choices`, the question is
    all your own.

    >>> exercise = Exercise("7h 7d 7c 8c 9c As 2s 3s Kd Qh")
    >>> exercise.answer(37), exercise.answer(34), exercise.attempts
    (False, True, 2)
    """

    def __init__(
        self,
        subject: object = None,
        kind: str | None = None,
        *,
        question: str | None = None,
        answers: object = None,
        explanation: str | None = None,
        hint: str | None = None,
        choices: Sequence[object] | None = None,
        rules: Rules | None = None,
    ) -> None:
        if choices is None:
            if subject is None:
                raise GinError(
                    "An exercise needs a subject, such as a view or cards, or its own choices."
                )
            original = question_on(subject, kind, as_rules(rules))
        elif (
            not isinstance(choices, list | tuple | range)
            or not question
            or answers in (None, [], ())
        ):
            raise GinError("Give choices as a list, along with a question and its answers.")
        else:
            original = MultipleChoice(choices, subject)
        super().__init__(Reworded(original, question, answers, explanation, hint))

    def __repr__(self) -> str:
        return repr(self._question)


class Quiz(_Asking):
    """Exercises, puzzles or views, one after another. A right first answer scores one.

    `score`, `results` and `finished` are traits.

    >>> quiz = Quiz([gin.Exercise("7h 8h 9h"), "Qs Ks As"])
    >>> quiz.answer("yes"), quiz.next(), quiz.answer("yes"), quiz.results
    (True, None, False, (True, False))
    """

    score = traitlets.Int(read_only=True, help="How many first answers were right.")
    results = traitlets.Tuple((), read_only=True, help="Whether each first answer was right.")
    finished = traitlets.Bool(read_only=True, help="Whether every question has been answered.")

    def __init__(self, exercises: Iterable[object]) -> None:
        if isinstance(exercises, Findings):
            raise GinError("For a quiz of a review's mistakes, use review.quiz().")
        if isinstance(exercises, str) or not isinstance(exercises, Iterable):
            raise GinError(f"A quiz is made from a list of exercises, not {quoted(exercises)}.")
        questions: Iterable[Question] = map(self._as_question, exercises)
        self._total = len(exercises) if isinstance(exercises, Sized) else None
        # A list is checked whole at once; an endless supply is drawn on as it is needed.
        self._waiting: Iterator[Question] = iter(list(questions) if self._total else questions)
        if (first := next(self._waiting, None)) is None:
            raise GinError("A quiz needs at least one exercise.")
        super().__init__(first)

    def next(self) -> None:
        """Go on to the next question, once this one has been answered."""
        with self._lock:
            if not self.attempts or self.finished:
                raise GinError("The quiz is over." if self.finished else "Answer this one first.")
            if (question := next(self._waiting, None)) is None:
                self._total = self._asked
                self.set_trait("finished", True)
                self._draw("solution", self._question.solution)
                return
            self._question, self._asked = question, self._asked + 1
            with self.hold_trait_notifications():
                self.set_trait("attempts", 0)
                self.set_trait("result", None)
            self._draw()

    def _note_attempt(self, correct: bool) -> None:
        with self.hold_trait_notifications():
            if not self.attempts:
                self.set_trait("results", (*self.results, correct))
                self.set_trait("score", self.score + correct)
                self.set_trait("finished", self._asked == self._total)
            super()._note_attempt(correct)

    def _obey(self, command: dict[str, Any]) -> None:
        if command.get("action") == "next":
            self.next()
        else:
            super()._obey(command)

    def _progress(self) -> dict[str, Any]:
        return {
            "total": self._total,
            "score": self.score,
            "answered": len(self.results),
            "finished": self.finished,
        }

    def __repr__(self) -> str:
        return f"<Quiz: {self.score} right of {len(self.results)} answered>"
