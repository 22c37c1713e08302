"""Reading and writing files. A failure raises a GinError that is also the matching OSError."""

import errno
import os
import re
import secrets
import stat
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from functools import cache
from io import DEFAULT_BUFFER_SIZE
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import platformdirs

from gin_widget.engine.errors import GinError, quoted

PathName: TypeAlias = str | os.PathLike[str]

_SURE = 0.25  # chardet's confidence: a sentence in a code page reaches it, and a name does not
# What text from another code page looks like when it is misread as Western European.
_GARBLED = re.compile(r"[\x80-\x9f]|\b[À-ÖØ-öø-ÿ]{3,}\b|[^\W\d]£|£[^\W\d]|[¤¥¦¨¯¸³¹†‡‰][^\W\d]")
# Any character but these few has the same byte as a different letter in another European code page.
_DOUBTFUL = re.compile(r"[^\x00-\x7fäéóöüß’“”–…\xa0]|\w[“”–…]\w", re.I)
_NOT_THE_USERS = ("__MACOSX", "__pycache__", "node_modules", "gin-widget-data")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_CAUSES = {
    errno.ENOENT: "There is no file of that name",
    errno.EEXIST: "A file has that name already",
    errno.EISDIR: "It is a folder, not a file",
}


class FileError(GinError, OSError):
    """A file could not be read or written. The error is also the OSError of its cause."""

    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}."

    def __reduce__(self) -> tuple[Any, ...]:
        return file_error, (self.errno, self.strerror, self.filename)


@cache
def _error_class(number: int | None) -> type[FileError]:
    kind = type(OSError(number, ""))
    return FileError if kind is OSError else type(kind.__name__, (FileError, kind), {})


def file_error(number: int | None, cause: str, path: PathName) -> FileError:
    error = _error_class(number)(number, cause)
    error.errno, error.strerror, error.filename = number, cause, str(path)
    return error


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn any OSError into a FileError that names this path and gives the cause in plain words."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise file_error(error.errno, cause, path) from None


@contextmanager
def collected_doubts() -> Iterator[list[str]]:
    """Hold back the warnings about a file, and list their words once the block has ended.

    Python may warn of other things meanwhile, such as a socket that it has just collected.
    """
    doubts: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield doubts
    for one in caught:
        if one.category is UserWarning:
            doubts.append(str(one.message))
        else:
            warnings.warn_explicit(one.message, one.category, one.filename, one.lineno)


def as_path(name: object) -> Path:
    """Return a file's full path. A leading ~ is a home folder only if there is such a user."""
    text = os.fspath(name) if isinstance(name, os.PathLike) else name
    if not isinstance(text, str) or not text or "\0" in text:
        raise GinError(f'Give a file\'s name, like "game.gin", not {quoted(name)}.')
    return Path(os.path.realpath(os.path.expanduser(text)))  # noqa: PTH111 (Path's own raises)


def check_name_suits_windows(name: str) -> None:
    if found := _WINDOWS_DEVICE.fullmatch(name):
        cause = f"Windows keeps the name {found[1].upper()} for a device. Choose another"
        raise file_error(errno.EINVAL, cause, name)


def read_bytes(path: Path, most: int = -1) -> bytes:
    with naming(path), path.open("rb") as file:
        return file.read(most)


def decoded(data: bytes, *, checked: bool = True) -> str:
    """Return the text of a file, with an error or a warning if its letters may be misread.

    A reader that needs only the ASCII in the file can turn those off with `checked=False`.
    """
    import chardet  # slow to import, and playing never needs it

    guess = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    encoding = (guess["encoding"] or "utf-8").lower()
    try:
        text = data.decode(encoding, "strict" if checked else "replace")
    except UnicodeDecodeError:
        raise GinError("This is not text in any known encoding. Save it as UTF-8.") from None
    if checked and not (text.isascii() or encoding.startswith("utf")):
        _check_is_not_damaged_utf8(data)
        if guess["confidence"] < _SURE:
            _doubt_the_guess(text, encoding)
    return text


