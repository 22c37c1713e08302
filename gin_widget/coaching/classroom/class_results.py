"""What a class handed in, as one table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gin_widget.coaching.classroom.hand_in import Paper, in_order, papers_in, work_row
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.files import PathName, decoded, files_at, read_bytes
from gin_widget.storage.quiz_answers import Work

_MOST_BYTES = 20_000_000
_COMMONEST = 3
_LONGEST_PATH = 250


class Asked(NamedTuple):
    """One question, and each pupil's work on it."""

    quiz: str
    number: int
    prompt: str
    work: dict[str, Work]

    @property
    def right(self) -> int:
        return sum(work.scores for work in self.work.values())

    @property
    def sample(self) -> Work:
        """One that is right, if any is."""
        return max(self.work.values(), key=lambda work: work.scores)

    @property
    def wrong_answers(self) -> list[tuple[str, int]]:
        firsts = (work.answers[0] for work in self.work.values())
        return Counter(text for text, correct in firsts if not correct).most_common(_COMMONEST)


@dataclass(frozen=True, repr=False)
class ClassResults(Pictured):
    """Made by `gin.class_results`. `unreadable` and `replaced` say what was passed over."""

    _drawn_by = "classroom"

    papers: list[Paper]
    replaced: list[str]
    unreadable: list[str]

    @property
    def pupils(self) -> list[str]:
        return [paper.pupil for paper in self.papers]

    @property
    def questions(self) -> list[Asked]:
        found: dict[tuple[str, int, str], Asked] = {}
        for paper in self.papers:
            for sheet in paper.sheets:
                for work in sheet.answered():
                    asked = Asked(sheet.name, work.number, work.prompt, {})
                    found.setdefault((sheet.name, work.number, work.key), asked).work[
                        paper.pupil
                    ] = work
        return sorted(found.values(), key=lambda one: (in_order(one.quiz), one.number))

    def rows(self) -> list[dict[str, Any]]:
        """One for each pupil's first answer to each question."""
        return [
            {"pupil": paper.pupil, **work_row(sheet.name, work), "restarts": sheet.restarts}
            for paper in self.papers
            for sheet in paper.sheets
            for work in sheet.answered()
        ]

    def __repr__(self) -> str:
        return f"<Results of {len(self.papers)} pupils on {len(self.questions)} questions>"


def class_results(where: PathName | Iterable[PathName]) -> ClassResults:
    """From a folder, a file or a pattern; or from the texts themselves, pasted together or listed.

    If a pupil handed a quiz in twice, the later counts.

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
    return ClassResults(*_one_each(papers), unreadable)


def _read(source: Any) -> Iterator[tuple[str, Paper | GinError]]:
    if isinstance(source, str) and (pasted := list(papers_in(source))):
        yield from ((f"Code {number}", one) for number, one in enumerate(pasted, start=1))
        return
    if isinstance(source, str) and ("\n" in source or len(source) > _LONGEST_PATH):
        yield quoted(source), GinError("It holds no answers.")
        return
    for path in files_at(source):
        try:
            found = list(papers_in(decoded(read_bytes(path, _MOST_BYTES))))
        except GinError as error:
            found = [error]
        yield from ((path.name, one) for one in found or [GinError("It holds no answers.")])


def _one_each(papers: list[Paper]) -> tuple[list[Paper], list[str]]:
    """Two pupils may share a name, so it also says which answers later ones have displaced."""
    latest, replaced = dict[str, Paper](), []
    for paper in sorted(papers, key=lambda paper: paper.date):
        earlier = latest.get(key := same_for_any_spelling(paper.pupil), paper)
        gone = _first_answers(earlier) - _first_answers(paper)
        lost = {quiz for quiz, *_ in gone} & {sheet.name for sheet in paper.sheets}
        replaced += [f"{earlier.pupil}: {quiz}" for quiz in sorted(lost, key=in_order)]
        sheets = {sheet.name: sheet for sheet in (*earlier.sheets, *paper.sheets)}
        latest[key] = Paper(
            paper.pupil, paper.date, [sheets[name] for name in sorted(sheets, key=in_order)]
        )
    return [latest[key] for key in sorted(latest)], replaced


def _first_answers(paper: Paper) -> set[tuple[str, str, str]]:
    return {
        (sheet.name, work.key, work.answers[0][0])
        for sheet in paper.sheets
        for work in sheet.answered()
    }
