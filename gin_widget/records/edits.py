"""Changes a record wholesale but in place, so that the nodes that someone holds stay good."""

from gin_widget.engine.errors import GinError
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point, Round


def copy_content(source: Record, target: Record) -> None:
    """Within an edit, make the target equal to a source under the same rules."""
    own, rounds = iter(target.rounds), []
    for theirs in source.rounds:
        mine = next(own, None) or Round(theirs.deal, theirs.scoreboard)
        mine.owner = target
        for name in ("deal", "scoreboard", "told", "follows", "due_to_deal"):
            mine.change(name, getattr(theirs, name))
        _copy_tree(theirs, mine)
        rounds.append(mine)
    target.set_rounds(rounds)
    target.title = source.title
    target.tags.become(source.tags.copy())


def append_rounds(source: Record, target: Record) -> None:
    """They go on from the target's score, if its last round has left one to go on from."""
    if source.rules != target.rules:
        raise GinError("That hand was played under other rules. Paste it into an empty study.")
    with target.history.edit("the pasted hand"):
        for theirs in source.rounds:
            following = target.next_start if target.rounds else None
            mine = target.add_round(theirs.deal, following[0] if following else theirs.scoreboard)
            mine.change("told", theirs.told)
            _copy_tree(theirs, mine)


def _copy_tree(source: Point, target: Point) -> None:
    waiting = [(target, source)]
    while waiting:
        mine, theirs = waiting.pop()
        mine.comment, mine.highlights = theirs.comment, theirs.highlights
        if isinstance(mine, Node) and isinstance(theirs, Node):
            mine.mark = theirs.mark
            mine.change("revealed", theirs.revealed)
        own = {(child.played, child.seat): child for child in mine.children}
        twins = [
            own.get((one.played, one.seat)) or Node(mine, one.played, one.seat)
            for one in theirs.children
        ]
        mine.change("children", twins)
        waiting += zip(twins, theirs.children, strict=True)
