"""A pupil's answers to the quizzes and exercises that have a name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gin_widget.storage.store import Store


@dataclass
class Work:
    """Work is what one pupil did on one question.

    Attributes:
        key: The question's key, by which the work follows the question if the quiz is changed.
        number: The question's place in its quiz, from 1.
        prompt: The words of the question.
        is_choice: Whether the answers are among a teacher's own choices.
        cards: The cards that the question is about, by which a teacher can tell which it is.
        answers: Each answer in the order given, with whether it was right.
        hinted: Whether the pupil took a hint before the first answer.
        shown: Whether the pupil asked to be shown the right answer.
        choices: The teacher's own choices, if the question has them. Version 0.2 did not save them.
    """

    key: str
    number: int
    prompt: str
    is_choice: bool = False
    cards: str = ""
    answers: list[tuple[str, bool]] = field(default_factory=list)
    hinted: bool = False
    shown: bool = False
    choices: list[str] = field(default_factory=list)

    @property
    def scores(self) -> bool:
        """Whether the first answer was right."""
        return any(correct for _, correct in self.answers[:1])


@dataclass
class QuizAnswers:
    """Quiz answers are all the work that one pupil did under one name.

    Attributes:
        name: The name of the quiz or the exercise.
        total: How many questions the quiz had when it was last used, or None if it is endless.
        work: The work on those questions.
        restarts: How many times the pupil started again.
        put_by: The work on any other questions of that name. They are from an earlier version of
            the quiz, or from a second quiz with the same name, and they are handed in too.
        puzzles: The seed and the key of each puzzle that might not be picked again.
    """

    name: str
    total: int | None = None
    work: list[Work] = field(default_factory=list)
    restarts: int = 0
    put_by: list[Work] = field(default_factory=list)
    puzzles: dict[str, tuple[str, str]] = field(default_factory=dict)

    @property
    def question_count(self) -> int | None:
        """How many questions there are under this name, or None if the quiz is endless."""
        return self.total and self.total + sum(bool(work.answers) for work in self.put_by)

    def answered(self) -> list[Work]:
        """Return the work on every question that has an answer, in order of number."""
        answered = (work for work in (*self.put_by, *self.work) if work.answers)
        return sorted(answered, key=lambda work: work.number)

    def fit(self, keys: Sequence[str], total: int | None) -> None:
        """Number the work by a quiz whose questions have these keys, and put the rest by."""
        free: dict[str, list[int]] = {}
        for number, key in enumerate(keys, start=1):
            free.setdefault(key, []).append(number)
        # A question may be asked twice, so work that has not moved gets its place first.
        everything = sorted(
            (*self.put_by, *self.work), key=lambda work: work.number not in free.get(work.key, ())
        )
        self.total, self.work, self.put_by = total, [], []
        for work in everything:
            if places := free.get(work.key):
                work.number = work.number if work.number in places else places[0]
                places.remove(work.number)
                self.work.append(work)
            else:
                self.put_by.append(work)
        self.work.sort(key=lambda work: work.number)

    def start_again(self) -> None:
        """Forget the work on the quiz's own questions, if any of them has been answered."""
        if any(work.answers for work in self.work):
            self.work, self.restarts = [], self.restarts + 1


ANSWERS = Store(QuizAnswers, "answers")
