"""A study as the browser is told it. js/src/study/scene.ts has the same shapes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gin_widget.coaching.review import Decision, Findings
from gin_widget.display.records import summary_rows
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import highest_knock_limit
from gin_widget.engine.scoring.match_score import MatchResult, result_of
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.engine.text.cards import as_written
from gin_widget.explain.wording.sentences import counted, signed
from gin_widget.live.scenes.board import Remarks, bare_scene
from gin_widget.live.scenes.round import round_scene
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.tree import Node, Point, in_reading_order, sequel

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
        start = starting_at(record.rules)
        return bare_scene(round_scene(_empty_felt(start)), start, 0, record.names, 0, remarks)
    point, near, far = cursor.here, cursor.seat, 1 - cursor.seat
    view = point.views[near] or _empty_felt(point.round.scoreboard, point.round.dealer, near)
    other = point.views[far]
    # Expert's reasons for the far seat are drawn on its cards.
    is_open = cursor.both_open or (cursor.tab == "expert" and view.turn == far)
    round_ = round_scene(view, other.hand if other and is_open else None)
    # Negative, so that it is never taken for one of a table's own deals.
    deal = -2 * cursor.number_of(point.round) - near
    names = record.names[near], record.names[far]
    scoreboard = _scoreboard_after(point) or view.scoreboard
    return bare_scene(round_, scoreboard, near, names, deal, remarks)


def _empty_felt(scoreboard: Scoreboard, dealer: int = 0, seat: int = 0) -> View:
    """What is drawn for an empty study, and for a score pad's line."""
    rules = scoreboard.rules
    public = RoundState(rules, dealer, highest_knock_limit(rules), None, (), "over")
    return View(seat, Hand(), public, scoreboard)


def _scoreboard_after(point: Point) -> Scoreboard | None:
    """At the end of a finished round, even one whose result was only told."""
    following = sequel(point.round) if point is point.round.end else None
    return following[0] if following else None


def match_verdict(result: MatchResult, names: tuple[str, str]) -> str:
    if result.winner is None:
        return f"The match is shared, at {result.totals[0]} each."
    name = names[result.winner]
    wins = "You win" if name == "You" else f"{name} wins"
    return f"{wins} the match, {max(result.totals)} to {min(result.totals)}."


def scored(line: Line, names: tuple[str, str]) -> str:
    if line.winner is None:
        return "void"
    kind = f" by {line.kind}" if line.kind else ""
    return f"{counted(line.points, 'point')} to {names[line.winner]}{kind}"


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
            "seat": cursor.seat,
            "known": [view is not None for view in point.views],
            "prompt": _prompt(cursor),
            "isMove": isinstance(point, Node),
            "inVariation": point.nesting > 0,
            "moverKnown": cursor.mover is not None,
            "comment": point.comment,
            "expertNote": point.expert_note if isinstance(point, Node) else "",
            "mark": point.mark if isinstance(point, Node) else None,
            "highlights": str(point.highlights),
        }
    }


def _prompt(cursor: Cursor) -> str:
    point, names = cursor.here, cursor.record.names
    round_, shown = point.round, (as_written(names[0]), as_written(names[1]))
    scoreboard = _scoreboard_after(point)
    if scoreboard and (result := result_of(scoreboard)):
        return match_verdict(result, ("You" if names[0] == "You" else shown[0], shown[1]))
    if point is round_.end and not round_.worked_out and (told := round_.result):
        doubt = " It does not fit the moves." if round_.why_not(told) else ""
        return f"The result, as entered: {scored(told, shown)}.{doubt}"
    if (public := point.board.public).turn is None:
        return "The hand is over."
    task = "draw" if public.both_passed else _TASKS[public.phase]
    name = names[public.turn]
    return f"You are to {task}." if name == "You" else f"{as_written(name)} to {task}."


def words_on(point: Point) -> str:
    """The person's comment and Expert's note, to be read together."""
    note = point.expert_note if isinstance(point, Node) else ""
    return "\n".join(filter(None, (point.comment, note and f"Expert: {note}")))


def _cut_short(point: Point) -> str:
    text = words_on(point)
    return text if len(text) <= _COMMENT_IN_LIST else text[: _COMMENT_IN_LIST - 1] + "…"


def moves_tab(cursor: Cursor, comment: Callable[[Point], str] = _cut_short) -> list[dict[str, Any]]:
    if cursor.point is None:
        return []
    seat, listed = cursor.seat, list[dict[str, Any]]()
    starts_line, deal = True, cursor.here.round
    if deal.comment:
        entry = {
            "id": cursor.number_of(deal),
            "depth": 0,
            "seat": deal.dealer,
            "startsLine": True,
        }
        listed.append(entry | {"text": "dealt", "comment": comment(deal)})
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


def review_tab(cursor: Cursor, review: Findings) -> dict[str, Any]:
    mistakes = {one.node: one for one in review.mistakes}
    return review_summary(cursor, review, mistakes, _MISTAKES_LISTED) | {
        "graph": graph_of(cursor, review)
    }


def review_summary(
    cursor: Cursor, review: Findings, mistakes: dict[Node, Decision], most: int | None = None
) -> dict[str, Any]:
    def line(node: Node, one: Decision) -> dict[str, Any]:
        text = f"{as_written(cursor.record.names[one.seat])}, hand {one.round}: {one.move}"
        return {"id": cursor.number_of(node), "text": text, "loss": signed(-one.loss)}

    ordered = sorted(mistakes, key=lambda node: node.seat != cursor.seat)
    return {
        "players": [one.name for one in review.summaries.values()],
        "summary": summary_rows(review),
        "notes": review.notes,
        "mistakes": [line(node, mistakes[node]) for node in ordered[:most]],
    }


def graph_of(cursor: Cursor, review: Findings) -> list[tuple[int, float, bool]]:
    moments = review.graph(cursor.round_number, cursor.seat)
    return [(one.number, round(one.points, 1), bool(one.mistake)) for one in moments]
