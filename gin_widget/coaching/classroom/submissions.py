"""Finds the papers in whatever a class handed in: texts, mails, notebooks, folders and zips."""

from collections.abc import Iterable, Iterator, Mapping
from os.path import commonpath
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from gin_widget.coaching.classroom.hand_in import Paper, papers_in
from gin_widget.coaching.classroom.mail import texts_in
from gin_widget.coaching.classroom.notebooks import (
    is_notebook,
    last_answered,
    papers_in_notebook,
    read_notebook,
)
from gin_widget.engine.errors import GinError, quoted
from gin_widget.files import as_path, files_at, read_bytes
from gin_widget.records.zips import each_file, is_zip, unpacked

_MOST_IN_A_FILE = 20_000_000  # bytes
_MOST_IN_A_ZIP = 500_000_000  # with the zips inside it
_DEEPEST_ZIP = 4
_LONGEST_PATH = 250
_DOCUMENTS = (".docx", ".odt")  # zips that are one text: Google Drive gives its Docs as these
_NO_ANSWERS = "It holds no answers."
_TOO_BIG = f"It is over {_MOST_IN_A_FILE // 10**6} MB, which is too big to be a pupil's answers."
_ZIP_TOO_BIG = f"The zip holds over {_MOST_IN_A_ZIP // 10**6} MB. Unpack it, and give its folder."


class Submission(NamedTuple):
    """One file or pasted text, and what was found in it.

    Attributes:
        name: What a teacher can find it by. A zip is written as if it were a folder.
        papers: The answers in it.
        troubles: Why it has no answers, or why some could not be read.
        is_notebook: Whether it is a notebook, which may have come with someone else's answers.
        last_answered: When that notebook was last answered in each data folder.
    """

    name: str
    papers: list[Paper]
    troubles: list[str]
    is_notebook: bool = False
    last_answered: Mapping[str, str] = {}


def submissions_in(sources: Iterable[object]) -> Iterator[Submission]:
    """Yield what is in each pasted text, file, zip, folder or pattern. Nothing is ever run."""
    places, paths = list[Path](), list[Path]()
    for source in sources:
        if isinstance(source, str) and (pasted := _pasted(source)):
            yield from pasted
        else:
            paths += files_at(source)
            places.append(as_path(source))
    # From the folder that holds them all, since a pupil's name may be in any part of a path.
    folders = [*places, *(path.parent for path in paths)]
    top = commonpath(folders) if len({path.anchor for path in folders}) == 1 else None
    for path in dict.fromkeys(paths):
        name = (path.relative_to(top) if top else path).as_posix()
        try:
            most = _MOST_IN_A_ZIP if is_zip(read_bytes(path, 4)) else _MOST_IN_A_FILE
            yield from _Unpacking().submissions(name, read_bytes(path, most + 1), 0)
        except GinError as error:
            yield Submission(name, [], [str(error)])


def _pasted(text: str) -> list[Submission]:
    """Return nothing if the text may be the name of a file."""
    found, notebook = _found_in(text.encode(errors="replace"))
    if not found and ("\n" in text or len(text) > _LONGEST_PATH):
        return [Submission(quoted(text), [], [_NO_ANSWERS])]
    papers = [one for one in found if isinstance(one, Paper)]
    whole = Submission("The pasted text", papers, [], bool(notebook), last_answered(notebook))
    return [
        *([whole] if papers else []),
        *(
            Submission(f"Code {number}", [], [str(one)])
            for number, one in enumerate(found, start=1)
            if isinstance(one, GinError)
        ),
    ]


def _in_file(name: str, data: bytes) -> Submission:
    found, notebook = _found_in(data)
    nothing = "It was saved with no answers in it." if notebook else _NO_ANSWERS
    papers = [one for one in found if isinstance(one, Paper)]
    troubles = [str(one) for one in found if isinstance(one, GinError)] if found else [nothing]
    return Submission(name, papers, troubles, bool(notebook), last_answered(notebook))


def _found_in(data: bytes) -> tuple[list[Paper | GinError], dict[str, Any]]:
    """Return each paper or failure, and the notebook if there was one."""
    found, notebook = list[Paper | GinError](), dict[str, Any]()
    try:
        if len(data) > _MOST_IN_A_FILE:
            raise GinError(_TOO_BIG)
        if is_zip(data):
            data = b"".join(part for _, part in unpacked(data, ".xml"))
        for text in texts_in(data):
            if is_notebook(text):
                found += papers_in_notebook(notebook := read_notebook(text))
            else:
                found += papers_in(text)
    except GinError as error:
        found.append(error)
    except RecursionError:
        found.append(GinError("It has too many mails inside one another."))
    return found, notebook


class _Unpacking:
    """Reads one file, and any zips inside it, within one limit for them all."""

    def __init__(self) -> None:
        self._bytes_left = _MOST_IN_A_ZIP

    def submissions(self, name: str, data: bytes, depth: int) -> Iterator[Submission]:
        if not is_zip(data) or PurePosixPath(name).suffix.lower() in _DOCUMENTS:
            yield _in_file(name, data)
            return
        try:
            if depth == _DEEPEST_ZIP:
                raise GinError("It is inside too many zips. Unpack them, and give the folder.")
            if len(data) > _MOST_IN_A_ZIP:
                raise GinError(_ZIP_TOO_BIG)
            is_empty = True
            for inner, size, read in each_file(data):
                is_empty, path = False, f"{name}/{inner}"
                try:
                    if size > _MOST_IN_A_FILE and not inner.lower().endswith(".zip"):
                        raise GinError(_TOO_BIG)
                    if size > self._bytes_left:
                        raise GinError(_ZIP_TOO_BIG)
                    self._bytes_left -= size
                    yield from self.submissions(path, read(), depth + 1)
                except GinError as error:
                    yield Submission(path, [], [str(error)])
            if is_empty:
                raise GinError(_NO_ANSWERS)
        except GinError as error:
            yield Submission(name, [], [str(error)])
