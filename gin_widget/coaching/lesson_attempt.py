"""One pupil working through a lesson, a step at a time. Their place is saved as they go."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from gin_widget.coaching.exercises.question import Question
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt
from gin_widget.engine.errors import GinError
from gin_widget.files import FileError
from gin_widget.storage.lesson_places import PLACES, LessonPlace
from gin_widget.storage.store import key_for


class Progress(StrEnum):
    """What a pupil has done with one step."""

    UNDONE = auto()
    READ = auto()
    RIGHT = auto()
    MISSED = auto()


class Step(NamedTuple):
    """A step is one screen of a lesson: a page, with one of its questions if it has any."""

    page: int
    quiz: QuizAttempt | None = None
    number: int = 0  # of the question in that quiz

    @property
    def first_answer(self) -> bool | None:
        """Whether the first answer was right, or None if there is none."""
        answered = self.quiz.answered if self.quiz else ()
        return next((work.scores for work in answered if work.number == self.number), None)


class LessonAttempt:
    """A pupil's place in a lesson. After the last step comes the end, whose number is one more.

    Each page is given as the name under which its answers are saved, and its questions.
    """

    def __init__(self, name: str, pages: Sequence[tuple[str, Sequence[Question]]]) -> None:
        self.name = name
        asked: dict[str, list[Question]] = {}
        places: list[tuple[int, str | None, int]] = []
        for page, (quiz, questions) in enumerate(pages):
            for question in questions:
                asked.setdefault(quiz, []).append(question)
                places.append((page, quiz, len(asked[quiz])))
            if not questions:
                places.append((page, None, 0))
        quizzes = {quiz: QuizAttempt(iter(some), len(some), quiz) for quiz, some in asked.items()}
        self.quizzes = list(quizzes.values())
        self.steps = [Step(page, quizzes.get(quiz or ""), number) for page, quiz, number in places]
        self._not_kept: GinError | None = None
        try:
            self._place = PLACES.get(key_for(name)) or LessonPlace(name)
        except FileError as error:
            self._place, self._not_kept = LessonPlace(name), error
        self.number = 0
        self.turn_to(0 if self._place.is_done else min(max(self._place.step, 0), len(self.steps)))

    @property
    def step(self) -> Step | None:
        """The step that is open, or None at the end."""
        return self.steps[self.number] if self.number < len(self.steps) else None

    @property
    def progress(self) -> list[Progress]:
        """What the pupil has done with each step."""
        marks = {True: Progress.RIGHT, False: Progress.MISSED, None: Progress.UNDONE}
        return [
            Progress.READ
            if not step.quiz and number in self._place.seen
            else marks[step.first_answer]
            for number, step in enumerate(self.steps)
        ]

    @property
    def undone(self) -> list[int]:
        """The numbers of the steps that are still to do."""
        return [number for number, one in enumerate(self.progress) if one is Progress.UNDONE]

    @property
    def may_go_on(self) -> bool:
        step = self.step
        return step is not None and (not step.quiz or step.first_answer is not None)

    @property
    def not_kept(self) -> GinError | None:
        """Why the answers or the place could not be saved, if they could not."""
        errors = (*(quiz.not_kept for quiz in self.quizzes), self._not_kept)
        return next(filter(None, errors), None)

    def turn_to(self, number: int) -> None:
        if not 0 <= number <= len(self.steps):
            raise GinError("The lesson has no such page.")
        self.number = number
        if self.step and self.step.quiz:
            self.step.quiz.turn_to(self.step.number)

    def next(self) -> None:
        if not self.may_go_on:
            raise GinError("Answer this question first." if self.step else "The lesson is over.")
        self.turn_to(self.number + 1)

    def note_place(self, is_read: bool) -> None:
        """Save the pupil's place. A step is not read if its page had nothing to show yet."""
        number, seen = self.number, [self.number] if is_read else []
        is_done = self.step is None and not self.undone

        def moved(place: LessonPlace) -> LessonPlace:
            all_seen = sorted({*place.seen, *seen})
            return LessonPlace(self.name, number, all_seen, place.is_done or is_done)

        self._save(moved)

    def start_again(self) -> None:
        for quiz in self.quizzes:
            quiz.start_again()
        self._save(lambda _: LessonPlace(self.name))
        self.turn_to(0)

    def _save(self, edit: Callable[[LessonPlace], LessonPlace]) -> None:
        try:
            saved = PLACES.change(
                key_for(self.name), lambda old: edit(old or LessonPlace(self.name))
            )
            self._place, self._not_kept = saved or self._place, None
        except FileError as error:  # the store will try this edit again along with the next
            self._place, self._not_kept = edit(self._place), error
