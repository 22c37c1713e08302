"""A player's drills, and when each is next due."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.situations.code_reader import read_code
from gin_widget.situations.views import is_real
from gin_widget.storage.data_folder import file_for
from gin_widget.storage.kept_objects import keep, kept

FORMAT_VERSION = 1


@dataclass
class Drill:
    code: str  # of its view
    due: str  # these two are ISO times, in UTC
    last_review: str | None = None
    stability: float | None = None  # these two are FSRS's
    difficulty: float | None = None
    reviews: int = 0

    def __post_init__(self) -> None:
        times = (self.due, self.due if self.last_review is None else self.last_review)
        in_utc = all(datetime.fromisoformat(time).utcoffset() == timedelta(0) for time in times)
        has_memory = min(self.stability or 0, self.difficulty or 0) > 0
        view = read_code(self.code)
        is_decision = view.turn == view.seat and is_real(view)
        if not (in_utc and is_decision and has_memory == bool(self.last_review)):
            raise ValueError


@dataclass
class Schedule:
    drills: list[Drill] = field(default_factory=list)
    last_added: str = ""  # a date


def _name(player: str | None) -> str:
    return "" if player is None else f"player {same_for_any_spelling(player)}"


def load_schedule(player: str | None) -> Schedule:
    return kept(file_for("drills", _name(player)), Schedule, FORMAT_VERSION) or Schedule()


def store_schedule(player: str | None, schedule: Schedule) -> None:
    keep(file_for("drills", _name(player)), schedule, FORMAT_VERSION)
