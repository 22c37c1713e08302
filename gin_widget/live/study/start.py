"""Where a study opens, given a record, one of its moves, a view or a code."""

import os
from typing import NamedTuple

from gin_widget.coaching.review import Decision
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.view import View
from gin_widget.explain.deal_from import deal_from
from gin_widget.library.inputs import as_record
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point
from gin_widget.situations.code_reader import is_code
from gin_widget.situations.views import as_view, is_real


class Start(NamedTuple):
    record: Record
    point: Point | None = None
    seat: int | None = None


def starting_point(given: object) -> Start:
    match given:
        case None:
            return Start(Record())
        case Decision():
            return starting_point(given.node)
        case Point():
            if not (isinstance(record := given.round.owner, Record) and given.is_in_record):
                raise GinError(f"{given!r} is no longer in its record.")
            return Start(record, given, given.seat if isinstance(given, Node) else None)
        case str() if is_code(given) and not _is_a_file(given):
            return starting_point(as_view(given))
        case View():
            view = given if is_real(given) else deal_from(given, seed=0).view(given.seat)
            record = Record(view)
            return Start(record, record.rounds[0].end, view.seat)
    return Start(as_record(given))


def _is_a_file(text: str) -> bool:
    """Whether text names a file. A name like "gin1.gin" starts as a code does."""
    return text.lower().endswith((".gin", ".zip")) or os.path.exists(text)  # noqa: PTH110 (Path's own can raise)
