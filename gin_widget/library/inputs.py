"""Takes records in any of the forms in which a caller may have them."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.explain.wording.sentences import counted
from gin_widget.files import PathName, as_path
from gin_widget.library.saved_matches import SavedMatch
from gin_widget.records.record import Record, load, load_all

RecordLike: TypeAlias = Record | Match | Position | SavedMatch | PathName
RecordsLike: TypeAlias = RecordLike | Iterable[RecordLike]


def as_record(given: object) -> Record:
    """A record itself, or that of a match, a position, a saved match or a file."""
    match given:
        case Record():
            return given
        case SavedMatch():
            return given.record
        case Match() | Position():
            return Record(given)
        case str() | os.PathLike() if os.path.isdir(given):  # noqa: PTH112 (Path's own can raise)
            if len(records := load_all(given)) != 1:
                raise GinError(f"That folder has {counted(len(records), 'record')}. Name one file.")
            return records[0]
        case str() | os.PathLike():
            return load(given)
    advice = " Pick one of them, as with [0]." if isinstance(given, list | tuple) else ""
    raise GinError(
        f"Give a record, like table.record, or a file's name, not {quoted(given)}.{advice}"
    )


def as_records(given: object) -> list[Record]:
    """One record or several. A file, a zip, a folder or a pattern stands for all that it holds."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    records = []
    for one in given if isinstance(given, Iterable) and is_several else [given]:
        records += load_all(one) if isinstance(one, str | os.PathLike) else [as_record(one)]
    if not records:
        where = f" in {as_path(given)}" if isinstance(given, str | os.PathLike) else ""
        raise GinError(f"There are no records{where}.")
    return records
