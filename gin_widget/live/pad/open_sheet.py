"""The sheet that a score pad is open at: its record, and how it begins."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.explain.wording.sentences import listed
from gin_widget.library.score_sheets import BARE_CALL, PADS, PadState, kept_sheet
from gin_widget.records import score_pad
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.records.tree import SheetEntry
from gin_widget.storage.store import key_for, new_key


def _blank(state: PadState) -> Record:
    record = Record(rules=state.rules)
    record.tags.update(zip(SEATS, state.names, strict=True), Date=str(datetime.date.today()))
    record.history.clear()
    return record


class OpenSheet:
    """`on_change` is a method, which the record calls for as long as its object lives."""

    def __init__(self, name: str, asked: PadState, on_change: Callable[[], None]) -> None:
        self._key, self._on_change = key_for(name), on_change
        self._error: GinError | None = None
        self._state, self.record = asked, Record()
        self.catch_up()
        self.differs_from_call = asked.call not in (self._state.call, BARE_CALL)
        if self.differs_from_call and not self.record.rounds:
            self._open(asked)
            self._store(lambda _: asked)

    def _open(self, state: PadState) -> None:
        record = kept_sheet(state.sheet, _blank(state))
        self.record.document.unwatch(self._on_change)
        self._state, self.record = state, record
        record.document.watch(self._on_change)

    def _store(self, edit: Callable[[PadState], PadState]) -> None:
        known, self._error = self._state, None
        try:
            self._state = PADS.change(self._key, lambda stored: edit(stored or known)) or known
        except GinError as error:
            self._state, self._error = edit(known), error

    def catch_up(self) -> bool:
        """Return whether another pad had turned the page, or another kernel written on it."""
        before = self.record
        self._open(PADS.get(self._key) or self._state)
        return self.record is not before

    def keep(self) -> None:
        """Make sure that the pad can be found again."""
        self._store(lambda state: state)

    @property
    def error(self) -> GinError | None:
        """Why the last change could not be stored."""
        return self.record.document.error or self._error

    @property
    def name(self) -> str:
        return self._state.sheet

    @property
    def start(self) -> Scoreboard:
        if self.record.rounds:
            return self.record.rounds[0].scoreboard
        return starting_at(self.record.rules, self._state.head_start)

    @property
    def scoreboard(self) -> Scoreboard:
        if not self.record.rounds:
            return self.start
        last = self.record.rounds[-1]
        return last.scoreboard.after(last.result) if last.result else last.scoreboard

    @property
    def first_dealer(self) -> int:
        return self.record.rounds[0].dealer if self.record.rounds else self._state.dealer

    def hand(self, number: object) -> SheetEntry:
        if not self.record.rounds:
            raise GinError("No hand has been entered yet.")
        return self.record.rounds[whole_number(number, "The hand", 1, len(self.record.rounds)) - 1]

    def enter(self, line: Line, number: int | None) -> None:
        if number is None:
            score_pad.add_line(self.record, line, self.start, self.first_dealer)
        else:
            score_pad.correct_line(self.hand(number), number, line)

    def set_up(self, start: Scoreboard, names: tuple[str, str], dealer: int) -> list[int]:
        """Make all these changes as one edit. Returns the hands whose points may now be wrong."""
        record, sheet, doubtful = self.record, self.name, list[int]()
        before, after = (self.start.score, self.first_dealer), (start.score, dealer)
        changed = {
            "the rules": start.rules != record.rules,
            "the head start": after[0] != before[0],
            "the first dealer": after[1] != before[1],
            "the names": names != record.names,
        }

        if not any(changed.values()):
            return doubtful

        def begin_with(pair: Any) -> None:
            self._store(
                lambda state: (
                    replace(state, head_start=pair[0], dealer=pair[1])
                    if state.sheet == sheet
                    else state
                )
            )

        with record.history.edit(
            f"the change of {listed(what for what in changed if changed[what])}"
        ):
            if after != before:
                record.history.change(begin_with, before, after)
            if after != before or start.rules != record.rules:
                doubtful = score_pad.score_again(record, start, dealer)
            record.tags.update(zip(SEATS, names, strict=True))
        return doubtful

    def turn_to(self, sheet: str | None) -> None:
        """Turn to an earlier sheet, or to a new one that is set up like this."""
        self.record.document.keep()
        if failure := self.record.document.error:
            raise GinError(f"This sheet stays open, since it cannot be saved. {failure}")
        record = kept_sheet(sheet) if sheet else self.record
        start = record.rounds[0].scoreboard if record.rounds else self.start
        dealer = record.rounds[0].dealer if record.rounds else self.first_dealer
        state = PadState(
            record.rules,
            record.names,
            start.score,
            dealer,
            sheet or new_key(),
            self._state.call,
        )
        self._open(state)
        self._store(lambda _: state)
        self.differs_from_call = False
