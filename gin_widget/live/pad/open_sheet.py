"""The sheet that a score pad is open at: its record, and how it begins."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Line, Pair, Scoreboard, starting_at
from gin_widget.explain.wording.sentences import listed
from gin_widget.library.score_sheets import (
    PADS,
    Call,
    PadState,
    keep_before_rescoring,
    kept_sheet,
    sheet_from_draft,
    undone_prefix,
)
from gin_widget.records import score_pad
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.records.rescoring import Scope, change_rules, change_start, first_hand_in
from gin_widget.records.tree import SheetEntry
from gin_widget.storage.store import key_for, new_key


def _blank(state: PadState) -> Record:
    record = Record(rules=state.rules)
    record.tags.update(zip(SEATS, state.names, strict=True), Date=str(datetime.date.today()))
    record.history.clear()
    return record


class OpenSheet:
    """The sheet that a pad is open at. `on_change` must be a method, since it is held weakly."""

    def __init__(self, name: str, call: Call, on_change: Callable[[], None]) -> None:
        self._key, self._on_change = key_for(name), on_change
        self._error: GinError | None = None
        self._state, self.record = call.state, Record()
        self.catch_up()
        asked = call.laid_over(self._next_state(new_key()))
        self.differs_from_call = asked is not None
        if asked and not self.record.rounds:
            starting_at(asked.rules, asked.head_start)  # refuses one that reaches the target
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
        """Reload the sheet. Return whether another pad or kernel had switched or changed it."""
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
        rounds = self.record.rounds
        return rounds[whole_number(number, "The hand's number", 1, len(rounds)) - 1]

    def rules_at(self, number: int | None) -> Rules:
        """The rules of that hand, or with None those of the next."""
        if number is not None:
            return self.hand(number).rules
        return score_pad.next_rules(self.record) if self.record.result else self.scoreboard.rules

    def enter(self, line: Line, hand: int | None, before: int | None) -> int:
        """Correct `hand`, or insert `before` another, or else add. Returns the hand's number."""
        if hand is not None and before is not None:
            raise GinError("Give hand= to correct a hand or before= to insert one, and not both.")
        if hand is None and before is None:
            score_pad.add_line(self.record, line, self.start, self.first_dealer)
            return len(self.record.rounds)
        entry = self.hand(before if hand is None else hand)
        number = self.record.rounds.index(entry) + 1
        if hand is None:
            score_pad.insert_line(self.record, number, line)
        else:
            score_pad.correct_line(entry, number, line)
        return number

    def set_up(
        self,
        rules: Rules,
        scope: Scope | None,
        names: tuple[str, str],
        head_start: Pair,
        dealer: int,
    ) -> list[int]:
        """Make all these changes as one edit. Returns the hands whose points may now be wrong."""
        record, sheet, doubtful = self.record, self.name, list[int]()
        before, after = (self.start.score, self.first_dealer), (head_start, dealer)
        in_use = {score_pad.next_rules(record)}
        if scope:
            in_use |= {one.rules for one in record.rounds[first_hand_in(record, scope) :]}
        changed = {
            "the rules": in_use != {rules},
            "the head start": after[0] != before[0],
            "the first dealer": after[1] != before[1],
            "the names": names != record.names,
        }
        if not any(changed.values()):
            return doubtful
        if changed["the rules"] and record.rounds and not scope:
            raise GinError(
                "Say whether the rules are for the whole sheet or from the next match on."
            )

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
            if changed["the rules"]:
                doubtful = self._change_rules(rules, scope or "whole sheet", head_start)
            if after != before:
                change_start(record, head_start, dealer)
                record.history.change(begin_with, before, after)
            record.tags.update(zip(SEATS, names, strict=True))
        return doubtful

    def _change_rules(self, rules: Rules, scope: Scope, head_start: Pair) -> list[int]:
        """Change the rules. If a Big Gin becomes a plain gin, keep the old sheet as a draft."""

        def big_gins() -> int:
            return sum(bool(one.result and one.result.kind == "big gin") for one in record.rounds)

        record = self.record
        text, before = record.dumps(), big_gins()
        doubtful = change_rules(record, rules, scope, head_start)
        if big_gins() < before:
            keep_before_rescoring(self.name, text)
        return doubtful

    def _next_state(self, sheet: str) -> PadState:
        """For a new sheet that is set up like this one."""
        rules, head_start = score_pad.next_rules(self.record), self.start.score
        head_start = head_start if max(head_start) < rules.target else (0, 0)
        names, call = self.record.names, self._state.call
        return PadState(rules, names, head_start, self.first_dealer, sheet, call)

    def turn_to(self, sheet: str | None) -> None:
        """Turn to an earlier sheet, or to a new one that is set up like this."""
        self.record.document.keep()
        if failure := self.record.document.error:
            raise GinError(f"This sheet stays open, since it cannot be saved. {failure}")
        if sheet and sheet.startswith(undone_prefix(self.name)):
            sheet = sheet_from_draft(sheet)
        if sheet:
            kept_sheet(sheet)  # refuses one that is gone
            self._open(replace(self._state, sheet=sheet))
        state = self._next_state(sheet or new_key())
        self._open(state)
        self._store(lambda _: state)
        self.differs_from_call = False
