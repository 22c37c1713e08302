"""Makes a study's scenes, whose shapes are in scenes/study.py."""

from collections.abc import Callable
from dataclasses import replace

from gin_widget.coaching.review import Decision, Findings
from gin_widget.coaching.summaries import summary_rows
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.engine.text.cards import as_written, in_symbols
from gin_widget.explain.wording.sentences import counted, signed
from gin_widget.live.scenes.board import Remarks, Scene, bare_scene
from gin_widget.live.scenes.round import empty_round, round_scene
from gin_widget.live.scenes.sheet import match_verdict
from gin_widget.live.scenes.study import (
    Graph,
    Here,
    ListedMistake,
    ListedMove,
    ReviewScene,
    ReviewSummary,
)
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.reader_name import readers_seat
from gin_widget.records.tree import Node, Point, in_reading_order, sequel

_COMMENT_IN_LIST = 120
_MISTAKES_LISTED = 20
_TASKS = {
    "offer": "take or pass",
    "draw": "take or draw",
    "discard": "discard or knock",
    "layoff": "lay off",
}


def board_scene(cursor: Cursor, remarks: Remarks) -> Scene:
    names, reader = cursor.record.names, readers_seat(cursor.record.names)
    if cursor.point is None:
        rules = cursor.record.rules
        return bare_scene(empty_round(rules), starting_at(rules), 0, names, reader, 0, remarks)
    point, near, far = cursor.here, cursor.seat, 1 - cursor.seat
    view, other = point.views[near], point.views[far]
    if view is None:
        scoreboard = point.round.scoreboard
        round_ = empty_round(scoreboard.rules, point.round.dealer ^ near)
    else:
        scoreboard = view.scoreboard
        # Expert's reasons for the far seat are drawn on its cards.
        is_open = cursor.both_open or (cursor.tab == "expert" and view.turn == far)
        round_ = round_scene(view, other.hand if other and is_open else None)
    # Negative, so that it is never taken for one of a table's own deals.
    deal = -2 * cursor.number_of(point.round) - near
    scoreboard = _scoreboard_after(point) or scoreboard
    return bare_scene(round_, scoreboard, near, names, reader, deal, remarks)


def _scoreboard_after(point: Point) -> Scoreboard | None:
    """Returns the score after a finished round, if this is its end. A told result counts."""
    following = sequel(point.round) if point is point.round.end else None
    return following[0] if following else None


def scored(line: Line, names: tuple[str, str]) -> str:
    if line.winner is None:
        return "void"
    kind = f" by {line.kind}" if line.kind else ""
    return f"{counted(line.points, 'point')} to {names[line.winner]}{kind}"


def here_scene(cursor: Cursor) -> Here:
    point = cursor.here
    return {
        "id": cursor.number_of(point),
        "round": cursor.round_number,
        "seat": cursor.seat,
        "known": (point.views[0] is not None, point.views[1] is not None),
        "prompt": _prompt(cursor),
        "isMove": isinstance(point, Node),
        "inVariation": point.nesting > 0,
        "moverKnown": cursor.mover is not None,
        "canPlayOut": bool((view := point.views[cursor.seat]) and view.turn is not None),
        "comment": point.comment,
        "expertNote": point.expert_note if isinstance(point, Node) else "",
        "mark": point.mark if isinstance(point, Node) else None,
        "highlights": str(point.highlights),
    }


def _prompt(cursor: Cursor) -> str:
    point, names = cursor.here, cursor.record.names
    round_, shown = point.round, (as_written(names[0]), as_written(names[1]))
    scoreboard, reader = _scoreboard_after(point), readers_seat(names)
    if scoreboard and (result := result_of(scoreboard)):
        return match_verdict(result, shown, reader)
    if point is round_.end and not round_.worked_out and (told := round_.result):
        doubt = " It does not fit the moves." if round_.why_not(told) else ""
        return f"The result, as entered: {scored(told, shown)}.{doubt}"
    if (public := point.board.public).turn is None:
        return "The hand is over."
    task = "draw" if public.both_passed else "knock" if public.must_knock else _TASKS[public.phase]
    return f"You are to {task}." if public.turn == reader else f"{shown[public.turn]} to {task}."


def words_on(point: Point) -> str:
    """Returns the person's comment and Expert's note, to be read together."""
    note = point.expert_note if isinstance(point, Node) else ""
    return "\n".join(filter(None, (point.comment, note and f"Expert: {in_symbols(note)}")))


def _cut_short(point: Point) -> str:
    text = words_on(point)
    return text if len(text) <= _COMMENT_IN_LIST else text[: _COMMENT_IN_LIST - 1] + "…"


def moves_tab(cursor: Cursor, comment: Callable[[Point], str] = _cut_short) -> list[ListedMove]:
    if cursor.point is None:
        return []
    seat, listed = cursor.seat, list[ListedMove]()
    starts_line, deal = True, cursor.here.round
    if deal.comment:
        listed.append(
            {
                "id": cursor.number_of(deal),
                "depth": 0,
                "seat": deal.dealer,
                "startsLine": True,
                "text": "dealt",
                "comment": comment(deal),
            }
        )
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
                    "comment": comment(node),
                }
            )
        starts_line = not isinstance(node, Node) or bool(comment(node))
    return listed


def review_tab(cursor: Cursor, review: Findings) -> ReviewScene:
    mistakes = {one.node: one for one in review.mistakes}
    summary = review_summary(cursor, review, mistakes, _MISTAKES_LISTED)
    return {**summary, "graph": graph_of(cursor, review)}


def review_summary(
    cursor: Cursor, review: Findings, mistakes: dict[Node, Decision], most: int | None = None
) -> ReviewSummary:
    def line(node: Node, one: Decision) -> ListedMistake:
        text = f"{as_written(cursor.record.names[one.seat])}, hand {one.round}: {one.move}"
        return {"id": cursor.number_of(node), "text": text, "loss": signed(-one.loss)}

    ordered = sorted(mistakes, key=lambda node: node.seat != cursor.seat)
    return {
        "players": [one.name for one in review.summaries.values()],
        "summary": summary_rows(review),
        "notes": review.notes,
        "mistakes": [line(node, mistakes[node]) for node in ordered[:most]],
    }


def graph_of(cursor: Cursor, review: Findings) -> Graph:
    moments = review.graph(cursor.round_number, cursor.seat)
    return [(one.number, round(one.points, 1), bool(one.mistake)) for one in moments]
