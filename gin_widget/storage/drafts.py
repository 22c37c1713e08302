"""Keeps a study's work between kernels, filed under the record that it was added to.

A study that starts empty has no such record, so it is filed under the time at which it began.
"""

import datetime
import secrets
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.records.formats.gin.lexer import load
from gin_widget.records.record import Record, fingerprint
from gin_widget.storage.data_folder import data_folder, store

_ENTERED = "entered "
_MOST_LISTED = 20


def _path(name: str) -> Path:
    return data_folder() / "drafts" / f"{name}.gin"


def find_draft(record: Record) -> Record | None:
    """What this record became the last time that it was studied, if that differs."""
    if record._draft_names:  # studied in this kernel, so it is the latest
        return None
    if not record.rounds:
        now = datetime.datetime.now()
        record._draft_names = [f"{_ENTERED}{now:%Y-%m-%d %H.%M} {secrets.token_hex(2)}"]
        return None
    name = fingerprint(record)
    record._draft_names = [name]
    try:
        draft = load(_path(name))
    except (OSError, GinError):
        return None
    return draft if draft.rules == record.rules and fingerprint(draft) != name else None


def keep_draft(record: Record) -> None:
    """It will be found from the record as it first came, and as it was last saved."""
    text = record.dumps()
    for name in {record._draft_names[0], record._draft_names[-1]}:
        _path(name).parent.mkdir(parents=True, exist_ok=True)
        store(_path(name), text)


def entered_drafts() -> list[str]:
    """The latest studies that began empty."""
    names = (path.stem for path in (data_folder() / "drafts").glob(f"{_ENTERED}*.gin"))
    return sorted(names, reverse=True)[:_MOST_LISTED]


def open_draft(name: str) -> Record:
    if name not in entered_drafts():
        raise GinError("That draft is no longer there.")
    record = load(_path(name))
    record._draft_names = [name]
    return record
