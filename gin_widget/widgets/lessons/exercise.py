"""Exercises, alone or strung into a quiz."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from typing import TYPE_CHECKING, Any

import traitlets

from gin_widget.coaching.classroom.hand_in import work_row
from gin_widget.coaching.exercises.custom_question import MultipleChoice, NoQuestion, Reworded
from gin_widget.coaching.exercises.number_question import (
    INCOMPLETE,
    NumberQuestion,
    asks_for_a_number,
)
from gin_widget.coaching.exercises.question import Question, as_text
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt
from gin_widget.coaching.exercises.subjects import question_on
from gin_widget.coaching.review import Findings
from gin_widget.display.questions import question_picture, worksheet
from gin_widget.display.saved_page import save_page
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.text.names import tidied
from gin_widget.files import PathName, as_path
from gin_widget.live.commands import lessons as commands
from gin_widget.live.scenes.exercise import exercise_scene
from gin_widget.widgets.lessons.stand_in import WithStandIn

if TYPE_CHECKING:
    from gin_widget.coaching.drills import Drills

_PRINTED_OF_AN_ENDLESS_QUIZ = 20


def as_question(item: object) -> Question:
    """Return the question that an item of a quiz or a lesson stands for."""
    if isinstance(item, Quiz):
        raise GinError("A quiz is made of exercises, and not of other quizzes.")
    if isinstance(item, Exercise):
        return item._attempt.question
    return question_on(item, None, Rules())


def obey_in_question(attempt: QuizAttempt, command: commands.LessonCommand) -> None:
    """Carry out a command that stays within the question that is open."""
    match command:
        case commands.Answer(text):
            attempt.answer(as_text(text))
        case commands.AskForHint():
            attempt.hint()
        case commands.AnswerAgain():
            attempt.try_again()
        case commands.ShowSolution():
            attempt.show_answer()
        case _:
            raise NotImplementedError(command.action)


class _Asking(WithStandIn[commands.ExerciseCommand]):
    """A widget that shows one question at a time."""

    _COMMANDS = commands.ExerciseCommand

    result = traitlets.Bool(
        None, allow_none=True, read_only=True, help="Whether the last answer was right."
    )
    attempts = traitlets.Int(read_only=True, help="How many answers this question has had.")

    def __init__(self, questions: Iterator[Question], total: int | None, name: str | None) -> None:
        if name is not None and not (isinstance(name, str) and name.strip()):
            raise GinError(f'A name is some text, like "Week 1", not {quoted(name)}.')
        self._attempt = QuizAttempt(questions, total, name and tidied(name))
        super().__init__()
        self._draw()

    def answer(self, answer: object) -> bool:
        """Answer the current question from Python, and return whether the answer is right."""
        with self._lock:
            correct = self._attempt.answer(as_text(answer))
            self._draw()
            return correct

    def start_again(self) -> None:
        """Forget the answers to these questions, saved ones included, and go back to the first."""
        with self._lock:
            self._attempt.start_again()
            self._draw()

    def _obey(self, command: commands.ExerciseCommand) -> None:
        match command:
            case commands.NextQuestion():
                self._attempt.next()
            case commands.PreviousQuestion():
                self._attempt.back()
            case commands.StartAgain():
                self._attempt.start_again()
            case _:
                obey_in_question(self._attempt, command)
        self._draw()

    def _attempts(self) -> list[QuizAttempt]:
        return [self._attempt]

    def _observed(self) -> dict[str, object]:
        answers = self._attempt.work.answers
        return {"attempts": len(answers), "result": answers[-1][1] if answers else None}

    def _draw(self) -> None:
        self._show(exercise_scene(self._attempt, isinstance(self, Quiz)))
        self._update_stand_ins()
        # Last, because an observer may answer or go on.
        with self.hold_trait_notifications():
            for name, value in self._observed().items():
                self.set_trait(name, value)

    def _still_picture(self, remark: str) -> str:
        total, (first,) = self._attempt.total, self._attempt.questions(1)
        of_total = f" of {total}" if total else ""
        place = f"This is question 1{of_total}." if isinstance(self, Quiz) and total != 0 else ""
        return question_picture(first, place, remark)


class Exercise(_Asking):
    """An exercise is a widget that asks one question and marks the answers.

    The question, its answers, a hint and an explanation are all worked out from the subject. You
    can replace any of them with your own. With `choices`, the whole question is yours. So it is if
    you give only a `question` and a number as `answers`: the pupil then types a fraction, a decimal
    or a percentage.

    Args:
        subject: What the question is about. It is some cards, a view (or its code, or a record's
            node), an outcome from `gin.showdown`, a list of (winner, points), or a puzzle.
        kind: What to ask: "meld", "deadwood", "layout", "draw", "discard", "knock", "layoff",
            "score" or "match". It usually follows from the subject. To show cards beside your own
            question about a number, give "number".
        question: Your own words for the question.
        answers: The right answer, or a list of right answers, written as for `answer`.
        explanation: What to say after a right answer, or when the pupil asks to see the answer.
        hint: What to say when the pupil asks for a hint.
        choices: The answers to choose from, each of which gets a button.
        rules: The rules by which an outcome or a match is scored.
        replies: A dict of what to say to particular answers, such as likely mistakes.
        name: With a name, the answers are saved. They are kept if you mend a typo in the question.
        tolerance: How far a typed number may be from the right one.

    Attributes:
        result: Whether the last answer was right. It is None until there is an answer.
        attempts: How many answers the question has had.

    >>> exercise = Exercise("7h 7d 7c 8c 9c As 2s 3s Kd Qh")
    >>> exercise.answer(37), exercise.answer(34), exercise.attempts
    (False, True, 2)
    >>> chance = Exercise(question="Three outs in 31 cards?", answers=3 / 31, tolerance=0.005)
    >>> chance.answer("3/31"), chance.answer(0.097), chance.answer("9.7%"), chance.answer(9.7)
    (True, True, True, False)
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
        replies: Mapping[Any, str] | None = None,
        name: str | None = None,
        tolerance: float | str | None = None,
    ) -> None:
        original: Question
        if isinstance(subject, str) and re.search(r"[A-Za-z]{3} .*\?\s*$", subject):
            raise GinError(f"Give your own words by name, as in question={quoted(subject)}.")
        if choices is not None and tolerance is not None:
            raise GinError("A tolerance is for a number that is typed, so leave out the choices.")
        if choices is None and asks_for_a_number(subject, kind, answers, tolerance):
            if not question:
                raise GinError(INCOMPLETE)
            original = NumberQuestion(subject, answers, tolerance, explanation, replies)
            answers = explanation = replies = None  # since it has taken them
        elif choices is None:
            if subject is None:
                raise GinError(
                    "An exercise needs a subject, such as a view or cards, or else your own "
                    "question and answers."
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
        reworded = Reworded(original, question, answers, explanation, hint, replies)
        super().__init__(iter([reworded]), 1, name)

    def __repr__(self) -> str:
        return repr(self._attempt.question)


class Quiz(_Asking):
    """A quiz is a widget that asks questions in turn, and scores a point for a right first answer.

    Args:
        exercises: The questions. Each is a `gin.Exercise`, or anything that it takes as its
            subject. An endless supply will do, as from `gin.puzzles` with no count.
        name: With a name, the answers are saved, and a quiz of that name goes on from them. Answers
            stay with their question if you move it, or mend a typo in its words or choices.

    Attributes:
        score: How many first answers were right.
        results: Whether the first answer was right, for each question that has been answered.
        finished: Whether every question has been answered.
        result: Whether the last answer to the current question was right, or None if it has none.
        attempts: How many answers the current question has had.

    >>> quiz = Quiz([gin.Exercise("7h 8h 9h"), "Qs Ks As"])
    >>> quiz.answer("yes"), quiz.next(), quiz.answer("yes"), quiz.results
    (True, None, False, (True, False))
    """

    score = traitlets.Int(read_only=True, help="How many first answers were right.")
    results = traitlets.Tuple((), read_only=True, help="Whether each first answer was right.")
    finished = traitlets.Bool(read_only=True, help="Whether every question has been answered.")

    def __init__(self, exercises: Iterable[object], *, name: str | None = None) -> None:
        if isinstance(exercises, Findings):
            raise GinError("For a quiz of a review's mistakes, use review.quiz().")
        if isinstance(exercises, str) or not isinstance(exercises, Iterable):
            raise GinError(f"A quiz is made from a list of exercises, not {quoted(exercises)}.")
        # A list is checked whole at once; an endless supply is drawn on as it is needed.
        total = len(exercises) if isinstance(exercises, Sized) else None
        super().__init__(map(as_question, exercises), total, name)

    def next(self) -> None:
        """Go on to the next question, once this one has been answered."""
        with self._lock:
            self._attempt.next()
            self._draw()

    def back(self) -> None:
        """Go back to the question before this one. Only its first answer counts."""
        with self._lock:
            self._attempt.back()
            self._draw()

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each answered question.

        Its keys are `quiz` (the name), `number`, `question`, `answer` (the first one), `correct`
        (whether that was right), `attempts`, `hinted` (before the first answer), and `shown`
        (whether the pupil asked for the right answer).
        """
        return [work_row(self._attempt.name or "", work) for work in self._attempt.answered]

    def to_html(self, path: PathName | None = None, answers: bool = False) -> str:
        """Return the quiz as a worksheet to print, and save it if a path is given.

        With `answers=True` the page is the answer key. An endless quiz prints 20 questions.
        """
        attempt = self._attempt
        with self._lock:
            endless = max(attempt.number, _PRINTED_OF_AN_ENDLESS_QUIZ)
            questions = attempt.questions(endless if attempt.total is None else attempt.total)
        page = worksheet(attempt.name or "Gin Rummy", questions, bool(answers))
        return page if path is None else save_page(page, as_path(path))

    def _observed(self) -> dict[str, object]:
        results = tuple(work.scores for work in self._attempt.answered)
        quiz = {"results": results, "score": sum(results), "finished": self._attempt.is_finished}
        return quiz | super()._observed()

    def __repr__(self) -> str:
        if self._attempt.total == 0:
            return f"<Quiz: {self._attempt.question.prompt}>"
        firsts = [work.scores for work in self._attempt.answered]
        return f"<Quiz: {sum(firsts)} right of {len(firsts)} answered>"

    @classmethod
    def of_drills(cls, drills: "Drills") -> "Quiz":
        """Return a quiz whose first answers reschedule these drills. See `Progress.drills`."""
        quiz = cls.__new__(cls)
        questions = drills.questions or [NoQuestion(drills.why_none)]
        _Asking.__init__(quiz, iter(questions), len(drills.questions), None)
        quiz._attempt.on_first_answer = drills.note_answer
        return quiz