def _check_is_not_damaged_utf8(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    if 0 < stray <= len(re.findall(r"[^\x00-\x7f\ufffd]", text)):
        line, word = _word_at(text, text.index("\ufffd"))
        raise GinError(
            f"line {line}: This is UTF-8 text, but {word} has a byte from another encoding. "
            "Type that word again, and save the file as UTF-8."
        )


def _doubt_the_guess(text: str, encoding: str) -> None:
    """Refuse a reading that is plainly wrong, and warn of one that may be."""
    if found := _GARBLED.search(text) or _DOUBTFUL.search(text):
        line, word = _word_at(text, found.start())
        cause = (
            f"line {line}: This text is not UTF-8, and is too short to be sure of its encoding. "
            f"The best guess, {encoding}, gives {word}."
        )
        if found.re is _GARBLED:
            raise GinError(f"{cause} Save it as UTF-8.")
        warnings.warn(f"{cause} If that is wrong, save it as UTF-8.", stacklevel=2)


def _word_at(text: str, index: int) -> tuple[int, str]:
    """Return the number of the line at that index, and the word there in quotes."""
    before = re.split(r'[\s"{}]', text[max(index - 30, 0) : index])[-1]
    after = re.split(r'[\s"{}]', text[index : index + 30])[0]
    return text.count("\n", 0, index) + 1, quoted(before + after)


def write_safely(path: Path, content: bytes, *, lasting: bool = True) -> None:
    """Write a file so that, whatever goes wrong, it is either complete or as it was before.

    With `lasting`, wait until the file would survive a power cut. That is too slow to do after
    every move.
    """
    with naming(path):
        is_full_path = path.is_absolute() and not path.is_symlink()
    path = path if is_full_path else as_path(path)
    partial = path.parent / f"{secrets.token_hex(6)}.partial"
    with naming(path):
        mode = _mode_to_keep(path)
        try:
            with partial.open("xb", buffering=DEFAULT_BUFFER_SIZE) as file:
                file.write(content)
                if lasting:
                    file.flush()
                    os.fsync(file.fileno())
            if mode is not None:
                with suppress(OSError):
                    partial.chmod(mode)
            partial.replace(path)
        except BaseException:
            with suppress(OSError):
                partial.unlink()
            raise


def _mode_to_keep(path: Path) -> int | None:
    """Return the permissions of the file that is there, if any.

    Refuse what writing in place would refuse, since a rename would replace anything.
    """
    if os.name == "nt":
        check_name_suits_windows(path.name)
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        if not path.parent.exists():
            raise file_error(errno.ENOENT, "There is no such folder", path) from None
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "")
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "It is a device or a pipe, not a file")
    if not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "It is read-only, so it was not written over")
    return stat.S_IMODE(mode)


def free_name(path: Path) -> Path:
    """Return that path if nothing is there, or else the first free one like "game 2.gin"."""
    numbered = (path.with_stem(f"{path.stem} {n}") if n > 1 else path for n in count(1))
    return next(name for name in numbered if not name.exists())


def data_folder() -> Path:
    """Return the folder in which the user's matches, answers and settings are kept."""
    if folder := os.environ.get("GIN_WIDGET_HOME"):
        return as_path(folder)
    if sys.platform == "emscripten":  # JupyterLite keeps /drive in the site's storage
        return Path("/drive/gin-widget-data")
    return platformdirs.user_data_path("gin-widget", appauthor=False)


def files_at(where: object, suffix: str = "") -> list[Path]:
    """Return one file, or those that a pattern matches, or those in a folder, in order of path.

    A folder gives the files that end in `suffix`, from its subfolders too.
    """
    place = as_path(where)
    with naming(place):
        if not (matches := list(_matches(Path(place.anchor), place.parts[1:]))):
            raise file_error(errno.ENOENT, "There is no such folder, and no file matches", place)
        inside = (path for match in matches for path in _everything_in(match))
        paths = {*matches, *(path for path in inside if path.name.lower().endswith(suffix))}
        return sorted(path for path in paths if path.is_file())


def _matches(path: Path, parts: tuple[str, ...]) -> Iterator[Path]:
    """Yield what a pattern matches. A name that exists stands for itself, whatever is in it."""
    if not parts:
        yield path
        return
    part = parts[0]
    if os.path.exists(path / part):  # noqa: PTH110 (Path's own can raise)
        found = [path / part]
    elif part == "**":
        found = [path, *(one for one in _everything_in(path) if not one.is_symlink())]
    else:
        children = _contents(path)
        found = [one for one in children if fnmatch(one.name, part.replace("[", "[[]"))]
        found = found or [one for one in children if fnmatch(one.name, part)]
    for one in found:
        yield from _matches(one, parts[1:])


def _everything_in(folder: Path) -> Iterator[Path]:
    for path in _contents(folder):
        yield path
        if not path.is_symlink():  # a link could lead round in a circle
            try:
                yield from _everything_in(path)
            except PermissionError:
                warnings.warn(
                    f"{path} was skipped, since you do not have permission to read it.",
                    stacklevel=2,
                )


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is one that an editor or a system makes for itself."""
    return name.startswith((".", "~$")) or name in _NOT_THE_USERS


def _contents(folder: Path) -> list[Path]:
    """Return what is in a folder, except what an editor, a system or we ourselves keep there."""
    ours = data_folder()
    return [
        path
        for path in (folder.iterdir() if folder.is_dir() else ())
        if not (is_clutter(path.name) or path == ours) and not os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110
    ]
