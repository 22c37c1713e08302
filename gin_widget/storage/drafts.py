"""Drafts: work on a record that is not yet in a file.

A draft is a .gin file with one line on top, which says what the work was begun from. Each has one
writer. Its key starts with the keys of its sources, so that a record's drafts are found by name.
"""

import hashlib
import json
from dataclasses import dataclass
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.store import Store

_VERSION = 2
_MARK = "gin-widget draft "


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
    is_studied: bool = True  # False if its edits were made from Python, with no study open


class Draft(NamedTuple):
    heading: Heading
    text: str


class _DraftFormat:
    suffix = ".gin"

    def read(self, data: bytes) -> Draft:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            raise GinError("It is damaged.") from None
        if not text.startswith(_MARK):  # the first release wrote no such line
            return Draft(Heading("Earlier work"), text)
        line, _, text = text.removeprefix(_MARK).partition("\n")
        return Draft(from_json(line, Heading, _VERSION), text)

    def write(self, draft: Draft) -> bytes:
        return f"{_MARK}{to_json(draft.heading, _VERSION)}\n{draft.text}".encode()


DRAFTS = Store(Draft, "drafts", _DraftFormat())


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def draft_key(heading: Heading, token: str) -> str:
    return "-".join([*dict.fromkeys(one.key for one in heading.sources), token])


def drafts_of(sources: list[Source]) -> list[str]:
    """The keys of the drafts that were begun from the same places, the latest first."""
    places = [f"{source.key}-" for source in sources]
    keys = DRAFTS.keys("*-*") if places else []
    return [key for key in reversed(keys) if any(place in key for place in places)]
