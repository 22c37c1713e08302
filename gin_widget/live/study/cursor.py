"""Where in a record a study is looking, and from which seat."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary, WeakValueDictionary

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.view import View
from gin_widget.live.commands.study import TabName, Way
from gin_widget.live.study.insertion import Insertion
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point


class Cursor:
    def __init__(self, record: Record, seat: int, counter: Iterator[int]) -> None:
        self.record, self.preferred_seat = record, seat
        self.both_open = False
        self.tab: TabName = "moves" if record.rounds else "enter"
        self.trying: int | None = None  # the seat that the computer answers, after "Try again"
        self.mending: Insertion | Node | None = None  # a node is the move to be corrected
        self._point: Point | None = None
        self._counter = counter
        self._numbers = WeakKeyDictionary[Point, int]()
        self._points = WeakValueDictionary[int, Point]()

    @property
    def point(self) -> Point | None:
        """The move or deal on the board. If it has been deleted, the nearest one that is left."""
        point = self._point
        if point is None or point.round not in self.record.rounds:
            return self.record.rounds[0] if self.record.rounds else None
        return next((node.parent for node in point.path if node not in node.parent.children), point)

    @property
    def here(self) -> Point:
        if (point := self.point) is None:
            raise GinError("There is no hand yet. Enter one, or open a file.")
        return point

    @property
    def seat(self) -> int:
        """The seat asked for, or the other if only that hand is known."""
        views, asked = self.here.views, self.preferred_seat
        return 1 - asked if views[1 - asked] and not views[asked] else asked

    @property
    def open_seats(self) -> tuple[int, ...]:
        """The seats whose cards are on show."""
        return (0, 1) if self.both_open else (self.seat,)

    @property
    def on_board(self) -> Point:
        """What the board shows, which is past `here` while turns are being inserted."""
        return self.mending.end if isinstance(self.mending, Insertion) else self.here

    @property
    def view(self) -> View:
        board = self.here.board
        return board.views[self.seat] or board.any_view

    @property
    def mover(self) -> View | None:
        """The view of whoever is to move, if a move is due and those cards are known."""
        views = self.point.views if self.point else ()
        return next((view for view in views if view and view.turn == view.seat), None)

    @property
    def round_number(self) -> int:
        return self.record.rounds.index(self.here.round) + 1

    def holds(self, point: object) -> bool:
        return isinstance(point, Point) and point.round.owner is self.record and point.is_in_record

    def go_to(self, point: Point) -> None:
        if not self.holds(point):
            raise GinError(f"{quoted(point)} is not a move or a round of this study's record.")
        self._point, self.mending = point, None

    def go_near(self, point: Point) -> None:
        """Goes to a point, or to the nearest that is left if it has been deleted."""
        if point.round in self.record.rounds:
            self._point, self.mending = point, None

    def step(self, way: Way) -> None:
        """Steps through the moves, and past either end of a round into the next one."""
        point = self.here
        rounds = self.record.rounds
        at = self.round_number - 1
        later = rounds[at + 1] if at + 1 < len(rounds) and not point.nesting else point
        earlier = rounds[at - 1].end if at else point
        ways: dict[Way, Point] = {
            "start": point.round,
            "back": point.parent if isinstance(point, Node) else earlier,
            "on": point.children[0] if point.children else later,
            "end": point.continuation[-1] if point.children else point,
        }
        self._point, self.mending = ways[way], None

    def number_of(self, point: Point) -> int:
        """Returns a point's lasting number, so that a late command still finds its move."""
        if point not in self._numbers:
            self._numbers[point] = next(self._counter)
            self._points[self._numbers[point]] = point
        return self._numbers[point]

    def numbered(self, number: int) -> Point:
        point = self._points.get(number)
        if point is None or not self.holds(point):
            raise GinError("That move is no longer in the record.")
        return point
