"""A record's content as named entries, so that notes can be kept apart from the match they are on.

A name is what the entry is and where, like "comment 2: take; discard Kc". A move is named as
South saw it. North's notes on a round in play therefore have "draw ??" where South drew, and are
renamed once the deal is known.
"""

import json
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import DRAW
from gin_widget.records.content import Content, Editable
from gin_widget.records.exchanges import Exchange, briefing_of
from gin_widget.records.notation import play_text, read_result, result_text
from gin_widget.records.partial_position import Play
from gin_widget.records.tree import Node, Point, SheetEntry

Entries: TypeAlias = dict[str, str]

_BETWEEN_MOVES = "; "


def entries_of(record: Content, played: Container[Node] = ()) -> Entries:
    """Return a record's content as entries. For a match, `played` is the moves made in it."""
    entries = {f"tag {name}": value for name, value in record.tags.items()}
    for number, round_ in enumerate(record.rounds, start=1):
        waiting: list[tuple[Point, tuple[str, ...]]] = [(round_, ())]
        if briefing := briefing_of(round_.exchanges):
            entries[f"briefing {number}: "] = briefing
        while waiting:
            point, moves = waiting.pop()
            place = f"{number}: {_BETWEEN_MOVES.join(moves)}"
            entries |= {f"{what} {place}": value for what, value in _at(point, played) if value}
            if point.asked:
                asked = [one._replace(prompt=one.prompt[len(briefing) :]) for one in point.asked]
                entries[f"exchanges {place}"] = json.dumps(asked)
            waiting += ((child, (*moves, _name(child))) for child in point.children)
    return entries


def exchange_entries(record: Content) -> Entries:
    """Return only the entries that hold a text bot's prompts and replies."""
    entries = entries_of(record).items()
    return {name: text for name, text in entries if name.startswith(("briefing ", "exchanges "))}


def _name(node: Node) -> str:
    return play_text(node.played) if node.move == DRAW and node.seat == 0 else str(node.move)


def _names(node: Node) -> tuple[str, ...]:
    """Its name, and the one that it had if North made a note before South's draw was known."""
    return (_name(node), play_text(Play(DRAW))) if node.move == DRAW else (_name(node),)


def _at(point: Point, played: Container[Node]) -> Iterator[tuple[str, str]]:
    if isinstance(point, Node):
        yield from (("move", play_text(point.played)), ("mark", point.mark or ""))
        yield from (("reveal", str(point.revealed or "")), ("expert", point.expert_note))
    elif isinstance(point, SheetEntry) and point.told and not point.worked_out and point.result:
        yield "result", result_text(point.result)
    yield from (("comment", point.comment), ("highlights", str(point.highlights)))
    if len(point.children) > 1:
        yield "order", _BETWEEN_MOVES.join(map(_name, point.children))
    if any(child in played for child in point.children[1:]):
        yield "promotion", "yes"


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


def apply_entries(entries: Mapping[str, str], record: Editable) -> dict[str, str]:
    """Put the notes on a record of a match as it was played, which may lack the later rounds.

    A line that was tried while the stock was unknown may prove impossible. Its comments then go
    to the last move that it shares with the match. Returns the new name of each entry that has one.
    """
    played, moved = {node for one in record.rounds for node in one.mainline}, {}
    places = {name: place for name in entries if (place := _place(name, record))}
    with record.history.edit("the earlier notes"):
        for name in (name for name in entries if name.startswith("tag ")):
            with suppress(GinError):
                record.tags[name.removeprefix("tag ")] = entries[name]
        for name, place in sorted(places.items(), key=lambda pair: pair[1].precedence):
            point, unreached = _nearest(place.round, place.moves)
            if place.what == "comment" and unreached:
                text = f"After {', '.join(unreached)}: {entries[name]}"
                point.comment = "\n".join(filter(None, (point.comment, text)))
            elif place.what == "order" and not unreached:
                is_promoted = place.named("promotion") in entries
                _put_in_order(point, entries[name], () if is_promoted else played)
            elif place.what == "exchanges" and not unreached:
                briefing = entries.get(f"briefing {place.number}: ", "")
                with suppress(ValueError, TypeError):
                    asked = (Exchange(*row) for row in json.loads(entries[name]))
                    whole = tuple(one._replace(prompt=briefing + one.prompt) for one in asked)
                    point.change("asked", whole)
            elif len(unreached) == (place.what == "move"):
                with suppress(GinError):
                    _apply(place.what, point, entries[name])
    for name, place in places.items():
        point, unreached = _nearest(place.round, place.moves)
        new_name = place._replace(moves=[*map(_name, point.path)]).named(place.what)
        if new_name != name and (place.what == "comment" or not unreached):
            moved[name] = new_name
    return moved


class _Place(NamedTuple):
    what: str
    number: int
    round: SheetEntry
    moves: list[str]

    @property
    def precedence(self) -> tuple[bool, bool, int]:
        """The order in which entries are applied: moves from the first on, then notes, then
        results.
        """
        return self.what != "move", self.what == "result", len(self.moves)

    def named(self, what: str) -> str:
        return f"{what} {self.number}: {_BETWEEN_MOVES.join(self.moves)}"


def _place(name: str, record: Content) -> _Place | None:
    found = re.fullmatch(r"(\w+) ([1-9][0-9]{0,8}): (.*)", name)
    if not found or (number := int(found[2])) > len(record.rounds):
        return None
    moves = found[3].split(_BETWEEN_MOVES) if found[3] else []
    return _Place(found[1], number, record.rounds[number - 1], moves)


def _apply(what: str, point: Point, value: str) -> None:
    match what, point:
        case "move", _:
            point.play(value)
        case "comment", _ if value not in point.comment:
            point.comment = "\n".join(filter(None, (point.comment, value)))
        case "highlights", _:
            point.highlights = value
        case "result", SheetEntry():
            point.enter_result(read_result(value))
        case "mark", Node():
            point.mark = value
        case "expert", Node():
            point.expert_note = value
        case "reveal", Node():
            point.reveal(value)


def _nearest(point: Point, moves: list[str]) -> tuple[Point, list[str]]:
    """The last point on the way that the record has, and the moves beyond it."""
    for at, name in enumerate(moves):
        if (child := next((one for one in point.children if name in _names(one)), None)) is None:
            return point, moves[at:]
        point = child
    return point, []


def _put_in_order(point: Point, order: str, first: Container[Node]) -> None:
    """Order a point's moves as stored. Variations that the order does not name go last."""
    places = {name: at for at, name in enumerate(order.split(_BETWEEN_MOVES))}
    ordered = sorted(
        point.children,
        key=lambda child: (child not in first, places.get(_name(child), len(places))),
    )
    point.change("children", ordered)
