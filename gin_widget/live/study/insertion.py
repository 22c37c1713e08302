"""Turns that were left out of a hand, while they are entered and until they are put in."""

from collections.abc import Sequence

from gin_widget.engine.errors import GinError
from gin_widget.records.partial_position import Play
from gin_widget.records.tree import Node, Point


def is_between_turns(point: Point) -> bool:
    return not isinstance(point, Node) or point.board.public.turn != point.seat


class Insertion:
    """Turns being entered. The record changes only at the end, so one Undo removes them."""

    def __init__(self, after: Point) -> None:
        self.after = after
        self._entries: list[Sequence[Play]] = []
        self.nodes: list[Node] = []

    @property
    def end(self) -> Point:
        """The position that has been reached, which the board shows."""
        return self.nodes[-1] if self.nodes else self.after

    @property
    def is_whole(self) -> bool:
        """Whether the turns are complete, so that the record's next move could follow them.

        An eleven-card deal begins with a discard, so turns that go before that must end with a
        draw.
        """
        was, now = self.after.board.public, self.end.board.public
        is_at_that_step = (was.phase == "discard") == (now.phase == "discard")
        return bool(self.nodes) and was.turn == now.turn and is_at_that_step

    def add(self, plays: Sequence[Play]) -> None:
        self._become([*self._entries, plays])

    def take_back(self) -> None:
        self._become(self._entries[:-1])

    def _become(self, entries: list[Sequence[Play]]) -> None:
        nodes = self.after.sketch(play for plays in entries for play in plays)
        if nodes and nodes[-1].board.public.phase in ("layoff", "over"):
            raise GinError(
                "That would end the hand, but the record has more moves after this point."
            )
        self._entries, self.nodes = entries, nodes

    def put_in(self, drop_illegal: bool) -> Node:
        if not self.is_whole:
            is_a_discard = self.after.board.public.phase == "discard"
            draw = ", and the draw before the next discard," if is_a_discard else ""
            raise GinError(f"Enter a whole turn for each player{draw} first.")
        return self.after.insert(*(node.played for node in self.nodes), drop_illegal=drop_illegal)
