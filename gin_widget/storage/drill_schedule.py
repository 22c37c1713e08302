"""A player's drills, and when each is next due."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from gin_widget.storage.checked_json import stored_or_set_aside, to_json
from gin_widget.storage.data_folder import file_for, store

FORMAT_VERSION = 1


@dataclass
class Drill:
    code: str  # of its view
    habit: str
    is_own: bool  # the player's own mistake, and not a puzzle
    due: str  # these two are ISO times, in UTC
    last_review: str | None = None
    stability: float | None = None  # these two are FSRS's
    difficulty: float | None = None
    reviews: int = 0

    def __post_init__(self) -> None:
        for time in filter(None, (self.due, self.last_review)):
            if datetime.fromisoformat(time).utcoffset() != timedelta(0):
                raise ValueError(time)


@dataclass
class Schedule:
    drills: list[Drill] = field(default_factory=list)
    last_added: str = ""  # a date


def _name(player: str | None) -> str:
    return "" if player is None else f"player {' '.join(player.split()).casefold()}"


def load_schedule(player: str | None) -> Schedule:
    return (
        stored_or_set_aside(file_for("drills", _name(player)), Schedule, FORMAT_VERSION)
        or Schedule()
    )


def store_schedule(player: str | None, schedule: Schedule) -> None:
    store(file_for("drills", _name(player)), to_json(schedule, FORMAT_VERSION))
