"""A pupil's answers to a named quiz: one small JSON file, read again before each change."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gin_widget.storage.checked_json import stored_or_set_aside, to_json
from gin_widget.storage.data_folder import by_age, data_folder, file_for, is_set_aside, store

FORMAT_VERSION = 1
_FOLDER = "answers"


@dataclass
class Work:
    """On one question."""

    key: str  # the question's, so that another in its place does not get these answers
    number: int  # from 1
    prompt: str
    is_choice: bool = False  # among a teacher's own words
    answers: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it was right
    hinted: bool = False  # before the first answer
    shown: bool = False  # the right answer


@dataclass
class Sheet:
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


def load_sheet(name: str) -> Sheet:
    return stored_or_set_aside(file_for(_FOLDER, name), Sheet, FORMAT_VERSION) or Sheet(name)


def change_sheet(name: str, change: Callable[[Sheet], object]) -> Sheet:
    sheet = load_sheet(name)
    before = to_json(sheet, FORMAT_VERSION)
    change(sheet)
    is_blank = not (sheet.work or sheet.put_by or sheet.restarts)
    if not is_blank and (text := to_json(sheet, FORMAT_VERSION)) != before:
        store(file_for(_FOLDER, name), text)
    return sheet


def all_sheets() -> list[Sheet]:
    paths = [path for path in by_age(data_folder() / _FOLDER, "*.json") if not is_set_aside(path)]
    return [*filter(None, (stored_or_set_aside(path, Sheet, FORMAT_VERSION) for path in paths))]
