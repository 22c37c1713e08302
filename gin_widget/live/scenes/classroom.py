"""What a teacher sees of a classroom. It is often projected, so it has no card until a study."""

from typing import Literal

from typing_extensions import TypedDict

from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.live.scenes.board import Scene


class PupilRow(TypedDict):
    id: str
    name: str
    isHere: bool
    status: Literal["waiting", "playing", "won", "lost", "shared"]
    opponent: str | None
    hand: int
    score: Pair  # the pupil's first; with the bonuses once the match is over


class RequestRow(TypedDict):
    """Someone who says that they are a pupil, now on another device."""

    id: int
    name: str
    pupils: list[str]  # the ids of those who have that name


class StandingRow(TypedDict):
    pupil: str
    place: int | None  # null for someone who played too few hands to be compared
    name: str
    opponent: str
    result: str
    points: int
    givenAway: float


class StandingGroup(TypedDict):
    """Pupils who were dealt the same cards."""

    seat: int
    caption: str
    rows: list[StandingRow]


class EarlierRoom(TypedDict):
    key: str
    summary: str
    isInterrupted: bool  # whether it was left open today


class OpenStudy(TypedDict):
    number: int  # changes when another is opened
    title: str
    scene: Scene


class RoomScene(TypedDict):
    terms: str  # the opponent and the rules
    isPaired: bool
    isJoining: bool
    isClosed: bool
    card: int | None  # changes whenever the link does, and is null while nothing listens
    reach: str
    pupils: list[PupilRow]
    requests: list[RequestRow]
    reviewing: Pair | None  # how many matches are reviewed, and of how many
    standings: list[StandingGroup]
    unranked: list[str]  # the names of those who finished no hand
    uncollected: list[str]  # the names of those who have not had their review
    earlier: list[EarlierRoom]
    notice: str | None
    study: OpenStudy | None
