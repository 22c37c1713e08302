"""The records and standings of a class whose room is closed."""

import threading
from collections.abc import Callable
from functools import cached_property
from itertools import groupby

from gin_widget.coaching.classroom.standings import Entry, Standings, hands_in_common, ranked
from gin_widget.live.classroom.roster import Pupil
from gin_widget.live.linked.worker import Worker
from gin_widget.records.record import Record, table_record

_RANKING = Worker("gin-widget standings")


class Results:
    """A record is made once, so that the teacher's notes on it are not lost.

    Attributes:
        pupils: Those who have played: everyone but a pupil who never had a partner.
        compared: Those of them who finished a hand.
        reviewed: How many of their matches have been reviewed so far.
        found: The standings, once they are worked out.
        error: Whatever stopped them from being worked out.
    """

    def __init__(self, pupils: list[Pupil], on_change: Callable[[], object]) -> None:
        self.pupils = [one for one in pupils if one.hands_finished or not one.is_waiting]
        self.compared = [one for one in pupils if one.hands_finished]
        self.reviewed = 0
        self.found: Standings | None = None
        self.error: Exception | None = None
        self._on_change = on_change
        self._records: dict[str, Record] = {}
        self._lock = threading.Lock()

    def record_of(self, pupil: Pupil) -> Record:
        """Of a hand that was cut short, it holds what that pupil had seen."""
        if pupil.id not in self._records:
            state = pupil.table.state
            record = table_record(state.match, state.names, (pupil.seat,))
            record.tags["Date"] = record.document.stamp = state.date[:10]
            record.history.clear()
            self._records.setdefault(pupil.id, record)
        return self._records[pupil.id]

    @cached_property
    def records(self) -> list[Record]:
        """One for each table, from the seat of its first pupil."""
        first = {one.table: one for one in reversed(self.pupils)}
        return [self.record_of(one) for one in self.pupils if first[one.table] is one]

    def standings(self, on_reviewed: Callable[[], object] = lambda: None) -> Standings:
        """Review every match, unless that has been done. Each takes a second or two."""

        def count() -> None:
            self.reviewed += 1
            on_reviewed()
            self._on_change()

        with self._lock:
            if self.found is None:
                self.reviewed = 0
                players = [(one.name, self.record_of(one)) for one in self.compared]
                self.found = _in_class_order(ranked(players, _hands_compared, count))
                self._on_change()
            return self.found

    def rank_soon(self) -> None:
        def rank() -> None:
            try:
                self.standings()
            except Exception as error:
                self.error = error
                self._on_change()

        _RANKING.add(rank)


def _hands_compared(group: list[Record]) -> int:
    """Where the bell cut matches short, it is as many hands as three pupils in four got through."""
    if all(record.result for record in group):
        return hands_in_common(group)
    played = [sum(round_.result is not None for round_ in record.rounds) for record in group]
    reached = (max(played) if one.result else n for one, n in zip(group, played, strict=True))
    return sorted(reached)[len(group) // 4]


def groups_of(standings: Standings) -> list[list[Entry]]:
    return [list(group) for _, group in groupby(standings.entries, key=lambda one: one.group)]


def is_cut_short(group: list[Entry]) -> bool:
    return any(one.total is None for one in group)


def merit(entry: Entry, group: list[Entry]) -> int | None:
    """Return what a pupil is ranked by, or None if they played too few hands to be compared."""
    if entry.total is None:
        return entry.points if entry.hands >= entry.shared_hands else None
    return entry.points if is_cut_short(group) else entry.total - (entry.their_total or 0)


def _in_class_order(standings: Standings) -> Standings:
    """A pupil who was well ahead at the bell should not come below one who lost quickly."""

    def order(group: list[Entry]) -> list[Entry]:
        def rank(entry: Entry) -> tuple[bool, int, float]:
            found = merit(entry, group)
            return found is None, -(entry.points if found is None else found), entry.given_away

        return sorted(group, key=rank)

    return Standings([entry for group in groups_of(standings) for entry in order(group)])
