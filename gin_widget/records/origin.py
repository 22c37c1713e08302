"""Where a record came from and where it is kept. Editing it changes neither."""

import hashlib
import warnings
from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from gin_widget.files import free_name, read_bytes, write_safely


class Origin(Enum):
    NOTHING = auto()  # it began empty
    GAME = auto()  # a match, a position or a view, which is stamped with the day's date
    TEXT = auto()
    FILE = auto()


class Keeper(Protocol):
    """Stores a record's changes as they are made."""

    outlasts_the_kernel: bool
    has_notes: bool  # that are newer than any draft

    def keep(self) -> None:
        """Raises a GinError if it cannot. It will then try again with the next change."""

    def before_saving(self, path: Path) -> None: ...

    def after_saving(self) -> None: ...


class KnownFiles:
    """The files that a record was read from or written to, as they were then."""

    def __init__(self) -> None:
        self.latest: Path | None = None
        self._digests: dict[Path, bytes] = {}

    def note(self, path: Path, data: bytes) -> None:
        self.latest = path
        self._digests[path] = hashlib.sha256(data).digest()

    def forget(self, path: Path) -> None:
        self._digests.pop(path, None)

    def __contains__(self, path: Path) -> bool:
        return path in self._digests

    def has_changed(self, path: Path) -> bool:
        """Whether somebody else has written to one of them since."""
        if path not in self or not path.is_file():
            return False
        return hashlib.sha256(read_bytes(path)).digest() != self._digests[path]

    def write(self, path: Path, data: bytes) -> None:
        """Nobody can be asked here, so somebody else's changes are kept beside the file."""
        if self.has_changed(path) and (theirs := read_bytes(path)) != data:
            write_safely(beside := free_name(path), theirs)
            warnings.warn(
                f"{path.name} had been changed elsewhere. That version is now {beside.name}.",
                stacklevel=3,
            )
        write_safely(path, data)
        self.note(path, data)
