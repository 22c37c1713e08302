"""What a class handed in, as one table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gin_widget.coaching.classroom.hand_in import Paper, in_order, work_row
from gin_widget.coaching.classroom.register import Register
from gin_widget.coaching.classroom.submissions import submissions_in
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.explain.wording.sentences import counted
from gin_widget.files import PathName
from gin_widget.storage.quiz_answers import Work

_COMMONEST = 3
_CAUSES_IN_AN_ERROR = 3


class Asked(NamedTuple):
    """One question that a class was asked, with each pupil's work on it.

    Attributes:
        quiz: The name of the quiz. It is empty if the quiz has none.
        number: The question's place in the quiz, from 1.
        prompt: The words of the question.
        work: The work of each pupil who answered, by the pupil's name.
    """

    quiz: str
    number: int
    prompt: str
    work: dict[str, Work]

    @property
    def right(self) -> int:
        """How many pupils were right with their first answer."""
        return sum(work.scores for work in self.work.values())

    @property
    def sample(self) -> Work:
        """The work of one pupil, who was right if any pupil was."""
        return max(self.work.values(), key=lambda work: work.scores)

    @property
    def wrong_answers(self) -> list[tuple[str, int]]:
        """The three commonest wrong first answers, each with how many pupils gave it."""
        firsts = (work.answers[0] for work in self.work.values())
        return Counter(text for text, correct in firsts if not correct).most_common(_COMMONEST)


@dataclass(frozen=True, repr=False)
class ClassResults(Pictured):
    """The answers of a class, from `gin.class_results`. In a notebook they show as two tables.

    Attributes:
        papers: The answers of each pupil.
        replaced: Each pupil and quiz in which a later hand-in replaced a first answer.
        unreadable: Each file or text in which no answers could be read, with the cause.
        not_counted: Each file with answers that are not a pupil's own, with the reason.
        late: The pupils whose work Canvas marked as late. Their answers are counted.
        is_trial: Whether every notebook was answered on this computer, as when you try it out.
    """

    _drawn_by = "classroom"

    papers: list[Paper]
    replaced: list[str]
    unreadable: list[str]
    not_counted: list[str]
    late: list[str]
    is_trial: bool

    @property
    def pupils(self) -> list[str]:
        """The names of the pupils, in alphabetical order."""
        return [paper.pupil for paper in self.papers]

    @property
    def questions(self) -> list[Asked]:
        """Every question that some pupil answered, in order of quiz and then of number."""
        found: dict[tuple[str, str, int], Asked] = {}
        for paper in self.papers:
            for quiz in paper.quizzes:
                # Not by number, which differs if the quiz was changed between two pupils.
                times = Counter[str]()
                for work in quiz.answered():
                    times[work.key] += 1
                    asked = Asked(quiz.name, work.number, work.prompt, {})
                    asked = found.setdefault((quiz.name, work.key, times[work.key]), asked)
                    asked.work[paper.pupil] = work
        return sorted(found.values(), key=lambda one: (in_order(one.quiz), one.number))

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each pupil's first answer to each question.

        Its keys are `pupil`, `quiz`, `number`, `question`, `answer`, `correct`, `attempts`,
        `hinted` (whether a hint came before the answer), `shown` (whether the pupil asked to see
        the right answer) and `restarts` (how often the pupil started that quiz again).
        """
        return [
            {"pupil": paper.pupil, **work_row(quiz.name, work), "restarts": quiz.restarts}
            for paper in self.papers
            for quiz in paper.quizzes
            for work in quiz.answered()
        ]

    def __repr__(self) -> str:
        pupils, questions = len(self.papers), len(self.questions)
        return f"<Results of {counted(pupils, 'pupil')} on {counted(questions, 'question')}>"


def class_results(where: PathName | Iterable[PathName]) -> ClassResults:
    """Return the results of a class, from the notebooks or texts that its pupils handed in.

    A download from Moodle, Canvas or Google Classroom can be given as it is. Pupils' code is never
    run. If a pupil handed a quiz in twice, the later answers count.

    Args:
        where: A zip, a folder, a file, a pattern or a pasted text, or a list of any of these.
            Subfolders, zips inside zips and saved mails are read too.

    Raises:
        GinError: If there are no answers at all. Any other file that cannot be read is only named,
            in `unreadable`.

    >>> gin.Exercise("7h 8h 9h", name="Runs").answer("no")
    False
    >>> class_results(gin.answers().hand_in("Zoë")).questions[0].wrong_answers
    [('No', 1)]
    """
    sources = where if isinstance(where, Iterable) and not isinstance(where, str) else [where]
    submissions = list(submissions_in(sources))
    unreadable = [f"{one.name}: {cause}" for one in submissions for cause in one.troubles]
    register = Register([one for one in submissions if one.papers])
    if not register.papers:
        causes = [*register.not_counted, *unreadable][:_CAUSES_IN_AN_ERROR]
        outcome = "could be counted" if register.not_counted else "were found"
        raise GinError(" ".join([f"No answers {outcome} in {quoted(where)}.", *causes]))
    return ClassResults(
        register.papers,
        register.replaced,
        [*dict.fromkeys(unreadable)],
        register.not_counted,
        register.late,
        register.is_trial,
    )
