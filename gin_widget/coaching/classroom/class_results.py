"""What a class handed in, as one table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os.path import commonpath
from typing import Any, NamedTuple

from gin_widget.coaching.classroom.hand_in import Paper, in_order, papers_in, work_row
from gin_widget.coaching.classroom.mail import texts_in
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.explain.wording.sentences import counted
from gin_widget.files import PathName, as_path, files_at, read_bytes
from gin_widget.storage.quiz_answers import Work

_MOST_BYTES = 20_000_000
_COMMONEST = 3
_LONGEST_PATH = 250


class Asked(NamedTuple):
    """This is one question that a class was asked, with each pupil's work on it.

    Attributes:
        quiz: The name of the quiz.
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
    """These are the answers that a class handed in, from `gin.class_results`. They show as tables.

    Attributes:
        papers: What each pupil handed in.
        replaced: Each pupil and quiz whose answers were replaced by a later hand-in of that name.
        unreadable: Each file or text in which no answers could be read, with the cause.
    """

    _drawn_by = "classroom"

    papers: list[Paper]
    replaced: list[str]
    unreadable: list[str]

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
        """Return a dict for each pupil's first answer to each question."""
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
    """Return the results of a class, from the texts that its pupils handed in.

    Give a folder, a file, a pattern or the pasted texts, or a list of any of these. A folder's
    subfolders are read too, and a file may be a saved mail. If a pupil handed a quiz in twice, the
    later one counts.

    >>> gin.Exercise("7h 8h 9h", name="Runs").answer("no")
    False
    >>> class_results(gin.answers().hand_in("Zoë")).questions[0].wrong_answers
    [('No', 1)]
    """
    sources = where if isinstance(where, Iterable) and not isinstance(where, str) else [where]
    papers, unreadable = list[Paper](), list[str]()
    for name, found in (pair for source in sources for pair in _read(source)):
        if isinstance(found, Paper):
            papers.append(found)
        else:
            unreadable.append(f"{name}: {found}")
    if not papers:
        raise GinError(" ".join([f"No answers were found in {quoted(where)}.", *unreadable[:3]]))
    return ClassResults(*_one_each(papers), [*dict.fromkeys(unreadable)])


def _read(source: Any) -> Iterator[tuple[str, Paper | GinError]]:
    """Yield each paper or failure in a source, with the name by which a teacher can find it."""
    if isinstance(source, str) and (pasted := _papers_in(source.encode(errors="replace"))):
        yield from ((f"Code {number}", one) for number, one in enumerate(pasted, start=1))
        return
    if isinstance(source, str) and ("\n" in source or len(source) > _LONGEST_PATH):
        yield quoted(source), GinError("It holds no answers.")
        return
    paths = files_at(source)
    folder = commonpath([as_path(source), *(path.parent for path in paths)])
    for path in paths:
        try:
            found = _papers_in(read_bytes(path, _MOST_BYTES))
        except GinError as error:
            found = [error]
        name = path.relative_to(folder).as_posix()
        yield from ((name, one) for one in found or [GinError("It holds no answers.")])


def _papers_in(data: bytes) -> list[Paper | GinError]:
    try:
        return [paper for text in texts_in(data) for paper in papers_in(text)]
    except RecursionError:
        return [GinError("It has too many mails inside one another.")]


def _one_each(papers: list[Paper]) -> tuple[list[Paper], list[str]]:
    """Return one paper for each name, and what was replaced, since two pupils may share a name."""
    latest, replaced = dict[str, Paper](), []
    for paper in sorted(papers, key=lambda paper: paper.date):
        earlier = latest.get(key := same_for_any_spelling(paper.pupil), paper)
        gone = _first_answers(earlier) - _first_answers(paper)
        lost = {name for name, *_ in gone} & {quiz.name for quiz in paper.quizzes}
        replaced += [f"{earlier.pupil}: {name}" for name in sorted(lost, key=in_order)]
        quizzes = {quiz.name: quiz for quiz in (*earlier.quizzes, *paper.quizzes)}
        latest[key] = Paper(
            paper.pupil, paper.date, [quizzes[name] for name in sorted(quizzes, key=in_order)]
        )
    return [latest[key] for key in sorted(latest)], replaced


def _first_answers(paper: Paper) -> set[tuple[str, str, str]]:
    return {
        (quiz.name, work.key, work.answers[0][0])
        for quiz in paper.quizzes
        for work in quiz.answered()
    }
