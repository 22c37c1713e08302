"""Keeps a study's annotations between kernels, filed under the record that they were added to."""

from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.records.files import home, write_atomically
from gin_widget.records.reading import load
from gin_widget.records.record import Record


def _path(fingerprint: str) -> Path:
    return home() / "drafts" / f"{fingerprint}.gin"


def find_draft(record: Record) -> Record | None:
    """What this record became the last time that it was studied, if that differs."""
    if record.origins:  # it has been studied or saved by this kernel, so it is the latest
        return None
    record.origins.append(record.fingerprint())
    try:
        draft = load(_path(record.origins[0]))
    except (OSError, GinError):
        return None
    return (
        draft if draft.rules == record.rules and draft.fingerprint() != record.origins[0] else None
    )


def keep_draft(record: Record) -> None:
    """It will be found from the record as it first came, and as it was last saved."""
    text = record.dumps()
    for fingerprint in {record.origins[0], record.origins[-1]}:
        _path(fingerprint).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(fingerprint), text)
