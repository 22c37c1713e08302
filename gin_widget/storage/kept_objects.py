"""Small objects that are kept as JSON in the data folder, or in memory while that fails."""

import warnings
from pathlib import Path
from typing import TypeVar

from gin_widget.engine.errors import GinError
from gin_widget.files import read_bytes
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.data_folder import by_age, is_set_aside, set_aside, store

T = TypeVar("T")

_unwritten: dict[Path, str] = {}


def keep(path: Path, value: object, version: int) -> None:
    """If it raises, this kernel still has the value."""
    _unwritten[path] = text = to_json(value, version)
    store(path, text)
    del _unwritten[path]


def kept(path: Path, kind: type[T], version: int) -> T | None:
    """None if there is none. One that is not understood is set aside, with a warning."""
    try:
        data = _unwritten.get(path) or read_bytes(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    try:
        return from_json(data, kind, version)
    except GinError as error:
        aside = set_aside(path)
        warnings.warn(f"{path.name} cannot be read, and is now {aside}. {error}", stacklevel=2)
        return None


def all_kept(folder: Path, kind: type[T], version: int) -> list[T]:
    """A file that cannot be reached is passed over, with a warning."""
    paths = [*by_age(folder, "*.json"), *(path for path in _unwritten if path.parent == folder)]
    found = []
    for path in (path for path in dict.fromkeys(paths) if not is_set_aside(path)):
        try:
            found.append(kept(path, kind, version))
        except OSError as error:
            warnings.warn(str(error), stacklevel=2)
    return [*filter(None, found)]
