"""Finds the drafts of the first release: bare .gin files, named by a hash of the text studied."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.record import Record
from gin_widget.records.tree import Round


def first_name(record: Record, rounds: Sequence[Round] | None = None) -> str:
    """Its text is what the writer gives for version 1. The samples in tests/formats hold it so."""
    undated = {name: value for name, value in record.tags.items() if name != "Date"}
    text = write_record(undated, record.rules, record.rounds if rounds is None else rounds)
    return f"{hashlib.sha256(text.encode()).hexdigest()[:24]}.gin"


def was_saved(draft: Record, path: Path) -> bool:
    """Saving filed a draft under its own content too."""
    return path.with_name(first_name(draft)).exists()
