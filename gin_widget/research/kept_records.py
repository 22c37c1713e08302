"""The records of an arena's matches, each replayed only when it is asked for."""

from collections.abc import Sequence
from copy import copy
from typing import overload

from gin_widget.records.record import Record, table_record
from gin_widget.research.arena_matches import Duel, Played


class KeptRecords(Sequence[Record]):
    """An arena's matches, as a sequence of `Record`. Each is replayed only when you ask for it.

    A study or a review of one looks from the first bot's seat.
    """

    def __init__(
        self, duel: Duel, played: Sequence[Played], made: dict[int, Record] | None = None
    ) -> None:
        self._duel, self._played = duel, played
        self._made = {} if made is None else made  # so that notes on a record stay

    def __len__(self) -> int:
        return len(self._played)

    @overload
    def __getitem__(self, at: int) -> Record: ...
    @overload
    def __getitem__(self, at: slice) -> "KeptRecords": ...
    def __getitem__(self, at: int | slice) -> "Record | KeptRecords":
        if isinstance(at, slice):
            return KeptRecords(self._duel, self._played[at], self._made)
        played = self._played[at]
        if played.match not in self._made:
            self._made[played.match] = self._replayed(played)
        return self._made[played.match]

    def lost(self) -> "KeptRecords":
        """Return the records of the matches that the first bot lost, the heaviest defeat first."""
        lost = (one for one in self._played if not one.won)
        ranked = sorted(lost, key=lambda one: one.total - one.their_total)
        return KeptRecords(self._duel, ranked, self._made)

    def apart(self) -> "KeptRecords":
        """Internal: return a copy that is light to pickle, and whose replays are not kept here."""
        copied = copy(self)
        numbers = {one.match for one in self._played} & self._made.keys()
        copied._made = {number: self._made[number] for number in numbers}
        return copied

    def _replayed(self, played: Played) -> Record:
        match = self._duel.dealt(played.match)
        for move in played.moves.split(";"):
            match = (match.next_round() if match.position.outcome else match).play(move)
        first, second = self._duel.names
        names = (f"{first} 1", f"{second} 2") if first == second else (first, second)
        return table_record(match, names[::-1] if played.seat else names, [played.seat])

    def __repr__(self) -> str:
        return f"<{len(self):,} records of {' against '.join(self._duel.names)}>"
