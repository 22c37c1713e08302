"""The one way in which anything is kept in the user's data folder.

To store a new kind of thing, give its dataclass and a name: `Store(Rating, "ratings")`.
To change how a kind is written, add a function to migrations/upgrades.py.
"""

import hashlib
import os
import secrets
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from functools import cache
from io import FileIO
from pathlib import Path
from typing import Generic, Protocol, TypeAlias, TypeVar

from gin_widget.engine.errors import GinError, quoted
from gin_widget.files import data_folder, free_name, naming, read_bytes, write_safely
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.migrations.upgrades import UPGRADES

T = TypeVar("T")
Edit: TypeAlias = Callable[[T | None], T | None]
Tell: TypeAlias = Callable[[str], object]

_DAMAGED = ".damaged"
_SECONDS_TO_WAIT = 10


class FileFormat(Protocol[T]):
    suffix: str

    def read(self, data: bytes) -> T:
        """Raises a GinError that names no card and no seed."""

    def write(self, value: T) -> bytes: ...


class JsonFormat(Generic[T]):
    suffix = ".json"

    def __init__(self, kind: type[T], name: str) -> None:
        self._kind, self._upgrades = kind, UPGRADES.get(name, ())
        self._version = len(self._upgrades) + 1

    def read(self, data: bytes) -> T:
        return from_json(data, self._kind, self._version, self._upgrades)

    def write(self, value: T) -> bytes:
        return to_json(value, self._version).encode()


def key_for(name: str) -> str:
    """A key for something that a person has named, with any letters that they like."""
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


def new_key() -> str:
    return secrets.token_hex(8)


def warn(trouble: str) -> None:
    warnings.warn(trouble, stacklevel=2)


@contextmanager
def locked() -> Iterator[None]:
    """Make other kernels wait to change what is stored. One thread may enter it again.

    A folder that cannot be locked is not waited for: a write there gives the error, if any.
    """
    with ExitStack() as held:
        if sys.platform != "emscripten":  # the browser's storage has no locks
            with suppress(OSError):
                data_folder().mkdir(parents=True, exist_ok=True)
                held.enter_context(_lock(data_folder()))
        yield


