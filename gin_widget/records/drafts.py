"""Keeps a study's work between kernels, filed under the record that it was added to.

A study that starts empty has no such record, so it is filed under the time at which it began.
"""

import datetime
import secrets
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.records.files import home, write_atomically
from gin_widget.records.reading import load
from gin_widget.records.record import Record

_ENTERED = "entered "
_MOST_LISTED = 20


def _path(name: str) -> Path:
    return home() / "drafts" / f"{name}.gin"


def find_draft(record: Record) -> Record | None:
    """What this record became the last time that it was studied, if that differs."""
    was_studied, record.studied = record.studied, True
    if was_studied:  # by this kernel, so it is the latest
        return None
    if not record.rounds:
        record.origins = [
            f"{_ENTERED}{datetime.datetime.now():%Y-%m-%d %H.%M} {secrets.token_hex(2)}"
        ]
        return None
    record.origins = [record.fingerprint()]
    try:
        draft = load(_path(record.origins[0]))
    except (OSError, GinError):
        return None
    is_new = draft.rules == record.rules and draft.fingerprint() != record.origins[0]
    return draft if is_new else None


def keep_draft(record: Record) -> None:
    """It will be found from the record as it first came, and as it was last saved."""
    text = record.dumps()
    for name in {record.origins[0], record.origins[-1]}:
        _path(name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(name), text)


def entered_drafts() -> list[str]:
    """The latest studies that began empty."""
    names = (path.stem for path in (home() / "drafts").glob(f"{_ENTERED}*.gin"))
    return sorted(names, reverse=True)[:_MOST_LISTED]


def open_draft(name: str) -> Record:
    if name not in entered_drafts():
        raise GinError("That draft is no longer there.")
    record = load(_path(name))
    record.origins, record.studied = [name], True
    return record
