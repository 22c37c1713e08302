"""A pupil's answers to a named quiz: one small JSON file, read again before each change."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field

from gin_widget.storage.data_folder import data_folder, file_for
from gin_widget.storage.kept_objects import all_kept, keep, kept

FORMAT_VERSION = 1
_FOLDER = "answers"


@dataclass
class Work:
    """On one question."""

    key: str  # the question's, so that another in its place does not get these answers
    number: int  # from 1
    prompt: str
    is_choice: bool = False  # among a teacher's own words
    cards: str = ""  # by which a teacher knows it
    answers: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it was right
    hinted: bool = False  # before the first answer
    shown: bool = False  # the right answer

    @property
    def scores(self) -> bool:
        """Whether the first answer was right."""
        return any(correct for _, correct in self.answers[:1])


@dataclass
class QuizAnswers:
    name: str
    total: int | None = None  # None if it is endless
    work: list[Work] = field(default_factory=list)
    restarts: int = 0
    put_by: list[Work] = field(default_factory=list)  # on questions that the quiz no longer has

    def answered(self) -> list[Work]:
        return sorted((one for one in self.work if one.answers), key=lambda one: one.number)

    def note(self, work: Work) -> None:
        def is_it(one: Work) -> bool:
            return (one.key, one.number) == (work.key, work.number)

        self.put_by += [one for one in self.work if one.number == work.number and not is_it(one)]
        self.work = [*(one for one in self.work if one.number != work.number), work]

    def fit(self, keys: list[str], total: int | None) -> None:
        """To the questions that it has now. Answers follow a question that has moved."""
        spare, self.work, self.total = [*self.work, *self.put_by], [], total
        for number, key in enumerate(keys, start=1):
            found = [one for one in spare if one.key == key]
            if one := min(found, key=lambda one: one.number != number, default=None):
                spare = [other for other in spare if other is not one]
                one.number = number
                self.work.append(one)
        self.put_by = spare

    def start_again(self) -> None:
        self.restarts += bool(self.answered())
        self.work = []


def change_sheet(name: str, change: Callable[[QuizAnswers], object]) -> None:
    path = file_for(_FOLDER, name)
    sheet = deepcopy(before := kept(path, QuizAnswers, FORMAT_VERSION) or QuizAnswers(name))
    change(sheet)
    if sheet != before and (sheet.work or sheet.put_by or sheet.restarts or before.work):
        keep(path, sheet, FORMAT_VERSION)


def all_sheets() -> list[QuizAnswers]:
    return all_kept(data_folder() / _FOLDER, QuizAnswers, FORMAT_VERSION)
