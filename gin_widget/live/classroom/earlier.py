"""The classes that are stored, which a new room offers to resume or to show again."""

import datetime
from contextlib import suppress
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.live.classroom.stored import ROOMS, TABLES, StoredRoom, table_keys
from gin_widget.live.linked.tokens import digest

_MOST_LISTED = 12
_HOURS_EXPECTED = 12  # for which the pupils of a room that was left open may still be waiting


class EarlierClass(NamedTuple):
    key: str
    settings: StoredRoom
    matches: int
    played_at: float

    @property
    def is_interrupted(self) -> bool:
        """Whether it was being played today, and was never closed."""
        age = datetime.datetime.now().timestamp() - self.played_at
        return not self.settings.is_closed and age < _HOURS_EXPECTED * 3600

    @property
    def summary(self) -> str:
        """Like "3 March, 10:05: 28 matches against Standard"."""
        began, opponent = (
            datetime.datetime.fromtimestamp(self.settings.began),
            self.settings.opponent,
        )
        matches = f"{self.matches} match{'' if self.matches == 1 else 'es'}"
        against = f"against {opponent}" if opponent else "between pupils"
        return f"{began.day} {began:%B, %H:%M}: {matches} {against}"

    def digests(self) -> set[str]:
        """Return the digests of its link's token and of its pupils'."""
        found = {digest(self.settings.token)}
        for key in table_keys(self.key):
            with suppress(GinError):  # the teacher is told of a damaged file on resuming
                found.update(filter(None, table.holders if (table := TABLES.read(key)) else ()))
        return found


def earlier_classes() -> list[EarlierClass]:
    """Return the latest classes that had a pupil, the last one first."""
    found = []
    for key in reversed(ROOMS.keys()[-_MOST_LISTED:]):
        tables = TABLES.stats(f"{key}-*").values()
        if tables and (settings := ROOMS.get(key)):
            played_at = max(status.st_mtime for status in tables)
            found.append(EarlierClass(key, settings, len(tables), played_at))
    return sorted(found, key=lambda one: -one.settings.began)
