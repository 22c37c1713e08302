"""A record's content as named entries, so that notes can be kept apart from the match they are on.

A name is what the entry is and where, like "comment 2: take; discard Kc". A move is named as
South saw it, so that it has one name while its round is in play and once the deal is known.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.moves import DRAW
from gin_widget.records.notation import play_text, read_result, result_text
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point, Round

Entries: TypeAlias = dict[str, str]

_BETWEEN_MOVES = "; "


def entries_of(record: Record) -> Entries:
    entries = {f"tag {name}": value for name, value in record.tags.items()}
    for number, round_ in enumerate(record.rounds, start=1):
        waiting: list[tuple[Point, tuple[str, ...]]] = [(round_, ())]
        while waiting:
            point, moves = waiting.pop()
            place = f"{number}: {_BETWEEN_MOVES.join(moves)}"
            entries |= {f"{what} {place}": value for what, value in _at(point) if value}
            waiting += ((child, (*moves, _name(child))) for child in point.children)
    return entries


def _name(node: Node) -> str:
    return play_text(node.played) if node.move == DRAW and node.seat == 0 else str(node.move)


def _at(point: Point) -> Iterator[tuple[str, str]]:
    if isinstance(point, Node):
        yield from (("move", play_text(point.played)), ("mark", point.mark or ""))
        yield "reveal", str(point.revealed or "")
    elif isinstance(point, Round) and point.told and not point.worked_out and point.result:
        yield "result", result_text(point.result)
    yield from (("comment", point.comment), ("highlights", str(point.highlights)))
    if len(point.children) > 1:
        yield "order", _BETWEEN_MOVES.join(map(_name, point.children))


def with_edits(stored: Mapping[str, str], before: Entries, after: Entries) -> Entries:
    """What is stored, with one editor's changes. Another's comment on the same move is kept too."""
    merged = dict(stored)
    for name in {**before, **after}:
        old, new, theirs = (entries.get(name, "") for entries in (before, after, stored))
        if old == new:
            continue
        if name.startswith("comment ") and theirs not in (old, new):
            above, found, below = f"\n{theirs}\n".rpartition(f"\n{old}\n")
            parts = (above[1:], new, below[:-1]) if found and old else (theirs, new)
            new = "\n".join(filter(None, parts))
        merged[name] = new
    return {name: value for name, value in merged.items() if value}


def apply_entries(entries: Mapping[str, str], record: Record) -> None:
    """Those of rounds that the record does not reach are passed over."""
    placed = []
    with record.one_change():
        for name, value in entries.items():
            what, _, place = name.partition(" ")
            number, _, path = place.partition(": ")
            if what == "tag":
                with suppress(GinError):
                    record.tags[place] = value
            elif number.isdecimal() and 0 < int(number) <= len(record.rounds):
                moves = path.split(_BETWEEN_MOVES) if path else []
                placed.append((what, record.rounds[int(number) - 1], moves, value))
        # A move waits for the one before it, the rest for the moves, and a result for their order.
        placed.sort(key=lambda entry: (entry[0] != "move", entry[0] == "result", len(entry[2])))
        for entry in placed:
            with suppress(GinError):
                _apply(*entry)


def _apply(what: str, round_: Round, moves: list[str], value: str) -> None:
    point, unreached = _nearest(round_, moves)
    if what == "move" and len(unreached) == 1:
        point.play(value)
    elif what == "comment":
        # A line tried while the stock was unknown may prove impossible. Its comment is still kept.
        text = f"After {', '.join(unreached)}: {value}" if unreached else value
        if text not in point.comment:
            point.comment = "\n".join(filter(None, (point.comment, text)))
    elif unreached:
        return
    elif what == "highlights":
        point.highlights = value
    elif what == "order":
        _put_in_order(point, value.split(_BETWEEN_MOVES))
    elif what == "result":
        round_.enter_result(read_result(value))
    elif what == "mark" and isinstance(point, Node):
        point.mark = value
    elif what == "reveal" and isinstance(point, Node):
        point.reveal(value)


def _nearest(point: Point, moves: list[str]) -> tuple[Point, list[str]]:
    """The last point on the way that the record has, and the moves beyond it."""
    for at, name in enumerate(moves):
        if (child := next((one for one in point.children if _name(one) == name), None)) is None:
            return point, moves[at:]
        point = child
    return point, []


def _put_in_order(point: Point, names: list[str]) -> None:
    """A move that has been played since stays first, and anyone else's variations go last."""
    places = {name: at for at, name in enumerate(names)}
    for first in point.children[:1]:
        places.setdefault(_name(first), -1)
    point.children.sort(key=lambda child: places.get(_name(child), len(names)))
    point.round.changed()
