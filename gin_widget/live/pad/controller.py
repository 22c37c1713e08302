"""Carries out a score pad's commands, and draws it after each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rules import MOST_POINTS, with_changes
from gin_widget.engine.scoring.possible_results import VOID
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, read_score, starting_at
from gin_widget.engine.text.names import read_names
from gin_widget.explain.wording.sentences import counted, listed
from gin_widget.library.score_sheets import PadState
from gin_widget.library.search import score_sheets
from gin_widget.live.commands import pad as commands
from gin_widget.live.link import Link
from gin_widget.live.pad.open_sheet import OpenSheet
from gin_widget.live.pad.scene import pad_scene
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.records.score_pad import line_from_counts, matches_in
from gin_widget.storage.store import locked


class PadController:
    """`name` finds the pad again, and `asked` is how it begins if it is new."""

    def __init__(
        self, name: str, asked: PadState, link: Link, on_drawn: Callable[[], None]
    ) -> None:
        self._link, self._on_drawn = link, on_drawn
        self._is_changing = False
        self.sheet = OpenSheet(name, asked, self._on_change)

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
                case commands.EnterResult(None, points, _, hand):
                    if points:
                        raise GinError(
                            f"A void hand has no winner, so it cannot score {quoted(points)}."
                        )
                    say += self._enter(VOID, hand)
                case commands.EnterResult(winner, points, kind, hand):
                    points = whole_number(points, "The points", 0, 4 * MOST_POINTS)
                    say += self._enter(Line(winner, points, kind), hand)
                case commands.EnterCounts(knocker, counts, big_gin, doubled, hand):
                    line, working = line_from_counts(
                        record.rules, knocker, *counts, big_gin, doubled
                    )
                    say += self._enter(line, hand, working)
                case commands.DeleteLine(hand):
                    sheet.hand(hand).delete()
                    say.append(f"Hand {hand} is deleted. Undo brings it back.")
                case commands.UndoEntry():
                    say.append(record.undo())
                case commands.RedoEntry():
                    say.append(record.redo())
                case commands.SetUpSheet(rules, names, score, dealer):
                    start = starting_at(with_changes(record.rules, rules), read_score(score))
                    say += self._set_up(start, read_names(names), dealer)
                case commands.NewSheet():
                    if record.rounds:
                        say.append("The last sheet is kept, under Earlier sheets.")
                    sheet.turn_to(None)
                case commands.OpenEarlierSheet(name):
                    sheet.turn_to(name)
                case _:
                    raise NotImplementedError(command.action)

    def _enter(self, line: Line, hand: int | None, working: str = "") -> Iterator[str]:
        record = self.sheet.record
        matches = len([*matches_in(record)])
        self.sheet.enter(line, hand)
        number = hand or len(record.rounds)
        if line.winner is None:
            yield f"Hand {number} is void."
        else:
            points = working or counted(line.points, "point")
            yield f"Hand {number}: {record.names[line.winner]} scores {points}."
        if hand and len([*matches_in(record)]) > matches:
            yield "The match now ends sooner, so the later hands begin another."

    def _set_up(self, start: Scoreboard, names: tuple[str, str], dealer: int) -> Iterator[str]:
        def points() -> list[int]:
            return [one.result.points if one.result else 0 for one in self.sheet.record.rounds]

        def hands(numbers: list[int]) -> str:
            return f"hand{'s' if len(numbers) > 1 else ''} {listed(map(str, numbers))}"

        before = points()
        doubtful = self.sheet.set_up(start, names, dealer)
        if changed := [at + 1 for at, now in enumerate(points()) if now != before[at]]:
            yield f"The new bonuses are counted in {hands(changed)}."
        if doubtful:
            yield f"Check {hands(doubtful)}, where the points stay as entered."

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
