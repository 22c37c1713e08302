"""What a shared page holds in place of a kernel. js/src/page/replay.ts makes scenes from it."""

from typing import TypeAlias

from typing_extensions import TypedDict

from gin_widget.live.scenes.options import Preferences
from gin_widget.live.scenes.reasoning import Page
from gin_widget.live.scenes.seat import Seat
from gin_widget.live.scenes.study import HandScene, ReviewSummary

# A point's parent, the point after it (0 for none), and how its scene differs from its parent's.
# The changes go by their place in `names`. Its events add to its parent's.
ReplayPoint: TypeAlias = tuple[int, int, dict[int, object]]
# A mistake's heading, side of the table and reason.
BriefReason: TypeAlias = tuple[str, Seat, Page]


class ReplayData(TypedDict):
    names: list[str]  # of the parts of a scene, like "round.stock"
    points: dict[int, ReplayPoint]
    hands: list[HandScene]
    review: ReviewSummary | None
    reasons: dict[int, BriefReason]
    players: tuple[str, str]
    bothOpen: bool
    preferences: Preferences
