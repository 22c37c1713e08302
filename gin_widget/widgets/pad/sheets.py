"""The sheet that a score pad is open at: its record, and how it begins."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.standing import Line, Standing, starting_at
from gin_widget.records import score_pad
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.records.tree import Round
from gin_widget.storage.score_pads import PadState, SheetKeeper, keep_state, kept_state, open_sheet


class Sheets:
    """`on_change` is a method, which the record calls for as long as its object lives."""

    def __init__(self, key: str, first: PadState, on_change: Callable[[], None]) -> None:
        self._key, self._on_change = key, on_change
        self.not_kept: OSError | None = None
        self.record = Record()
        self._keeper: SheetKeeper | None = None
        self._open(kept_state(key) or first)

    def _open(self, state: PadState, record: Record | None = None) -> None:
        record = record or open_sheet(state.sheet) or Record(rules=state.rules)
        with record.history.edit("the names"):
            for seat, name in zip(SEATS, state.names, strict=True):
                record.tags.setdefault(seat, name)
            record.tags.setdefault("Date", str(datetime.date.today()))
        record.history.clear()
        if self._keeper:
            self.record.unwatch(self._on_change)
            self.record.keepers.remove(self._keeper)
        self._state, self.record = state, record
        self._keeper = SheetKeeper(record, state.sheet)
        record.watch(self._on_change)

    def catch_up(self) -> bool:
        """Returns whether another pad, here or in another kernel, had changed it."""
        state = kept_state(self._key) or self._state
        if is_behind := (state != self._state or bool(self._keeper and self._keeper.is_behind)):
            self._open(state)
        return is_behind

    def keep(self) -> None:
        try:
            keep_state(self._key, self._state)
            self.not_kept = None
        except OSError as error:
            self.not_kept = error

    @property
    def name(self) -> str:
        return self._state.sheet

    @property
    def start(self) -> Standing:
        rounds = self.record.rounds
        return (
            rounds[0].standing if rounds else starting_at(self.record.rules, self._state.head_start)
        )

    @property
    def standing(self) -> Standing:
        if not self.record.rounds:
            return self.start
        last = self.record.rounds[-1]
        return last.standing.after(last.result) if last.result else last.standing

    @property
    def first_dealer(self) -> int:
        return self.record.rounds[0].deal.dealer if self.record.rounds else self._state.dealer

    def hand(self, number: object) -> Round:
        if not self.record.rounds:
            raise GinError("No hand has been entered yet.")
        return self.record.rounds[whole_number(number, "The hand", 1, len(self.record.rounds)) - 1]

    def enter(self, line: Line, number: int | None) -> None:
        if number is None:
            score_pad.add_line(self.record, line, self.start, self.first_dealer)
        else:
            score_pad.correct_line(self.hand(number), number, line)

    def set_up(self, start: Standing, names: tuple[str, str], dealer: int) -> None:
        state = replace(
            self._state, rules=start.rules, names=names, head_start=start.score, dealer=dealer
        )
        if (start, dealer) != (self.start, self.first_dealer):
            self._open(state, score_pad.under(self.record, start, dealer))
        self._state = state
        with self.record.history.edit("the names"):
            self.record.tags.update(zip(SEATS, names, strict=True))
        self.record.keep()

    def turn_to(self, sheet: str | None) -> None:
        """To an earlier sheet, or to a new one that is set up like this."""
        state = PadState(self.record.rules, self.record.names, self.start.score, self.first_dealer)
        record = open_sheet(sheet) if sheet else None
        if sheet and record is None:
            raise GinError("That sheet can no longer be read.")
        self._open(replace(state, sheet=sheet, head_start=(0, 0)) if sheet else state, record)
