"""Tells who sent a file, from the name that it has in a teacher's download."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from gin_widget.coaching.classroom.hand_in import Paper
from gin_widget.coaching.classroom.submissions import Submission
from gin_widget.engine.text.names import same_for_any_spelling, tidied

# "Zoë Smith_4711_assignsubmission_file" is a folder, or else the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_")
# "smithzoë_LATE_340934_208490284_week 1.ipynb", or "smithzoë_340934_text.html" for a typed text.
_CANVAS = re.compile(
    r"(?:(?P<name>(?:[^\W_A-Z]|-)+)_|(?=(?:LATE_)?anon_))(?P<late>LATE_|late_)?"
    r"(?P<number>\d{3,}|anon_[^\W_]{5})_(?:\d{3,}_|text\.html$)"
)
# Google Classroom puts the pupil's name before the title, and Google Forms puts it after.
_DASH = re.compile(r" [-–] ")
# What is left of a file's type, and the marks that Drive, a browser or Jupyter gives to a copy.
_ENDING = re.compile(r"(?: ?\(\d+\)|-Copy\d+|\.zip|\.ipynb)+$", re.IGNORECASE)


class Sender(NamedTuple):
    """Who sent a file.

    Attributes:
        name: The pupil's name, as far as the file's own tells it.
        number: The pupil's number in Moodle or Canvas. It is empty for any other file.
        download: The folder or zip within which the number stands for one pupil.
        is_full_name: Whether the name is the one in the school's records, as in Moodle.
        is_late: Whether Canvas marked the file as late.
    """

    name: str
    number: str = ""
    download: str = ""
    is_full_name: bool = False
    is_late: bool = False


def senders_of(submissions: Sequence[Submission]) -> list[Sender]:
    """Return the sender of each submission. Each of them must have some answers."""
    paths = [PurePosixPath(one.name) for one in submissions]
    if len({path.parts[0] for path in paths}) == 1 and paths[0].parts[0].lower().endswith(".zip"):
        paths = [PurePosixPath(*path.parts[1:]) for path in paths]  # that is the class's download
    files = [_File.of(path, one.papers) for path, one in zip(paths, submissions, strict=True)]
    if len({file.writer for file in files}) == 1:  # then the computer tells no two pupils apart
        files = [file._replace(writer=str(at)) for at, file in enumerate(files)]
    names = [_guessed_name(file, files) for file in files]
    of_writer = defaultdict[str, list[str]](list)
    for file, name in zip(files, names, strict=True):
        of_writer[file.writer].append(name)
    return [
        account_in(one.name) or Sender(_shortest_form(name, of_writer[file.writer]))
        for one, file, name in zip(submissions, files, names, strict=True)
    ]


def _shortest_form(name: str, from_its_computer: Sequence[str]) -> str:
    """A pupil who hands in "Ed" and then "Ed final" from one computer is one pupil."""
    forms = (one for one in from_its_computer if re.match(rf"(?i){re.escape(one)}[ _-]", name))
    return min(forms, key=len, default=name)


def account_in(path: str) -> Sender | None:
    """Return the account that Moodle or Canvas named in a path, if either did."""
    parts = PurePosixPath(path).parts
    for at, part in enumerate(parts):
        download = "/".join(parts[:at])
        if found := _MOODLE.match(part):
            return Sender(tidied(found["name"].replace("_", " ")), found["number"], download, True)
        if found := _CANVAS.match(part):
            name = tidied(found["name"] or found["number"])
            return Sender(name, found["number"], download, is_late=bool(found["late"]))
    return None


class _File(NamedTuple):
    path: PurePosixPath
    words: list[str]  # the parts of the path, any of which may be a pupil's name
    quizzes: set[str]
    writer: str

    @classmethod
    def of(cls, path: PurePosixPath, papers: Sequence[Paper]) -> "_File":
        parts = (*path.parent.parts, path.stem)
        words = [tidied(_ENDING.sub("", word)) for part in parts for word in _DASH.split(part)]
        quizzes = {quiz.name for paper in papers for quiz in paper.quizzes}
        for quiz in sorted(quizzes):
            words = [_without(quiz, word) for word in words]
        latest = max(papers, key=lambda paper: paper.date)
        return cls(path, words, quizzes, latest.writer or latest.pupil)


def _guessed_name(file: _File, files: Sequence[_File]) -> str:
    """Return the part of a path that sets its pupil apart from the rest of the class."""
    # A part that is also in the path of another's answers to this quiz names a task or a class.
    rivals = (one for one in files if one.writer != file.writer and one.quizzes & file.quizzes)
    taken = {_bare(word) for one in rivals for word in one.words} | {*map(_bare, file.quizzes), ""}
    # A pupil's name comes up again with their answers to other quizzes.
    mine = (one for one in files if one.writer == file.writer and not one.quizzes & file.quizzes)
    uses = Counter(_bare(word) for one in mine for word in {*one.words})
    free = (word for word in file.words if _bare(word) not in taken)
    return max(free, key=lambda word: uses[_bare(word)], default=file.path.as_posix())


def _without(quiz: str, word: str) -> str:
    """Return the rest of a name like "week1 Zoë" or "Zoë_week1", for a quiz called "Week 1"."""
    title = r"[\W_]*".join(filter(str.isalnum, quiz))
    return re.sub(rf"(?i)^{title}[ _-]+|[ _-]+{title}$", "", word) if title else word


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, same_for_any_spelling(name)))
