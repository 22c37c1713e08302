"""The study: an analysis board for a record."""

import os
from typing import Any

from gin_widget.display.pictures import picture
from gin_widget.display.records import point_picture
from gin_widget.engine.errors import GinError, quoted, seat_number
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.records.record import Record, load
from gin_widget.records.tree import Point
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.study.controller import TIMELESS, StudyController


class Study(SceneWidget):
    """Step through a record or a .gin file, annotate it and try other moves.

    With no record it starts empty, ready for a hand from a real table.

    >>> study = Study(gin.Record(gin.deal(dealer=1, seed=7).play("pass")))
    >>> study.node = study.record.mainline[0]
    >>> study.node.comment = "The board shows this at once."
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _TIMELESS = TIMELESS

    def __init__(
        self,
        record: Record | Match | Position | str | os.PathLike[str] | None = None,
        *,
        seat: int | None = None,
    ) -> None:
        seat = None if seat is None else seat_number(seat)
        if isinstance(record, str | os.PathLike):
            record = load(record)
        elif isinstance(record, Match | Position | None):
            record = Record(record)
        elif not isinstance(record, Record):
            raise GinError(f"A study is of a record, like table.record, not {quoted(record)}.")
        super().__init__({})
        self._controller = StudyController(record, self._link, seat=seat)
        self._controller.redraw()

    @property
    def record(self) -> Record:
        """The one given, until another is opened from the widget."""
        return self._controller.cursor.record

    @property
    def node(self) -> Point | None:
        """The move just made on the board; its round before the first move. It can be set."""
        return self._controller.cursor.point

    @node.setter
    def node(self, node: Point) -> None:
        with self._lock:
            self._controller.cursor.go_to(node)
            self._controller.redraw()

    def close(self) -> None:
        if "_controller" in vars(self):
            self._controller.close()
        super().close()

    def _obey(self, command: dict[str, Any]) -> None:
        self._controller.obey(command)

    def _still_picture(self, remark: str) -> str:
        return point_picture(self.node, remark) if self.node else picture(self.record)

    def __repr__(self) -> str:
        return repr(self.record).replace("<Record", "<Study", 1)
