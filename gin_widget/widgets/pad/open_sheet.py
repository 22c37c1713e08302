"""The sheet that a score pad is open at: its record, and how it begins."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.library.score_sheets import (
    PadState,
    keep_state,
    kept_sheet,
    kept_state,
    new_sheet_name,
)
from gin_widget.records import score_pad
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.records.tree import Round


def _blank(state: PadState) -> Record:
    record = Record(rules=state.rules)
    record.tags.update(zip(SEATS, state.names, strict=True), Date=str(datetime.date.today()))
    record.history.clear()
    return record


class OpenSheet:
    """`on_change` is a method, which the record calls for as long as its object lives."""

    def __init__(self, key: str, asked: PadState, on_change: Callable[[], None]) -> None:
        self._key, self._on_change = key, on_change
        self.not_kept: OSError | None = None
        self.record = Record()
        self._open(kept_state(key) or asked)
        self.differs_from_call = self._state.call != asked.call
        if self.differs_from_call and not self.record.rounds:
            self._open(asked)
            self.keep()

    def _open(self, state: PadState, must_exist: bool = False) -> None:
        record = kept_sheet(state.sheet, None if must_exist else _blank(state))
        self.record.unwatch(self._on_change)
        self._state, self.record = state, record
        record.watch(self._on_change)

    def catch_up(self) -> bool:
        """Returns whether another pad had turned the page, or another kernel written on it."""
        before = self.record
        self._open((None if self.not_kept else kept_state(self._key)) or self._state)
        return self.record is not before

    def keep(self) -> None:
        self._state = replace(self._state, rules=self.record.rules, names=self.record.names)
        try:
            keep_state(self._key, self._state)
            self.not_kept = None
        except OSError as error:
            self.not_kept = error

    @property
    def name(self) -> str:
        return self._state.sheet

    @property
    def start(self) -> Scoreboard:
        rounds = self.record.rounds
        return (
            rounds[0].scoreboard
            if rounds
            else starting_at(self.record.rules, self._state.head_start)
        )

    @property
    def scoreboard(self) -> Scoreboard:
        if not self.record.rounds:
            return self.start
        last = self.record.rounds[-1]
        return last.scoreboard.after(last.result) if last.result else last.scoreboard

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

    def set_up(self, start: Scoreboard, names: tuple[str, str], dealer: int) -> list[int]:
        """Returns the numbers of the hands whose points may now be wrong."""
        doubtful = []
        with self.record.history.edit(""):
            if (start, dealer) != (self.start, self.first_dealer):
                doubtful = score_pad.score_again(self.record, start, dealer)
            with self.record.history.edit("the names"):
                self.record.tags.update(zip(SEATS, names, strict=True))
        self._state = replace(self._state, head_start=start.score, dealer=dealer)
        return doubtful

    def turn_to(self, sheet: str | None) -> None:
        """To an earlier sheet, or to a new one that is set up like this."""
        self.record.keep()
        if failure := self.record.not_kept:
            raise GinError(f"This sheet stays open, since it cannot be saved. {failure}")
        state = replace(
            self._state,
            rules=self.record.rules,
            names=self.record.names,
            head_start=(0, 0) if sheet else self.start.score,
            dealer=self.first_dealer,
            sheet=sheet or new_sheet_name(),
        )
        self._open(state, must_exist=bool(sheet))
        self.differs_from_call = False
