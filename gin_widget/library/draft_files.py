"""A draft is a .gin file with one line on top, which says what the work was begun from.

Each has one writer and a name of its own. The name also has a key for each source, so that a
record's drafts are found without reading them all.
"""

import datetime
import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.files import free_name, naming, read_bytes
from gin_widget.records.record import Record, loads
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.data_folder import by_age, data_folder, is_set_aside, set_aside, store

FORMAT_VERSION = 2  # the first had no such line
_MARK = b"gin-widget draft "


@dataclass(frozen=True)
class Source:
    """Where a record came from, and a digest of what it held then."""

    key: str
    content: str
    is_file: bool


@dataclass(frozen=True)
class Heading:
    label: str
    sources: tuple[Source, ...] = ()


class Draft(NamedTuple):
    path: Path
    data: bytes
    heading: Heading
    record: Record

    def remove(self) -> None:
        """Unless its writer has added to it since it was read."""
        with suppress(OSError):
            if read_bytes(self.path) == self.data:
                self.path.unlink()


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def drafts_folder() -> Path:
    return data_folder() / "drafts"


def new_token() -> str:
    return secrets.token_hex(6)


def write_draft(token: str, heading: Heading, text: str) -> Path:
    path = drafts_folder() / f"{'-'.join([*(one.key for one in heading.sources), token])}.gin"
    store(path, f"{_MARK.decode()}{to_json(heading, FORMAT_VERSION)}\n{text}")
    return path


def draft_paths(key: str = "") -> list[Path]:
    """Of one source, or all. The latest is first."""
    found = by_age(drafts_folder(), f"*{key}-*.gin" if key else "*.gin")
    return [path for path in reversed(found) if not is_set_aside(path)]


def _split(data: bytes) -> tuple[Heading, bytes]:
    if not data.startswith(_MARK):
        return Heading("Earlier work"), data
    line, _, text = data.removeprefix(_MARK).partition(b"\n")
    return from_json(line, Heading, FORMAT_VERSION), text


def read_draft(path: Path) -> Draft:
    """One that cannot be understood is set aside, and the error says so."""
    data = read_bytes(path)
    try:
        heading, text = _split(data)
        return Draft(path, data, heading, loads(text))
    except GinError:
        # The cause could name a card that the reader has not yet turned over.
        raise GinError(
            "A draft is damaged, or is from a newer gin-widget. "
            f"It is set aside as {set_aside(path).name}, in the data folder's drafts."
        ) from None


def description(path: Path) -> str:
    try:
        with naming(path), path.open("rb") as file:
            label = _split(file.readline())[0].label
            written = datetime.datetime.fromtimestamp(path.stat().st_mtime)
    except GinError:
        return "A draft that cannot be read"
    return f"{label}, {written:%Y-%m-%d %H:%M}"


def named(name: str) -> Path:
    """The name comes from a browser, so it is looked for and never made into a path."""
    for path in draft_paths():
        if path.name == name:
            return path
    raise GinError("That draft is no longer there.")


def discard(path: Path) -> None:
    with naming(path):
        path.unlink()


def keep_unreadable(path: Path) -> Path:
    """A copy of a file that is about to be written over."""
    store(copy := free_name(drafts_folder() / f"{path.stem}.damaged.gin"), read_bytes(path))
    return copy
