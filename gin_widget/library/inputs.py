"""Takes records in any of the forms in which a caller may have them."""

import errno
import os
import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeAlias

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.explain.wording.sentences import counted
from gin_widget.files import PathName, as_path, file_error
from gin_widget.library.saved_matches import SavedMatch
from gin_widget.records.record import Record, load, load_all

RecordLike: TypeAlias = Record | Match | Position | SavedMatch | PathName


class HasRecords(Protocol):
    """Anything that keeps records, such as an arena's result or a classroom."""

    @property
    def records(self) -> Sequence[Record]: ...


RecordsLike: TypeAlias = RecordLike | HasRecords | Iterable[RecordLike | HasRecords]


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
    records = list[Record]()
    for one in given if isinstance(given, Iterable) and is_several else [given]:
        records += _held_by(one)
    if not records:
        where = f" in {as_path(given)}" if isinstance(given, str | os.PathLike) else ""
        raise GinError(f"There are no records{where}.")
    return records


def records_of(given: RecordsLike, player: str | None) -> list[Record]:
    """Read the records. A bare word that names no folder may have been meant as the player."""
    try:
        return as_records(given)
    except FileNotFoundError:
        if player is None and isinstance(given, str) and not re.search(r"[./\\*?]", given):
            raise file_error(
                errno.ENOENT,
                "There is no such folder or file. If that is a name, give it with player=",
                as_path(given),
            ) from None
        raise


def _held_by(one: object) -> Sequence[Record]:
    if isinstance(one, str | os.PathLike):
        return load_all(one)
    held = getattr(one, "records", None)
    return [as_record(one)] if held is None else [*map(as_record, held)]
