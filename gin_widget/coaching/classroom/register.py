"""Decides whose the answers are, and makes one paper for each pupil."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gin_widget.coaching.classroom.hand_in import Paper, in_order
from gin_widget.coaching.classroom.mended_questions import join_mended_questions
from gin_widget.coaching.classroom.senders import Sender, account_in, senders_of
from gin_widget.coaching.classroom.submissions import Submission
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.storage.folder_id import folder_id
from gin_widget.storage.quiz_answers import QuizAnswers, Work

NO_NAME = "(no name)"
_YOURS = "Answers in it were given on this computer, so they are taken to be your own."
_HANDED_OUT = "Answers in it were already there when the notebook was handed out."
_INHERITED = "Answers in it were left on a shared computer by {}."
_COPIED = (
    "These hold copies of the same saved answers. Either the answers were in the notebook that "
    "was handed out, or one file was passed on."
)


class _Entry(NamedTuple):
    pupil: str
    paper: Paper  # which has no name of its own if it is from an exercise in a notebook
    file: str
    sender: Sender
    last_answered: Mapping[str, str]

    @property
    def person(self) -> str:
        return same_for_any_spelling(self.pupil)

    @property
    def quizzes(self) -> tuple[str, ...]:
        return tuple(quiz.name for quiz in self.paper.quizzes)


class Register:
    """The papers of a class. `ClassResults` says what each attribute holds."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self.not_counted: list[str] = []
        self.replaced: list[str] = []
        join_mended_questions(submissions)
        self.is_trial = _is_trial(submissions)
        if not self.is_trial:
            submissions = list(self._without_the_teachers(submissions))
        by_pupil = defaultdict[str, list[_Entry]](list)
        entries = _told_apart(list(_named(submissions)))
        entries = self._without_copies(list(self._without_the_handed_out(entries)))
        entries.sort(key=lambda entry: entry.paper.date)
        for entry in self._without_the_inherited(entries):
            by_pupil[entry.person].append(entry)
        pupils = [by_pupil[key] for key in sorted(by_pupil)]
        self.papers = [self._one_paper(own) for own in pupils]
        self.late = [own[-1].pupil for own in pupils if any(one.sender.is_late for one in own)]

    def _leave_out(self, files: str, reason: str) -> None:
        if (note := f"{files}: {reason}") not in self.not_counted:
            self.not_counted.append(note)

    def _without_the_teachers(self, submissions: Sequence[Submission]) -> Iterator[Submission]:
        """A notebook that a teacher tried keeps those answers until a pupil runs that cell."""
        here = folder_id()
        for one in submissions:
            theirs = [paper for paper in one.papers if not one.is_notebook or paper.writer != here]
            if len(theirs) < len(one.papers):
                self._leave_out(one.name, _YOURS)
            if theirs:
                yield one._replace(papers=theirs)

    def _without_the_handed_out(self, entries: list[_Entry]) -> Iterator[_Entry]:
        """A stamp in most pupils' notebooks is the teacher's, on whichever computer it was made."""
        takers, holders = defaultdict[object, set[str]](set), defaultdict[object, set[str]](set)
        for entry in entries:
            if entry.last_answered:
                takers[entry.quizzes].add(entry.person)
            for stamp in entry.last_answered.items():
                holders[stamp].add(entry.person)
        for entry in entries:
            writer = entry.paper.writer
            sharers = len(holders[writer, entry.last_answered.get(writer)])
            if sharers > 1 and sharers > len(takers[entry.quizzes]) / 2:
                self._leave_out(entry.file, _HANDED_OUT)
            else:
                yield entry

    def _without_the_inherited(self, entries: list[_Entry]) -> Iterator[_Entry]:
        """On a shared computer, a named quiz goes on from the last pupil's answers."""
        here, givers = folder_id(), dict[object, _Entry]()

        def is_own(entry: _Entry, quiz: QuizAnswers, work: Work) -> bool:
            if not quiz.name or entry.paper.writer in ("", here):
                return True
            answer = entry.paper.writer, quiz.name, quiz.restarts, work.key, work.answers[0][0]
            giver = givers.setdefault(answer, entry)
            if giver.person != entry.person:
                self._leave_out(entry.file, _INHERITED.format(giver.pupil))
            return giver.person == entry.person

        for entry in entries:
            quizzes = [
                replace(quiz, work=own, put_by=[])
                for quiz in entry.paper.quizzes
                if (own := [work for work in quiz.answered() if is_own(entry, quiz, work)])
            ]
            if quizzes:
                yield entry._replace(paper=replace(entry.paper, quizzes=quizzes))

    def _without_copies(self, entries: list[_Entry]) -> list[_Entry]:
        """No two pupils answer in the same microsecond in the same data folder."""
        copies = defaultdict[tuple[str, str], list[_Entry]](list)
        for entry in entries:
            copies[entry.paper.writer, entry.paper.date].append(entry)
        kept = []
        for same in copies.values():
            if len({entry.person for entry in same}) == 1:
                kept += same
            else:
                self._leave_out(", ".join(dict.fromkeys(entry.file for entry in same)), _COPIED)
        return kept

    def _one_paper(self, entries: list[_Entry]) -> Paper:
        """Return a pupil's latest answers. A text has a whole quiz, but an exercise has a part."""
        quizzes = dict[str, QuizAnswers]()
        for entry in entries:
            for quiz in entry.paper.quizzes:
                earlier = quizzes.get(quiz.name, quiz)
                quizzes[quiz.name] = quiz if entry.paper.pupil else _together(earlier, quiz)
                lost = _first_answers(earlier) - _first_answers(quizzes[quiz.name])
                note = f"{entries[0].pupil}: {quiz.name or NO_NAME}"
                if lost and note not in self.replaced:
                    self.replaced.append(note)
        in_turn = [quizzes[name] for name in sorted(quizzes, key=in_order)]
        return replace(entries[-1].paper, pupil=entries[-1].pupil, quizzes=in_turn)


