"""Turns that were left out of a hand, while they are entered and until they are put in."""

from collections.abc import Sequence

from gin_widget.engine.errors import GinError
from gin_widget.records.partial_position import Play
from gin_widget.records.tree import Node, Point


def is_between_turns(point: Point) -> bool:
    return not isinstance(point, Node) or point.board.public.turn != point.seat


class Insertion:
    """The record changes only when all the turns are there, so that one Undo takes them out."""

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
        """Whether the player of the next move in the record is to move again."""
        turn = self.end.board.public.turn
        return (
            bool(self.nodes) and is_between_turns(self.end) and turn == self.after.children[0].seat
        )

    def add(self, plays: Sequence[Play]) -> None:
        self._become([*self._entries, plays])

    def take_back(self) -> None:
        self._become(self._entries[:-1])

    def _become(self, entries: list[Sequence[Play]]) -> None:
        nodes = self.after.sketch(play for plays in entries for play in plays)
        if nodes and nodes[-1].board.public.phase in ("layoff", "over"):
            raise GinError("That would end the hand, and the record goes on.")
        self._entries, self.nodes = entries, nodes

    def put_in(self, drop_illegal: bool) -> Node:
        if not self.is_whole:
            raise GinError("Enter a whole turn for each player first.")
        return self.after.insert(*(node.played for node in self.nodes), drop_illegal=drop_illegal)
