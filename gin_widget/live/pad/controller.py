"""Carries out a score pad's commands, and draws it after each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rules import MOST_POINTS, Rules, in_brief, with_changes
from gin_widget.engine.scoring.possible_results import VOID
from gin_widget.engine.scoring.scoreboard import Line, Pair, read_score
from gin_widget.engine.text.names import read_names
from gin_widget.explain.wording.sentences import counted, listed
from gin_widget.library.score_sheets import Call
from gin_widget.library.search import score_sheets
from gin_widget.live.commands import pad as commands
from gin_widget.live.link import Link
from gin_widget.live.pad.open_sheet import OpenSheet
from gin_widget.live.pad.scene import pad_scene
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.records.rescoring import Scope
from gin_widget.records.score_pad import line_from_counts, matches_in, next_rules, swap_line
from gin_widget.storage.store import locked

_FROM_WHEN = {
    "next match": "From the next match on, you play",
    "this match": "From this match on, you play",
    "whole sheet": "The whole sheet is now played",
}


class PadController:
    """Runs one score pad. `name` finds the pad again, and `call` says how a new one begins."""

    def __init__(self, name: str, call: Call, link: Link, on_drawn: Callable[[], None]) -> None:
        self._link, self._on_drawn = link, on_drawn
        self._is_changing = False
        self.sheet = OpenSheet(name, call, self._on_change)

    def greet(self) -> None:
        """Shows the first scene."""
        if not self.sheet.record.rounds:
            others = "This is a new sheet. The others are under Earlier sheets."
            self._redraw(others if score_sheets() else None)
        elif self.sheet.differs_from_call:
            self._redraw(
                "This is the sheet as you left it, with the players and rules that it had then."
            )
        else:
            self._redraw("This is the sheet as you left it.")

    def obey(self, command: commands.PadCommand) -> None:
        """Carries out a browser's command, unless the sheet on its screen is out of date."""
        if self.sheet.catch_up():
            self._redraw(None)
            raise GinError("This sheet was changed in another pad. Look at it, and try again.")
        self.carry_out(command)

    def carry_out(self, command: commands.PadCommand) -> None:
        with self._changing() as say:
            sheet, record = self.sheet, self.sheet.record
            match command:
                case commands.EnterResult(None, points, _, hand, before):
                    if points:
                        raise GinError(
                            f"A void hand has no winner, so it cannot score {quoted(points)}."
                        )
                    say += self._enter(VOID, hand, before)
                case commands.EnterResult(winner, points, kind, hand, before):
                    points = whole_number(points, "The points", 0, 4 * MOST_POINTS)
                    say += self._enter(Line(winner, points, kind), hand, before)
                case commands.EnterCounts(knocker, counts, big_gin, doubled, hand, before):
                    under = sheet.rules_at(hand or before)
                    line, working = line_from_counts(under, knocker, *counts, big_gin, doubled)
                    say += self._enter(line, hand, before, working)
                case commands.SwapLine(hand):
                    with self._noting_regrouping(say):
                        line = swap_line(sheet.hand(hand), hand)
                        say.append(f"Hand {hand} now goes to {record.names[line.winner or 0]}.")
                case commands.DeleteLine(hand):
                    sheet.hand(hand).delete()
                    say.append(f"Hand {hand} is deleted. Undo brings it back.")
                case commands.UndoEntry():
                    say.append(record.undo())
                case commands.RedoEntry():
                    say.append(record.redo())
                case commands.SetUpSheet(rules, names, score, dealer, scope):
                    new = with_changes(next_rules(record), rules)
                    say += self._set_up(new, scope, read_names(names), read_score(score), dealer)
                case commands.NewSheet():
                    if record.rounds:
                        say.append("The previous sheet is kept under Earlier sheets.")
                    sheet.turn_to(None)
                case commands.OpenEarlierSheet(name):
                    sheet.turn_to(name)
                case _:
                    raise NotImplementedError(command.action)

    def _enter(
        self, line: Line, hand: int | None, before: int | None, working: str = ""
    ) -> list[str]:
        record, say = self.sheet.record, list[str]()
        with nullcontext() if hand is before is None else self._noting_regrouping(say):
            number = self.sheet.enter(line, hand, before)
            if line.winner is None:
                say.append(f"Hand {number} is void.")
            else:
                points = working or counted(line.points, "point")
                say.append(f"Hand {number}: {record.names[line.winner]} scores {points}.")
        return say

    @contextmanager
    def _noting_regrouping(self, say: list[str]) -> Iterator[None]:
        """Adds a sentence if the change inside makes more matches of the sheet, or fewer."""
        before = len([*matches_in(self.sheet.record)])
        yield
        if (after := len([*matches_in(self.sheet.record)])) > before:
            say.append("The match now ends sooner, so the later hands begin another.")
        elif after < before:
            say.append("The match no longer ends there, so the later hands count in it.")

    def _set_up(
        self,
        rules: Rules,
        scope: Scope | None,
        names: tuple[str, str],
        head_start: Pair,
        dealer: int,
    ) -> Iterator[str]:
        def points() -> list[int]:
            return [one.result.points if one.result else 0 for one in self.sheet.record.rounds]

        def hands(numbers: list[int]) -> str:
            return f"hand{'s' if len(numbers) > 1 else ''} {listed(map(str, numbers))}"

        before = points()
        doubtful = self.sheet.set_up(rules, scope, names, head_start, dealer)
        if scope:
            yield f"{_FROM_WHEN[scope]} {in_brief(rules)}."
        if changed := [at + 1 for at, now in enumerate(points()) if now != before[at]]:
            yield f"The new bonuses are counted in {hands(changed)}."
        if doubtful:
            yield (
                f"Check the points of {hands(doubtful)}: they are as entered, and may not fit "
                "the new rules."
            )

    @contextmanager
    def _changing(self) -> Iterator[list[str]]:
        """Yields a list for sentences, which are shown once the change is made."""
        with self._link.lock:
            self._is_changing = True
            try:
                with locked():
                    self.sheet.catch_up()
                    yield (say := list[str]())
                    self.sheet.keep()
            finally:
                self._is_changing = False
            self._redraw(" ".join(say) or None)

    def _on_change(self) -> None:
        with self._link.lock:
            if not self._is_changing:
                self.sheet.catch_up()  # an undo may have changed the head start
                self._redraw(None)

    def _redraw(self, notice: str | None) -> None:
        if failure := self.sheet.error:
            notice = not_saved("The sheet", failure)
        self._link.show(pad_scene(self.sheet, notice))
        self._on_drawn()
