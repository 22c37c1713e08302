"""A player's drills, and the day on which each is next due.

Days are dates on the learner's own calendar, with no time and no zone, so that neither daylight
saving nor a journey moves them.
"""

from dataclasses import dataclass, field
from datetime import date

from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.situations.code_reader import read_code
from gin_widget.situations.views import is_real
from gin_widget.storage.store import Store, key_for


@dataclass
class Drill:
    code: str  # of its view
    due: str  # these two are ISO dates
    last_review: str | None = None
    stability: float | None = None  # these two are FSRS's
    difficulty: float | None = None
    reviews: int = 0

    def __post_init__(self) -> None:
        date.fromisoformat(self.due), date.fromisoformat(self.last_review or self.due)
        has_memory = min(self.stability or 0, self.difficulty or 0) > 0
        view = read_code(self.code)
        is_decision = view.turn == view.seat and is_real(view)
        if not (is_decision and has_memory == bool(self.last_review)):
            raise ValueError


@dataclass
class Schedule:
    drills: list[Drill] = field(default_factory=list)
    last_added: str = ""  # an ISO date


SCHEDULES = Store(Schedule, "drills")


def schedule_key(player: str | None) -> str:
    return key_for("" if player is None else f"player {same_for_any_spelling(player)}")