def _is_trial(submissions: Sequence[Submission]) -> bool:
    """Whether there is nothing but the teacher's own notebooks, and none was handed in."""
    here = folder_id()
    return (
        any(one.is_notebook for one in submissions)
        and all(paper.writer == here for one in submissions for paper in one.papers)
        and not any(account_in(one.name) for one in submissions)
    )


def _named(submissions: Sequence[Submission]) -> Iterator[_Entry]:
    """Moodle's name for a pupil comes first, then one that they typed, and then the file's."""
    sent = list(zip(submissions, senders_of(submissions), strict=True))
    typed = {
        (sender.name, sender.number, paper.writer): paper.pupil
        for one, sender in sent
        for paper in one.papers
        if paper.pupil
    }
    for one, sender in sent:
        for paper in one.papers:
            given = paper.pupil or typed.get((sender.name, sender.number, paper.writer))
            pupil = given if given and not sender.is_full_name else sender.name
            yield _Entry(pupil, paper, one.name, sender, one.last_answered)


def _told_apart(entries: list[_Entry]) -> list[_Entry]:
    """Add their numbers to pupils who share a name. Moodle numbers them anew for each task."""
    accounts = {
        (one.person, one.sender.download, one.sender.number) for one in entries if one.sender.number
    }
    uses = Counter((name, download) for name, download, _ in accounts)
    shared = {name for (name, _), count in uses.items() if count > 1}
    return [
        one._replace(pupil=f"{one.pupil} ({one.sender.number})")
        if one.sender.number and one.person in shared
        else one
        for one in entries
    ]


def _together(earlier: QuizAnswers, later: QuizAnswers) -> QuizAnswers:
    """Return the later answers, with the earlier ones to any other questions."""
    again = {work.key for work in later.answered()}
    work: list[Work] = [one for one in earlier.answered() if one.key not in again]
    total = max(earlier.total or 0, later.total or 0) or None
    restarts = max(earlier.restarts, later.restarts)
    return QuizAnswers(later.name, total, work + later.answered(), restarts)


def _first_answers(quiz: QuizAnswers) -> set[tuple[str, str]]:
    return {(work.key, work.answers[0][0]) for work in quiz.answered()}
