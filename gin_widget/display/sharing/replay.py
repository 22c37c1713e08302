"""Every scene that a page can show. js/src/page/replay.ts puts them together again."""

from collections.abc import Callable
from itertools import count
from typing import Any, cast

from gin_widget.coaching.review import Findings
from gin_widget.display.sharing.visible import shown_mistakes
from gin_widget.live.protocol import as_plain
from gin_widget.live.scenes.board import NO_REMARKS
from gin_widget.live.scenes.options import Preferences
from gin_widget.live.scenes.reasoning import ReasoningScene
from gin_widget.live.scenes.replay import BriefReason, ReplayData, ReplayPoint
from gin_widget.live.scenes.study import HandScene
from gin_widget.live.study import scene
from gin_widget.live.study.advice import mistake_reasoning
from gin_widget.live.study.choices import choices_scene
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.move_list import hand_scene
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point
from gin_widget.storage.preferences import DEFAULTS

# Nobody can move on a page, so it needs no answers for a selection.
_NO_MOVES: dict[str, object] = {
    "refusals": {},
    "discards": {},
    "layoffs": [],
    "leastAfterLayoffs": None,
    "whyNotBack": None,
}


def replay_data(
    record: Record,
    seat: int | None,
    review: Findings | None,
    on_move: Callable[[], object] = lambda: None,
) -> ReplayData:
    mistakes = shown_mistakes(review, seat)
    cursor = Cursor(record, seat or 0, count(1))
    cursor.both_open = seat is None
    scenes: dict[Point, dict[str, Any]] = {}
    points: dict[int, ReplayPoint] = {}
    hands: list[HandScene] = []
    names = {"round.events": 0}
    for round_ in record.rounds:
        for point in (round_, *round_.walk()):
            on_move()
            cursor.go_to(point)
            scenes[point] = _flat_scene(cursor, review)
            parent = point.parent if isinstance(point, Node) else None
            before = scenes[parent] if parent else {}
            changes = {
                names.setdefault(name, len(names)): value
                for name, value in scenes[point].items()
                if before.get(name, ...) != value
            }
            earlier = parent.board.any_view.history if parent else ()
            changes[names["round.events"]] = scenes[point]["round.events"][
                len(earlier) - len(cursor.view.history) if parent else 0 :
            ]
            following = cursor.number_of(point.children[0]) if point.children else 0
            points[cursor.number_of(point)] = (
                cursor.number_of(parent) if parent else 0,
                following,
                changes,
            )
        hands.append(hand_scene(cursor, review))
    return {
        "names": list(names),
        "points": points,
        "hands": hands,
        "review": scene.review_summary(cursor, review, mistakes) if review else None,
        "reasons": {
            cursor.number_of(node): _brief(
                mistake_reasoning(one, record.names), one.seat ^ (seat or 0)
            )
            for node, one in mistakes.items()
        },
        "players": record.names,
        "bothOpen": cursor.both_open,
        "preferences": cast(Preferences, DEFAULTS),
    }


def _brief(reasoning: ReasoningScene, side: int) -> BriefReason:
    """Returns the parts of a reason that differ from one mistake to the next."""
    (page,) = reasoning["pages"]
    if page["rule"]:
        page["rule"]["path"] = None  # the friend has no such folder
    return reasoning["heading"], side, page


def _flat_scene(cursor: Cursor, review: Findings | None) -> dict[str, Any]:
    """Returns a scene with dotted names, so that a move need only say what it changes."""
    board = as_plain(scene.board_scene(cursor, NO_REMARKS))
    round_ = board.pop("round") | _NO_MOVES
    choices = choices_scene(cursor, review) if review else None
    here = as_plain({**scene.here_scene(cursor, choices), "comment": "", "mends": []})
    parts = {"scene": board, "round": round_, "here": here}
    return {f"{part}.{name}": value for part in parts for name, value in parts[part].items()}
