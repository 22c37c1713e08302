"""The study: an analysis board for a record."""

from gin_widget.display.pictures import picture, view_picture
from gin_widget.display.records import point_picture
from gin_widget.display.sharing.page import shared_page
from gin_widget.engine.errors import seat_number
from gin_widget.library.inputs import RecordLike
from gin_widget.live.commands.board import StudyCommand
from gin_widget.live.study.controller import StudyController
from gin_widget.live.study.exports import Renderers
from gin_widget.live.study.start import starting_point
from gin_widget.records.record import Record
from gin_widget.records.tree import Point
from gin_widget.situations.views import ViewLike
from gin_widget.widgets.base import SceneWidget, bundled

RENDERERS = Renderers(shared_page, view_picture)


class Study(SceneWidget[StudyCommand]):
    """A widget in which you step through a record, annotate it, and try other moves.

    Like any ipywidget, a study can go in a `VBox` or a `Tab`.

    Args:
        record: What to open. A record, a match or a `.gin` file opens at its first deal. A node
            opens its record at that move, and a view or its code opens at that position. With
            nothing, the study starts empty, ready for you to enter a hand from a real table.
        seat: The seat to look from, 0 or 1. The default is the seat of the node or the view, or
            else the record's `own_seat`.

    >>> study = Study(gin.Record(gin.deal(dealer=1, seed=7).play("pass")))
    >>> study.node = study.record.mainline[0]
    >>> study.node.comment = "The board shows this at once."
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _COMMANDS = StudyCommand

    def __init__(
        self,
        record: RecordLike | Point | ViewLike | None = None,
        *,
        seat: int | None = None,
    ) -> None:
        seat = None if seat is None else seat_number(seat)
        start = starting_point(record)
        super().__init__()
        self._controller = StudyController(
            start.record, self._link, RENDERERS, seat=start.seat if seat is None else seat
        )
        if start.point:
            self._controller.cursor.go_near(start.point)
        self._controller.redraw()

    @property
    def record(self) -> Record:
        """The record on show: the one that you gave, until you open another in the study."""
        return self._controller.cursor.record

    @property
    def node(self) -> Point | None:
        """The move just made on the board, or its round before the first move. You can set it."""
        return self._controller.cursor.point

    @node.setter
    def node(self, node: Point) -> None:
        with self._lock:
            self._controller.show(node)

    def close(self) -> None:
        """Close the widget. Its record stays as it is, and can still be used from Python."""
        if "_controller" in vars(self):
            self._controller.close()
        super().close()

    def _obey(self, command: StudyCommand) -> None:
        self._controller.obey(command)

    def _still_picture(self, remark: str) -> str:
        return point_picture(self.node, remark) if self.node else picture(self.record)

    def __repr__(self) -> str:
        return repr(self.record).replace("<Record", "<Study", 1)
