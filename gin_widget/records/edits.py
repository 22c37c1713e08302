"""Changes a record wholesale but in place, so that the nodes that someone holds stay good."""

from collections.abc import Callable

from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point


def snapshot(record: Record) -> Callable[[], None]:
    """A function that puts everything back as it is now."""
    rounds = list(record.rounds)
    tags = record.tags.copy()
    points: list[Point] = [*rounds, *(node for round_ in rounds for node in round_.walk())]
    states = [vars(point) | {"children": list(point.children)} for point in points]

    def restore() -> None:
        for point, state in zip(points, states, strict=True):
            vars(point).update(state)
        record.rounds = rounds
        record.tags.data = tags
        record._changed()

    return restore


def copy_content(source: Record, target: Record) -> None:
    """Make the target equal to a source under the same rules."""
    own, target.rounds = target.rounds, []
    for at, theirs in enumerate(source.rounds):
        mine = own[at] if at < len(own) else theirs
        if (mine.deal, mine.standing) != (theirs.deal, theirs.standing):
            mine = theirs
        mine.entered = theirs.entered
        mine.on_change = target._changed
        _copy_tree(theirs, mine, keep_own_moves=False)
        target.rounds.append(mine)
    target.tags.data = source.tags.copy()
    target._changed()


def copy_notes(source: Record, target: Record) -> None:
    """Add the source's annotations and variations to the rounds that the two share."""
    for theirs, mine in zip(source.rounds, target.rounds, strict=False):
        if mine.deal == theirs.deal:
            _copy_tree(theirs, mine, keep_own_moves=True)


def _copy_tree(source: Point, target: Point, keep_own_moves: bool) -> None:
    waiting = [(target, source)]
    while waiting:
        mine, theirs = waiting.pop()
        mine._comment = theirs._comment
        mine._highlights = theirs._highlights
        if isinstance(mine, Node) and isinstance(theirs, Node):
            mine._mark = theirs._mark
            mine.revealed = theirs.revealed
            mine._board = None
        own = {child.played: child for child in mine.children}
        twins = [
            own.get(child.played) or Node(mine, child.played, child.seat)
            for child in theirs.children
        ]
        waiting += zip(twins, theirs.children, strict=True)
        mine.children = list(dict.fromkeys([*own.values(), *twins])) if keep_own_moves else twins
