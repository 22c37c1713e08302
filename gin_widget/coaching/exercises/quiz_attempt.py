"""One pupil working through some questions. With a name, the work is kept as it is done."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from functools import partial
from itertools import count, islice

from gin_widget.coaching.exercises.question import Question, Remark
from gin_widget.engine.cards.card import spell
from gin_widget.engine.errors import GinError
from gin_widget.engine.text.cards import in_symbols
from gin_widget.files import FileError
from gin_widget.storage.quiz_answers import QuizAnswers, Work, change_sheet


class State(StrEnum):
    OPEN = auto()
    HINT = auto()
    RIGHT = auto()
    WRONG = auto()
    SOLUTION = auto()


class QuizAttempt:
    """`total` is None for a supply whose end has not been reached."""

    def __init__(self, supply: Iterator[Question], total: int | None, name: str | None) -> None:
        self._supply, self.total, self.name = supply, total, name
        self._drawn: list[Question] = []
        self.not_kept: GinError | None = None
        self.on_first_answer: Callable[[Work], None] | None = None
        if not self.questions(total or 1):
            raise GinError("A quiz needs at least one exercise.")
        self._work: dict[int, Work] = {}
        self._restarts = 0  # as the sheet had them when this work began
        self.number, self.state, self.remark = 1, State.OPEN, Remark("")
        self._keep(self._recall)

    def questions(self, most: int) -> list[Question]:
        """The first so many, or all that there are."""
        self._drawn += islice(self._supply, max(most - len(self._drawn), 0))
        if len(self._drawn) < most:
            self.total = len(self._drawn)
        return self._drawn[:most]

    @property
    def question(self) -> Question:
        return self._drawn[self.number - 1]

    @property
    def work(self) -> Work:
        question = self.question
        cards = (card for row in question.rows[-1:] for group in row.groups for card in group.cards)
        fresh = Work(
            question.key,
            self.number,
            in_symbols(question.prompt),
            question.kind == "choice",
            spell(cards),
        )
        return self._work.setdefault(self.number, fresh)

    @property
    def answered(self) -> list[Work]:
        return [self._work[number] for number in sorted(self._work) if self._work[number].answers]

    @property
    def is_finished(self) -> bool:
        return len(self.answered) == self.total

    def answer(self, text: str) -> bool:
        correct, self.remark = self.question.mark(text)
        self.state = State.RIGHT if correct else State.WRONG
        with suppress(GinError):  # a layout that cannot be read is wrong, and stays as typed
            text = self.question.spelled(text)
        self.work.answers.append((text, correct))
        self._keep_work()
        if self.on_first_answer and len(self.work.answers) == 1:
            self._noting_failure(partial(self.on_first_answer, self.work))
        return correct

    def hint(self) -> None:
        self.state, self.remark = State.HINT, self.question.clue
        self.work.hinted |= not self.work.answers
        self._keep_work()

    def try_again(self) -> None:
        self.state, self.remark = State.OPEN, Remark("")

    def show_answer(self) -> None:
        if not self.work.answers:
            raise GinError("Answer this one first.")
        self.state, self.remark = State.SOLUTION, self.question.explanation
        self.work.shown = True
        self._keep_work()

    def next(self) -> None:
        if not self.work.answers or self.is_finished:
            raise GinError("The quiz is over." if self.is_finished else "Answer this one first.")
        if len(self.questions(number := self._first_unanswered())) >= number:
            self.number = number
            self.try_again()

    def start_again(self) -> None:
        self._work, self.number = {}, 1
        self.try_again()
        self._keep(self._forget)

    def _forget(self, sheet: QuizAnswers) -> None:
        sheet.start_again()
        self._restarts = sheet.restarts

    def _first_unanswered(self) -> int:
        done = {work.number for work in self.answered}
        return next(number for number in count(1) if number not in done)

    def _recall(self, sheet: QuizAnswers) -> None:
        """It goes on from a miss that is still open, or the first question with no answer."""
        reached = max((work.number for work in (*sheet.work, *sheet.put_by)), default=0)
        questions = self.questions(self.total or reached + 1)
        sheet.fit([question.key for question in questions], self.total)
        self._work, self._restarts = {work.number: work for work in sheet.work}, sheet.restarts
        for work in sheet.work:
            work.answers = _marked_again(questions[work.number - 1], work.answers)
        self.number = min(self._first_unanswered(), len(questions))
        for last in self.answered[-1:]:
            self.number = self.number if last.shown or last.answers[-1][1] else last.number
        if self.work.answers:
            correct, self.remark = self.question.mark(self.work.answers[-1][0])
            self.state = State.RIGHT if correct else State.WRONG
            if self.work.shown and not correct:
                self.state, self.remark = State.SOLUTION, self.question.explanation

    def _keep_work(self) -> None:
        def change(sheet: QuizAnswers) -> None:
            sheet.total = self.total
            if sheet.restarts != self._restarts:  # another copy of the quiz has started again
                latest = self.work.answers[-1:] * (self.state in (State.RIGHT, State.WRONG))
                self._work, self._restarts = {}, sheet.restarts
                self.work.answers = latest
            # All of it, in case an earlier write failed. Another kernel's first answers stand.
            theirs = {(one.key, one.number): one for one in sheet.work}
            for number, work in self._work.items():
                other = theirs.get((work.key, number))
                if other and other.answers and other.answers != work.answers[: len(other.answers)]:
                    new = [one for one in work.answers if one not in other.answers]
                    work.answers = [*other.answers, *new]
                sheet.note(work)

        self._keep(change)

    def _keep(self, change: Callable[[QuizAnswers], object]) -> None:
        if name := self.name:
            self._noting_failure(lambda: change_sheet(name, change))

    def _noting_failure(self, write: Callable[[], object]) -> None:
        try:
            write()
            self.not_kept = None
        except FileError as error:
            self.not_kept = error


def _marked_again(question: Question, answers: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """The teacher may have corrected the key. An answer that can no longer be read is dropped."""
    marked = []
    for text, _ in answers:
        with suppress(GinError):
            marked.append((text, question.mark(text).correct))
    return marked