@cache
def _lock(folder: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # not installed in JupyterLite

    return FileLock(folder / ".lock", timeout=_SECONDS_TO_WAIT)


class Store(Generic[T]):
    """Values of one kind, with a file for each key in the folder `name`.

    A file is always whole, and one that cannot be understood is never written over. A failure of
    the disk is raised as a GinError that is also an OSError. A `private` folder is closed to the
    machine's other users.
    """

    def __init__(
        self,
        kind: type[T],
        name: str,
        file_format: FileFormat[T] | None = None,
        private: bool = False,
    ) -> None:
        self._mode = 0o700 if private else 0o777
        self._name, self._format = name, file_format or JsonFormat(kind, name)
        self._unwritten: dict[Path, list[Edit[T]]] = {}

    @property
    def folder(self) -> Path:
        return data_folder() / self._name

    def path(self, key: str) -> Path:
        if "/" in key or "\\" in key or "\0" in key:  # a key may come from a browser
            raise GinError(f"Nothing is stored under the name {quoted(key)}.")
        return self.folder / f"{key}{self._format.suffix}"

    def stats(self, pattern: str = "*") -> dict[str, os.stat_result]:
        """The status of each file whose key matches, from the least recently written on."""
        found, suffix = {}, self._format.suffix
        with suppress(OSError):
            for entry in list(os.scandir(self.folder)):
                if fnmatchcase(entry.name, pattern + suffix) and _DAMAGED not in entry.name:
                    with suppress(OSError):  # another kernel may have just moved it
                        found[entry.name.removesuffix(suffix)] = entry.stat()
        return dict(sorted(found.items(), key=lambda pair: (pair[1].st_mtime_ns, pair[0])))

    def keys(self, pattern: str = "*") -> list[str]:
        """The keys that match, from the least recently written on."""
        return list(self.stats(pattern))

    def __contains__(self, key: str) -> bool:
        return os.path.isfile(self.path(key))  # noqa: PTH113 (Path's own can raise)

    def data(self, key: str) -> bytes | None:
        """The bytes on disk, or None."""
        try:
            return read_bytes(self.path(key))
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read(self, key: str) -> T | None:
        """What is on disk, or None. A file that is not understood stays, and raises an error."""
        data = self.data(key)
        return None if data is None else self._format.read(data)

    def read_all(self) -> dict[str, T | None]:
        """What is on disk under each key, or None where it cannot be read or understood."""
        found: dict[str, T | None] = dict.fromkeys(self.keys())
        folder, suffix = self.folder, self._format.suffix
        for key in found:
            # With a Path and a buffer for each, thousands of files take twice as long.
            with suppress(OSError, GinError), FileIO(f"{folder}/{key}{suffix}") as file:
                found[key] = self._format.read(file.read())
        return found

    def get(self, key: str, tell: Tell = warn) -> T | None:
        """The latest value, or None. A file that is not understood is set aside, and told of."""
        path = self.path(key)
        try:
            value = self.read(key)
        except OSError:
            raise
        except GinError as error:
            tell(f"{path.name} cannot be read. {error} {self.set_aside(key)}")
            value = None
        for edit in self._unwritten.get(path, ()):
            value = edit(value)
        return value

    def all(self) -> list[T]:
        """Every value, from the least recently written on. An unreachable file gives a warning."""
        unwritten = (path.stem for path in self._unwritten if path.parent == self.folder)
        found = []
        for key in dict.fromkeys([*self.keys(), *unwritten]):
            try:
                found.append(self.get(key))
            except OSError as error:
                warn(str(error))
        return [value for value in found if value is not None]

    def put(self, key: str, value: T) -> None:
        """Write a value that has one writer. Where another kernel may write too, use `change`."""
        self._write(self.path(key), self._format.write(value))

    def change(self, key: str, edit: Edit[T], tell: Tell = warn) -> T | None:
        """Store what `edit` makes of the latest value, while other kernels wait. Returns that.

        `edit` is given None if there is no value yet, and may return None to store nothing.
        If the disk fails, this kernel remembers the edit, and runs it again whenever it reads
        that key, until a write succeeds. So an edit must be safe to repeat.
        """
        path = self.path(key)
        try:
            with locked():
                value = edit(self.get(key, tell))
                data = None if value is None else self._format.write(value)
                if data is not None and data != self.data(key):
                    self._write(path, data)
                self._unwritten.pop(path, None)
                return value
        except OSError:
            self._unwritten.setdefault(path, []).append(edit)
            raise

    def retry(self, key: str) -> None:
        """Write any changes that the disk refused before."""
        if edits := self._unwritten.get(self.path(key)):
            count = len(edits)
            try:
                self.change(key, lambda value: value)
            finally:
                del edits[count:]

    def delete(self, key: str) -> None:
        with naming(path := self.path(key)):
            path.unlink(missing_ok=True)

    def rename(self, key: str, new_key: str) -> None:
        with naming(path := self.path(key)):
            path.rename(self.path(new_key))

    def set_aside(self, key: str) -> str:
        """Move a file that cannot be understood out of the way. Returns a sentence that says so."""
        aside = free_name(self.path(key + _DAMAGED))
        with naming(path := self.path(key)), suppress(FileNotFoundError):
            path.rename(aside)
        return f"It is set aside as {aside.name}, in {aside.parent}."

    def keep_damaged(self, key: str, data: bytes) -> Path:
        """Keep bytes from elsewhere that cannot be understood, beside those that were set aside."""
        self._write(path := free_name(self.path(key + _DAMAGED)), data)
        return path

    def reserve(self, key: str) -> ExitStack | None:
        """Keep a key from other kernels until the result is closed, or this process ends.

        Returns None if the key is reserved already.
        """
        from filelock import FileLock, Timeout  # not installed in JupyterLite

        path, held = self.path(key).with_suffix(".lock"), ExitStack()
        with naming(path):
            path.parent.mkdir(self._mode, parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(path, timeout=0, thread_local=False))
            except Timeout:
                return None
        return held

    def _write(self, path: Path, data: bytes) -> None:
        with naming(path):
            if not path.parent.is_dir():
                path.parent.mkdir(self._mode, parents=True, exist_ok=True)
        write_safely(path, data, lasting=False)
