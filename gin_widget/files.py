"""Reading and writing files. A failure is a GinError, and also the OSError that it was."""

import errno
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from glob import iglob
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from gin_widget.engine.errors import GinError, quoted

PathName: TypeAlias = str | os.PathLike[str]

# Each of these would find its escapes in plain ASCII, such as a comment with "+AGE-" in it.
_SEVEN_BIT_ENCODINGS = ("utf-7", "hz")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_CAUSES = {
    errno.ENOENT: "There is no file of that name",
    errno.EEXIST: "A file has that name already",
    errno.EISDIR: "It is a folder, not a file",
}


class FileError(GinError, OSError):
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
    """Gives any failure this path, and a cause in plain words."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise file_error(error.errno, cause, path) from None


def as_path(name: object) -> Path:
    """In full. A ~ is a home folder only if there is such a user."""
    text = os.fspath(name) if isinstance(name, os.PathLike) else name
    if not isinstance(text, str) or not text or "\0" in text:
        raise GinError(f'A file is given by its name, like "game.gin", not {quoted(name)}.')
    return Path(os.path.realpath(os.path.expanduser(text)))  # noqa: PTH111 (Path's own raises)


def check_name_suits_windows(name: str) -> None:
    if found := _WINDOWS_DEVICE.fullmatch(name):
        cause = f"Windows keeps the name {found[1].upper()} for a device. Choose another"
        raise file_error(errno.EINVAL, cause, name)


def read_bytes(path: Path, most: int = -1) -> bytes:
    with naming(path), path.open("rb") as file:
        return file.read(most)


def decoded(data: bytes) -> str:
    import chardet  # slow to import, and playing never needs it

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_SEVEN_BIT_ENCODINGS
    )["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise GinError("This is not text in any known encoding. Save it as UTF-8.") from None


def write_safely(path: Path, content: bytes, *, lasting: bool = True) -> None:
    """Whatever happens meanwhile, the file is either as it was or whole.

    `lasting` waits until it would outlast a power cut, which takes too long for every move.
    """
    path = as_path(path)
    partial = path.parent / f"{secrets.token_hex(6)}.partial"
    try:
        with naming(path):
            _check_replaceable(path)
            with partial.open("xb") as file:
                file.write(content)
                if lasting:
                    file.flush()
                    os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(path, partial)
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def _check_replaceable(path: Path) -> None:
    """A rename needs only the folder's leave, and would replace anything."""
    if os.name == "nt":
        check_name_suits_windows(path.name)
    if not path.parent.exists():
        raise file_error(errno.ENOENT, "There is no such folder", path)
    if not path.exists():
        return
    if path.is_dir():
        raise OSError(errno.EISDIR, "")
    if not path.is_file():
        raise OSError(errno.EINVAL, "It is a device or a pipe, not a file")
    if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "It is read-only, so it was not written over")


def free_name(path: Path) -> Path:
    """That path if nothing is there, or else the first free one like "game 2.gin"."""
    numbered = (path.with_stem(f"{path.stem} {n}") if n > 1 else path for n in count(1))
    return next(name for name in numbered if not name.exists())


def files_at(where: object, suffix: str = "") -> list[Path]:
    """Those of a folder that end so, or one file, or those that a pattern matches; by name."""
    place = as_path(where)
    with naming(place):
        if place.is_dir():
            paths = [path for path in place.iterdir() if path.name.lower().endswith(suffix)]
        elif place.is_file():
            paths = [place]
        elif not (paths := [*map(Path, iglob(str(place), recursive=True))]):  # noqa: PTH207
            raise file_error(errno.ENOENT, "There is no such folder, and no file matches", place)
    # Such names are an editor's or a system's own, beside the real file.
    return [
        path for path in sorted(paths) if path.is_file() and not path.name.startswith((".", "~$"))
    ]
