"""Decides whose the answers are, and makes one paper for each pupil."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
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
_COPIED = (
    "These hold copies of the same saved answers. Either the answers were in the notebook that "
    "was handed out, or one file was passed on."
)


class _Entry(NamedTuple):
    pupil: str
    paper: Paper  # which has no name of its own if it is from an exercise in a notebook
    file: str
    sender: Sender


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
        entries = self._without_copies(_told_apart(list(_named(submissions))))
        for entry in sorted(entries, key=lambda entry: entry.paper.date):
            by_pupil[same_for_any_spelling(entry.pupil)].append(entry)
        pupils = [by_pupil[key] for key in sorted(by_pupil)]
        self.papers = [self._one_paper(own) for own in pupils]
        self.late = [own[-1].pupil for own in pupils if any(one.sender.is_late for one in own)]

    def _without_the_teachers(self, submissions: Sequence[Submission]) -> Iterator[Submission]:
        """A notebook that a teacher tried keeps those answers until a pupil runs that cell."""
        here = folder_id()
        for one in submissions:
            theirs = [paper for paper in one.papers if not one.is_notebook or paper.writer != here]
            if len(theirs) < len(one.papers):
                self.not_counted.append(f"{one.name}: {_YOURS}")
            if theirs:
                yield one._replace(papers=theirs)

    def _without_copies(self, entries: list[_Entry]) -> list[_Entry]:
        """No two pupils answer in the same microsecond in the same data folder."""
        copies = defaultdict[tuple[str, str], list[_Entry]](list)
        for entry in entries:
            copies[entry.paper.writer, entry.paper.date].append(entry)
        kept = []
        for same in copies.values():
            if len({same_for_any_spelling(entry.pupil) for entry in same}) == 1:
                kept += same
                continue
            note = f"{', '.join(dict.fromkeys(entry.file for entry in same))}: {_COPIED}"
            if note not in self.not_counted:
                self.not_counted.append(note)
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
            yield _Entry(pupil, paper, one.name, sender)


def _told_apart(entries: list[_Entry]) -> list[_Entry]:
    """Add their numbers to pupils who share a name. Moodle numbers them anew for each task."""
    accounts = {
        (same_for_any_spelling(one.pupil), one.sender.download, one.sender.number)
        for one in entries
        if one.sender.number
    }
    uses = Counter((name, download) for name, download, _ in accounts)
    shared = {name for (name, _), count in uses.items() if count > 1}
    return [
        one._replace(pupil=f"{one.pupil} ({one.sender.number})")
        if one.sender.number and same_for_any_spelling(one.pupil) in shared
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
