"""A hand as it is listed: a turn to a line, with its variations, its notes and its graph."""

from collections.abc import Container, Iterator
from itertools import groupby, pairwise

from gin_widget.coaching.review import BETTER, Decision, Findings
from gin_widget.engine.cards.card import spell
from gin_widget.engine.scoring.scoreboard import Line
from gin_widget.engine.text.cards import as_written, without_isolates
from gin_widget.explain.wording.sentences import counted, signed
from gin_widget.live.scenes.study import Graph, HandScene, ListedMove, Turn
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.notes import author_of, notes_on, would_have_come
from gin_widget.records.reader_name import READER
from gin_widget.records.tree import Node, Point

_MARKS = {"mistake": "?", "blunder": "??"}
_VERBS = {
    "pass": ("pass", "passes"),
    "take": ("take", "takes"),
    "draw": ("draw", "draws"),
    "discard": ("throw", "throws"),
    "knock": ("knock, throwing", "knocks, throwing"),
    "gin": ("go gin, throwing", "goes gin, throwing"),
    "big gin": ("make Big Gin", "makes Big Gin"),
    "layoff": ("lay off", "lays off"),
    "done": ("lay off no more", "lays off no more"),
    "no layoff": ("lay off nothing", "lays off nothing"),
}


def scored(line: Line, names: tuple[str, str]) -> str:
    if line.winner is None:
        return "void"
    kind = f" by {line.kind.replace('big gin', 'Big Gin')}" if line.kind else ""
    winner = "you" if without_isolates(names[line.winner]) == READER else names[line.winner]
    return f"{counted(line.points, 'point')} to {winner}{kind}"


def deed(node: Node, name: str, open_seats: Container[int]) -> str:
    """Return what a player does in a move, like "draws 4s". Only an open seat's draw is named."""
    kind, cards = str(node.move.kind), node.move.cards
    if kind == "take":
        cards = node.parent.board.public.pile[-1:]
    elif kind == "draw" and node.played.drawn and node.seat in open_seats:
        cards = (node.played.drawn,)
        if would_have_come(node):
            return f"would draw {node.played.drawn}"
    elif kind == "knock" and (shown := node.board.public.shown) and not shown.deadwood:
        kind = "gin"
    elif kind == "done" and not node.board.public.layoffs:
        kind = "no layoff"
    return f"{_VERBS[kind][name != READER]} {spell(cards)}".strip()


def _turns_before(node: Node) -> int:
    return sum(one.seat != other.seat for one, other in pairwise(node.path))


def turn_number(node: Node) -> int:
    """Return the number of a move's turn. Each number is a turn for both players."""
    return _turns_before(node) // 2 + 1


def turns_from(first: Node, depth: int = 0) -> Iterator[tuple[int, bool, list[Node]]]:
    """Yield each turn of a line, followed by its variations.

    A turn is its depth, whether it opens a variation, and its moves.
    """
    for _, group in groupby([first, *first.continuation], key=lambda node: node.seat):
        moves = list(group)
        yield depth, depth > 0 and moves[0] is first, moves
        for node in moves:
            for other in node.variations if node is node.parent.children[0] else ():
                yield from turns_from(other, depth + 1)


def hand_scene(cursor: Cursor, review: Findings | None) -> HandScene:
    round_, names, author = cursor.here.round, cursor.record.names, author_of(cursor.record)
    mistakes = {
        one.node: one
        for one in (review.mistakes if review else ())
        if one.seat in cursor.open_seats
    }

    def listed(point: Point, text: str, mistake: Decision | None = None) -> ListedMove:
        mark, remark = None, ""
        if isinstance(point, Node):
            mark = point.mark or (_MARKS[mistake.grade] if mistake else None)
            remark = "better" if point.expert_note == BETTER else ""
        return {
            "id": cursor.number_of(point),
            "text": text,
            "mark": mark,
            "remark": signed(-mistake.loss) if mistake else remark,
            "notes": notes_on(point, author, mistake),
        }

    turns: list[Turn] = [
        {
            "number": turn_number(moves[0]),
            "depth": depth,
            "seat": moves[0].seat,
            "branches": branches,
            "invented": moves[0].is_invented,
            "moves": [
                listed(node, deed(node, names[node.seat], cursor.open_seats), mistakes.get(node))
                for node in moves
            ],
        }
        for first in round_.children[:1]
        for depth, branches, moves in turns_from(first)
    ]
    shown = (as_written(names[0]), as_written(names[1]))
    result = scored(round_.result, shown) if round_.result else ""
    return {
        "deal": listed(round_, "deal" if names[round_.dealer] == READER else "deals"),
        "dealer": round_.dealer,
        "turns": turns,
        "result": result[:1].upper() + result[1:],
        "graph": _graph(cursor, review) if review and cursor.seat in review.seats else [],
    }


def _graph(cursor: Cursor, review: Findings) -> Graph:
    moments = review.graph(cursor.round_number, cursor.seat)
    return [
        (one.number, round(one.points, 1), _MARKS[one.mistake.grade] if one.mistake else None)
        for one in moments
    ]
