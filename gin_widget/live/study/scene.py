"""Makes a study's scenes, whose shapes are in scenes/study.py."""

from gin_widget.coaching.review import Decision, Findings
from gin_widget.coaching.summaries import summary_rows
from gin_widget.engine.play.legality import can_knock
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.engine.scoring.scoreboard import Scoreboard, starting_at
from gin_widget.engine.text.cards import as_written
from gin_widget.explain.wording.sentences import signed
from gin_widget.live.scenes.board import Remarks, Scene, bare_scene
from gin_widget.live.scenes.round import empty_round, round_scene
from gin_widget.live.scenes.sheet import match_verdict
from gin_widget.live.scenes.study import Choices, Here, ListedMistake, ReviewSummary
from gin_widget.live.study.corrections import mends_at
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.move_list import deed, scored, turn_number
from gin_widget.records.invented import parted
from gin_widget.records.reader_name import readers_seat
from gin_widget.records.running_score import sequel
from gin_widget.records.tree import Node, Point

# A knock throws a card too, so "discard" is true of a player whose cards are hidden.
_TASKS = {
    "offer": "take or pass",
    "draw": "take or draw",
    "discard": "discard",
    "layoff": "lay off",
}


def board_scene(cursor: Cursor, remarks: Remarks) -> Scene:
    names, reader = cursor.record.names, readers_seat(cursor.record.names)
    if cursor.point is None:
        rules = cursor.record.rules
        return bare_scene(empty_round(rules), starting_at(rules), 0, names, reader, 0, remarks)
    point, near, far = cursor.on_board, cursor.seat, 1 - cursor.seat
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


def here_scene(cursor: Cursor, choices: Choices | None) -> Here:
    point = cursor.here
    return {
        "id": cursor.number_of(point),
        "round": cursor.round_number,
        "number": sum(not node.nesting for node in point.path)
        if point.nesting
        else len(point.path),
        "seat": cursor.seat,
        "known": (point.views[0] is not None, point.views[1] is not None),
        "prompt": _prompt(cursor),
        "isMove": isinstance(point, Node),
        "inVariation": point.nesting > 0,
        "moverKnown": cursor.mover is not None and not cursor.mending,
        "canPlayOut": bool((view := point.views[cursor.seat]) and view.turn is not None),
        "mends": mends_at(cursor),
        "comment": parted(point.comment)[1],
        "mark": point.mark if isinstance(point, Node) else None,
        "highlights": str(point.highlights),
        "choices": choices,
    }


def _prompt(cursor: Cursor) -> str:
    point, names = cursor.on_board, cursor.record.names
    round_, shown = point.round, (as_written(names[0]), as_written(names[1]))
    scoreboard, reader = _scoreboard_after(point), readers_seat(names)
    if scoreboard and (result := result_of(scoreboard)):
        return match_verdict(result, shown, reader)
    if point is round_.end and not round_.worked_out and (told := round_.result):
        doubt = " It does not fit the moves." if round_.why_not(told) else ""
        return f"The result, as entered: {scored(told, shown)}.{doubt}"
    if (public := point.board.public).turn is None:
        return "The hand is over."
    task = _task(public, point.board.mover if public.turn in cursor.open_seats else None)
    return f"Your turn to {task}." if public.turn == reader else f"{shown[public.turn]} to {task}."


def _task(public: RoundState, shown: View | None) -> str:
    """Return what the player to move may do. `shown` is their view, if their cards are on show."""
    if public.both_passed or public.must_knock:
        return "draw" if public.both_passed else "knock"
    if shown and public.is_last_offer and "take" not in shown.legal_moves:
        return "pass"
    return "discard or knock" if shown and can_knock(public, shown.hand) else _TASKS[public.phase]


def review_summary(
    cursor: Cursor, review: Findings, mistakes: dict[Node, Decision], most: int | None = None
) -> ReviewSummary:
    def line(node: Node, one: Decision) -> ListedMistake:
        name = cursor.record.names[one.seat]
        place = f"Hand {one.round}, turn {turn_number(node)}"
        text = f"{place}: {as_written(name)} {deed(node, name, ())}"
        return {"id": cursor.number_of(node), "text": text, "loss": signed(-one.loss)}

    ordered = sorted(mistakes, key=lambda node: node.seat != cursor.seat)
    return {
        "players": [one.name for one in review.summaries.values()],
        "summary": summary_rows(review),
        "notes": review.notes,
        "mistakes": [line(node, mistakes[node]) for node in ordered[:most]],
    }
