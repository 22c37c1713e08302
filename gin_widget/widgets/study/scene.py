"""A study as the browser is told it. js/src/study/scene.ts has the same shapes."""

from dataclasses import replace
from typing import Any

from gin_widget.coaching.review import Decision, Findings
from gin_widget.display.records import summary_rows
from gin_widget.engine.view import View
from gin_widget.explain.analysis import analyse
from gin_widget.explain.sentences import signed
from gin_widget.records.notation import result_text
from gin_widget.records.tree import Node, Point, in_reading_order
from gin_widget.widgets.scenes.board import Remarks, bare_scene
from gin_widget.widgets.scenes.callouts import as_written
from gin_widget.widgets.scenes.round import empty_round_scene, round_scene
from gin_widget.widgets.study.cursor import Cursor

_COMMENT_IN_LIST = 120
_MISTAKES_LISTED = 20
_TASKS = {
    "offer": "take or pass",
    "draw": "take or draw",
    "discard": "discard or knock",
    "layoff": "lay off",
}


def board_scene(cursor: Cursor, remarks: Remarks) -> dict[str, Any]:
    record = cursor.record
    if cursor.point is None:
        return bare_scene(empty_round_scene(record.rules), record.rules, record.names, 0, remarks)
    view = cursor.view
    other = cursor.here.board.views[1 - view.seat]
    round_ = round_scene(view, other.hand if other and cursor.both_open else None)
    near, far = view.seat, 1 - view.seat
    # Negative, so that it is never taken for one of a table's own deals.
    deal = -2 * cursor.number_of(cursor.here.round) - view.seat
    names = record.names[near], record.names[far]
    return bare_scene(round_, record.rules, names, deal, remarks) | {
        "carried": (view.score[near], view.score[far])
    }


def outline(cursor: Cursor) -> dict[str, Any]:
    """What every tab shows."""
    record, point = cursor.record, cursor.point
    shared = {"players": record.names, "rounds": len(record.rounds), "bothOpen": cursor.both_open}
    if point is None:
        return shared | {"here": None}
    return shared | {
        "here": {
            "id": cursor.number_of(point),
            "round": cursor.round_number,
            "seat": cursor.view.seat,
            "known": [view is not None for view in point.board.views],
            "prompt": _prompt(cursor),
            "isMove": isinstance(point, Node),
            "inVariation": point.nesting > 0,
            "moverKnown": point.board.mover is not None,
            "comment": point.comment,
            "mark": point.mark if isinstance(point, Node) else None,
            "highlights": str(point.highlights),
        }
    }


def _prompt(cursor: Cursor) -> str:
    point, names = cursor.here, cursor.record.names
    public = point.board.public
    round_ = point.round
    if point is round_.end and not round_.worked_out and (told := round_.result):
        doubt = " It does not fit the moves." if round_.why_not(told) else ""
        return f"The result, as entered: {result_text(told)}.{doubt}"
    if public.turn is None:
        return "The hand is over."
    task = "draw" if public.both_passed else _TASKS[public.phase]
    name = names[public.turn]
    return f"You are to {task}." if name == "You" else f"{as_written(name)} to {task}."


def moves_tab(cursor: Cursor) -> list[dict[str, Any]]:
    if cursor.point is None:
        return []
    seat, listed = cursor.view.seat, []
    starts_line = True
    for depth, node in in_reading_order(cursor.here.round):
        if isinstance(node, Node):
            drawn = node.played.drawn if node.seat == seat or cursor.both_open else None
            text = f"draw {drawn}" if drawn else str(replace(node.move, melds=None))
            listed.append(
                {
                    "id": cursor.number_of(node),
                    "depth": depth,
                    "seat": node.seat,
                    "startsLine": starts_line
                    or not isinstance(node.parent, Node)
                    or node.parent.seat != node.seat,
                    "text": text + (f" {node.mark}" if node.mark else ""),
                    "comment": _cut(node.comment),
                }
            )
        starts_line = not isinstance(node, Node) or bool(node.comment)
    return listed


def _cut(comment: str) -> str:
    return comment if len(comment) <= _COMMENT_IN_LIST else comment[: _COMMENT_IN_LIST - 1] + "…"


def expert_tab(point: Point | None) -> dict[str, Any]:
    view: View | None = point.board.mover if point else None
    if point is None or view is None:
        return {
            "reason": "Expert needs a move to be due, by a player whose cards are known.",
            "candidates": [],
        }
    analysis = analyse(view)
    played = point.children[0].move if point.children else None
    candidates = [
        {"move": str(one.move), "value": signed(one.value), "played": one.move == played}
        for one in analysis.candidates
    ]
    return {"reason": " ".join([analysis.reason, *analysis.notes]), "candidates": candidates}


def review_tab(cursor: Cursor, review: Findings) -> dict[str, Any]:
    def mistake(one: Decision) -> dict[str, Any]:
        text = f"{as_written(cursor.record.names[one.seat])}, round {one.round}: {one.move}"
        return {"id": cursor.number_of(one.node), "text": text, "loss": signed(-one.loss)}

    seat = cursor.view.seat
    ordered = sorted(review.mistakes, key=lambda one: one.seat != seat)
    return {
        "players": [one.name for one in review.summaries.values()],
        "summary": summary_rows(review),
        "notes": review.notes,
        "graph": [
            (one.number, round(one.points, 1), bool(one.mistake))
            for one in review.graph(cursor.round_number, seat)
        ],
        "mistakes": [mistake(one) for one in ordered[:_MISTAKES_LISTED]],
    }
