"""Changes a record wholesale but in place, so that the nodes that someone holds stay good."""

from collections.abc import Callable

from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point


def snapshot(record: Record) -> Callable[[], None]:
    """A function that puts everything back as it is now."""
    rounds, tags = list(record.rounds), record.tags.copy()
    points = [point.remembered() for round_ in rounds for point in (round_, *round_.walk())]

    def restore() -> None:
        for put_back in points:
            put_back()
        record.rounds, record.tags.data = list(rounds), dict(tags)
        record.changed()

    return restore


def copy_content(source: Record, target: Record) -> None:
    """Make the target equal to a source under the same rules."""
    with target.one_change():
        own, target.rounds = target.rounds, []
        for at, theirs in enumerate(source.rounds):
            if at < len(own) and (own[at].deal, own[at].standing) == (theirs.deal, theirs.standing):
                target.rounds.append(own[at])
            else:
                target.add_round(theirs.deal, theirs.standing)
            target.rounds[at].told = theirs.told
            _copy_tree(theirs, target.rounds[at])
        target.tags.data = source.tags.copy()
        target.changed()


def _copy_tree(source: Point, target: Point) -> None:
    waiting = [(target, source)]
    while waiting:
        mine, theirs = waiting.pop()
        mine.comment, mine.highlights = theirs.comment, theirs.highlights
        if isinstance(mine, Node) and isinstance(theirs, Node):
            mine.mark = theirs.mark
            mine.restore_reveal(theirs.revealed)
        own = {child.played: child for child in mine.children}
        mine.children = [
            own.get(child.played) or Node(mine, child.played, child.seat)
            for child in theirs.children
        ]
        waiting += zip(mine.children, theirs.children, strict=True)
