"""One pupil working through some questions. With a name, the work is saved as it is done.

Every action is a small edit of the saved answers, and never a copy written over them. That is how
two tabs or kernels can work on one quiz and lose nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from enum import StrEnum, auto
from itertools import count, islice, product

from gin_widget.coaching.exercises.kept_puzzles import KeptPuzzles
from gin_widget.coaching.exercises.question import Question, Remark
from gin_widget.engine.cards.card import spell
from gin_widget.engine.errors import GinError
from gin_widget.engine.text.cards import in_symbols
from gin_widget.files import FileError
from gin_widget.storage.quiz_answers import ANSWERS, QuizAnswers, Work
from gin_widget.storage.store import key_for

_RIGHT_THEN = Remark(
    "Your answer still counts. Expert has been trained further since, and now prefers another."
)


class State(StrEnum):
    OPEN = auto()
    HINT = auto()
    RIGHT = auto()
    WRONG = auto()
    SOLUTION = auto()


class QuizAttempt:
    """A pupil's place in a quiz. `total` is None until the end of the supply has been reached."""

    def __init__(self, supply: Iterator[Question], total: int | None, name: str | None) -> None:
        self._supply, self.total, self.name = supply, total, name
        self._drawn: list[Question] = []
        self._puzzles = KeptPuzzles()
        self._answers = QuizAnswers(name or "")
        self.not_kept: GinError | None = None
        self.on_first_answer: Callable[[Work], None] | None = None
        self.number, self.state, self.remark = 1, State.OPEN, Remark("")
        self._catch_up()
        if not self._drawn:
            raise GinError("A quiz needs at least one exercise.")
        self._mark_again()
        self._furthest = 1
        self._resume()

    def questions(self, most: int) -> list[Question]:
        """Return the first so many questions, or all that there are."""
        fresh = list(islice(self._supply, max(most - len(self._drawn), 0)))
        self._drawn += self._with_earlier_puzzles(fresh) if self.name else fresh
        if len(self._drawn) < most:
            self.total = len(self._drawn)
        _fit(self._answers, self._drawn, self.total)
        return self._drawn[:most]

    @property
    def question(self) -> Question:
        return self._drawn[self.number - 1]

    @property
    def work(self) -> Work:
        """The work on the current question."""
        begun = (work for work in self._answers.work if work.number == self.number)
        return next(begun, None) or _blank_work(self.question, self.number)

    @property
    def answered(self) -> list[Work]:
        """The work on this quiz's own questions, for those that have an answer."""
        return [work for work in self._answers.work if work.answers]

    @property
    def restarts(self) -> int:
        return self._answers.restarts

    @property
    def is_finished(self) -> bool:
        return len(self.answered) == self.total

    @property
    def may_go_on(self) -> bool:
        """Whether this question has an answer, and there is another question to go to."""
        return bool(self.work.answers) and not (self.is_finished and self.number >= self._furthest)

    def answer(self, text: str) -> bool:
        correct, self.remark = self.question.mark(text)
        self.state = State.RIGHT if correct else State.WRONG
        with suppress(GinError):  # a layout that cannot be read is wrong, and stays as typed
            text = self.question.spelled(text)
        self._change_work(lambda work: work.answers.append((text, correct)))
        if self.on_first_answer and len(self.work.answers) == 1:
            try:
                self.on_first_answer(self.work)
                self.not_kept = None
            except FileError as error:
                self.not_kept = error
        return correct

    def hint(self) -> None:
        def note_hint(work: Work) -> None:
            work.hinted |= not work.answers

        self.state, self.remark = State.HINT, self.question.clue
        self._change_work(note_hint)

    def try_again(self) -> None:
        self.state, self.remark = State.OPEN, Remark("")

    def show_answer(self) -> None:
        def note_shown(work: Work) -> None:
            work.shown |= bool(work.answers)

        if not self.work.answers:
            raise GinError("Answer this one first.")
        self._change_work(note_shown)
        if self.work.answers:
            self.state, self.remark = State.SOLUTION, self.question.explanation
        else:  # another tab has started again
            self.try_again()

    def next(self) -> None:
        """Go on by one after going back, and otherwise to the first question with no answer."""
        if not self.may_go_on:
            raise GinError("The quiz is over." if self.is_finished else "Answer this one first.")
        self._catch_up()
        number = self.number + 1 if self.number < self._furthest else self._first_unanswered()
        if number <= len(self._drawn):
            self.turn_to(number)

    def back(self) -> None:
        if self.number == 1:
            raise GinError("This is the first question.")
        self.turn_to(self.number - 1)

    def turn_to(self, number: int) -> None:
        """Open a question as the pupil left it, with the reply to their last answer."""
        self.number, self._furthest = number, max(self._furthest, number)
        self.try_again()
        for text, correct in self.work.answers[-1:]:
            self.state = State.RIGHT if correct else State.WRONG
            with suppress(GinError):
                today = self.question.mark(text)
                self.remark = _RIGHT_THEN if correct and not today.correct else today.remark
            if self.work.shown and not correct:
                self.state, self.remark = State.SOLUTION, self.question.explanation

    def start_again(self) -> None:
        self._catch_up()
        self._change(QuizAnswers.start_again)
        self.number = self._furthest = 1
        self.try_again()

    def _first_unanswered(self) -> int:
        done = {work.number for work in self.answered}
        return next(number for number in count(1) if number not in done)

    def _catch_up(self) -> None:
        """Read what other tabs have done, and draw questions to one past the furthest of them."""
        if self.name:
            try:
                self._answers = ANSWERS.get(key_for(self.name)) or QuizAnswers(self.name)
            except FileError as error:
                self.not_kept = error
        reached = max((work.number for work in self._answers.answered()), default=0)
        self.questions(self.total or reached + 1)

    def _mark_again(self) -> None:
        """Mark the saved answers again, because the teacher may have corrected the key.

        If Expert has changed its mind, that takes no mark away.
        """
        marks = {}
        for work in self.answered:
            question = self._drawn[work.number - 1]
            for text, correct in work.answers:
                if not (correct and question.is_judged):
                    with suppress(GinError):  # an answer that can no longer be read keeps its mark
                        marks[work.number, text] = question.mark(text).correct

        def correct_marks(answers: QuizAnswers) -> None:
            for work in answers.work:
                work.answers = [
                    (text, marks.get((work.number, text), correct))
                    for text, correct in work.answers
                ]

        if marks:
            self._change(correct_marks)

    def _resume(self) -> None:
        """Go to the last question if it was missed and left, or else to the first unanswered."""
        number = min(self._first_unanswered(), len(self._drawn))
        for last in self.answered[-1:]:
            number = number if last.shown or last.answers[-1][1] else last.number
        self.turn_to(number)

    def _with_earlier_puzzles(self, questions: list[Question]) -> list[Question]:
        chosen, new = self._puzzles.swapped_into(questions, self._answers)
        if new:
            self._save(lambda answers: answers.puzzles.update(new))
        return chosen

    def _change_work(self, edit: Callable[[Work], None]) -> None:
        blank = _blank_work(self.question, self.number)

        def edit_that_work(answers: QuizAnswers) -> None:
            by_number = {work.number: work for work in answers.work}
            edit(by_number.setdefault(blank.number, deepcopy(blank)))
            answers.work = [by_number[number] for number in sorted(by_number)]

        self._change(edit_that_work)

    def _change(self, edit: Callable[[QuizAnswers], None]) -> None:
        """Edit the answers, once they are numbered as this quiz numbers its questions."""
        questions, total = list(self._drawn), self.total

        def fit_and_edit(answers: QuizAnswers) -> None:
            _fit(answers, questions, total)
            edit(answers)

        self._save(fit_and_edit)

    def _save(self, edit: Callable[[QuizAnswers], None]) -> None:
        if not (name := self.name):
            edit(self._answers)
            return

        def edited(saved: QuizAnswers | None) -> QuizAnswers:
            edit(answers := saved or QuizAnswers(name))
            return answers

        try:
            self._answers = ANSWERS.change(key_for(name), edited) or self._answers
            self.not_kept = None
        except FileError as error:  # the store will try this edit again along with the next
            self.not_kept = error
            edit(self._answers)


def _fit(answers: QuizAnswers, questions: list[Question], total: int | None) -> None:
    """Number the saved work by these questions, and keep it with any whose typo was mended."""
    keys = [question.key for question in questions]
    saved = (*answers.work, *answers.put_by)
    if strays := [work for work in saved if work.key not in keys]:
        begun = {work.key for work in saved}
        for work, question in product(strays, (one for one in questions if one.key not in begun)):
            kept = None if work.key in keys else question.answers_before_mending(work)
            if kept is not None:
                work.key, work.answers, work.choices = question.key, kept, question.choices
                work.prompt = in_symbols(question.prompt)
    answers.fit(keys, total)


def _blank_work(question: Question, number: int) -> Work:
    cards = (card for row in question.rows[-1:] for group in row.groups for card in group.cards)
    prompt, choices = in_symbols(question.prompt), question.choices
    return Work(question.key, number, prompt, bool(choices), spell(cards), choices=choices)
