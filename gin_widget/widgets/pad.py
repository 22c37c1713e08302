"""The score pad as Python sees it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args

import traitlets

from gin_widget.display.records import record_picture
from gin_widget.engine.errors import GinError, one_of, quoted, seat_number, whole_number
from gin_widget.engine.rules import MOST_POINTS, Rules, as_rules, differences, with_changes
from gin_widget.engine.scoring.hand_score import OutcomeKind
from gin_widget.engine.scoring.match_score import MatchResult
from gin_widget.engine.scoring.possible_results import VOID
from gin_widget.engine.scoring.scoreboard import Line, Pair, Scoreboard, read_score, starting_at
from gin_widget.engine.text.names import read_names, same_for_any_spelling
from gin_widget.explain.wording.sentences import counted, listed
from gin_widget.library.score_sheets import PadState
from gin_widget.library.search import score_sheets
from gin_widget.live.link import UNKNOWN_COMMAND
from gin_widget.live.pad.open_sheet import OpenSheet
from gin_widget.live.pad.scene import pad_scene
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.live.scenes.options import OPTIONS
from gin_widget.records.record import Record
from gin_widget.records.score_pad import line_from_counts, matches_in
from gin_widget.storage.store import locked
from gin_widget.widgets.base import SceneWidget, bundled


class ScorePad(SceneWidget):
    """Keeps the score of a game with real cards. `score` is a head start.

    It is saved at every change, and opened again by its `name`, or with none by the same call.

    >>> pad = ScorePad(names=("Ana", "Ben"))
    >>> pad.knock("Ana", 4, 23)
    >>> pad.add("Ben", 31, "gin")
    >>> pad.add("Ben", 41, "gin", hand=2)
    >>> pad.score, pad.record.rounds[0].result
    ((19, 41), Line(winner=0, points=19, kind='knock'))
    """

    _esm = bundled("pad.js")
    _css = bundled("pad.css")
    _TIMELESS = frozenset({"set up"})
    _options = traitlets.Unicode(OPTIONS).tag(sync=True)

    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points, in the first open game.")

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        names: Sequence[str] | None = None,
        score: Sequence[int] | None = None,
        name: str = "",
    ) -> None:
        start, players = starting_at(as_rules(rules), read_score(score)), read_names(names)
        spelt = [*map(same_for_any_spelling, players)]
        call = json.dumps([spelt, differences(start.rules), start.score])
        asked = PadState(start.rules, players, start.score, call=call)
        key = same_for_any_spelling(str(name)) or call
        self._sheet = OpenSheet(key, asked, self._on_change)
        self._is_changing = False
        super().__init__(pad_scene(self._sheet, self._greeting()))
        self.set_trait("score", self._sheet.scoreboard.score)

    def _greeting(self) -> str | None:
        if not self.record.rounds:
            return (
                "This is a new sheet. The others are under Earlier sheets."
                if score_sheets()
                else None
            )
        if self._sheet.differs_from_call:
            return "This is the sheet as you left it, with the players and rules that it had then."
        return "This is the sheet as you left it."

    @property
    def record(self) -> Record:
        """The open sheet as a record. Each of its hands is a `PadLine`: a result with no cards."""
        return self._sheet.record

    @property
    def scores(self) -> tuple[Pair, ...]:
        """The hand points of each game: three in Hollywood, and otherwise one."""
        return tuple(game.score for game in self._sheet.scoreboard.games)

    @property
    def result(self) -> MatchResult | None:
        """The result of the match, or None unless the last hand ended it."""
        return self.record.result

    def add(
        self,
        winner: int | str | None,
        points: int = 0,
        kind: str | None = None,
        *,
        hand: int | None = None,
    ) -> None:
        """Enter a hand's points, with any bonus and doubling. No winner is a void hand.

        With `hand`, counted from 1, that line is corrected.
        """
        if winner is None:
            if points:
                raise GinError(f"A void hand has no winner, so it cannot score {quoted(points)}.")
            return self._enter(VOID, hand, "")
        kinds: dict[str, OutcomeKind] = {one: one for one in get_args(OutcomeKind) if one != "void"}
        ending = None if kind is None else kinds[one_of(kind, "kind", kinds)]
        points = whole_number(points, "The points", 0, 4 * MOST_POINTS)
        return self._enter(Line(self._seat(winner), points, ending), hand, "")

    def knock(
        self,
        knocker: int | str,
        deadwood: int,
        defenders_deadwood: int,
        *,
        big_gin: bool = False,
        doubled: bool = False,
        hand: int | None = None,
    ) -> None:
        """Enter a hand by its two counts, after any layoffs. Gin is a knock with 0."""
        counts = deadwood, defenders_deadwood
        rules, seat = self.record.rules, self._seat(knocker)
        line, working = line_from_counts(rules, seat, *counts, bool(big_gin), bool(doubled))
        self._enter(line, hand, working)

    def delete(self, hand: int) -> None:
        """Delete a hand, counted from 1. The later scores follow."""
        with self._changing() as say:
            self._sheet.hand(hand).delete()
            say.append(f"Hand {hand} is deleted. Undo brings it back.")

    def undo(self) -> None:
        """Take back the last change to the sheet."""
        with self._changing() as say:
            say.append(self.record.undo())

    def redo(self) -> None:
        """Make the last change that was undone again."""
        with self._changing() as say:
            say.append(self.record.redo())

    def new_sheet(self) -> None:
        """Start afresh. The last sheet is kept, and the pad and the study both list it."""
        with self._changing() as say:
            if self.record.rounds:
                say.append("The last sheet is kept, under Earlier sheets.")
            self._sheet.turn_to(None)

    def _seat(self, player: int | str) -> int:
        if not isinstance(player, str):
            return seat_number(player)
        names = [*map(same_for_any_spelling, self.record.names)]
        if same_for_any_spelling(player) not in names:
            first, second = map(quoted, self.record.names)
            raise GinError(f"The players are {first} and {second}, not {quoted(player)}.")
        return names.index(same_for_any_spelling(player))

    def _enter(self, line: Line, hand: int | None, working: str) -> None:
        with self._changing() as say:
            matches = len([*matches_in(self.record)])
            self._sheet.enter(line, hand)
            number = hand or len(self.record.rounds)
            if line.winner is None:
                say.append(f"Hand {number} is void.")
            else:
                points = working or counted(line.points, "point")
                say.append(f"Hand {number}: {self.record.names[line.winner]} scores {points}.")
            if hand and len([*matches_in(self.record)]) > matches:
                say.append("The match now ends sooner, so the later hands begin another.")

    def _set_up(self, start: Scoreboard, names: tuple[str, str], dealer: int) -> None:
        def points() -> list[int]:
            return [one.result.points if one.result else 0 for one in self.record.rounds]

        def hands(numbers: list[int]) -> str:
            return f"hand{'s' if len(numbers) > 1 else ''} {listed(map(str, numbers))}"

        with self._changing() as say:
            before = points()
            doubtful = self._sheet.set_up(start, names, dealer)
            if changed := [at + 1 for at, now in enumerate(points()) if now != before[at]]:
                say.append(f"The new bonuses are counted in {hands(changed)}.")
            if doubtful:
                say.append(f"Check {hands(doubtful)}, where the points stay as entered.")

    @contextmanager
    def _changing(self) -> Iterator[list[str]]:
        """What is put in the list is said once the change is made."""
        with self._lock:
            self._is_changing = True
            try:
                with locked():
                    self._sheet.catch_up()
                    yield (say := list[str]())
                    self._sheet.keep()
            finally:
                self._is_changing = False
            self._redraw(" ".join(say) or None)

    def _on_change(self) -> None:
        with self._lock:
            if not self._is_changing:
                self._sheet.catch_up()  # an undo may have changed the head start
                self._redraw(None)

    def _redraw(self, notice: str | None) -> None:
        if failure := self._sheet.error:
            notice = not_saved("The sheet", failure)
        self._show(pad_scene(self._sheet, notice))
        self.set_trait("score", self._sheet.scoreboard.score)

    def _obey(self, command: dict[str, Any]) -> None:
        if self._sheet.catch_up():
            self._redraw(None)
            raise GinError("This sheet was changed in another pad. Look at it, and try again.")
        hand = command.get("hand")
        match command:
            case {"action": "result", "winner": winner, "points": points, "kind": kind}:
                self.add(winner, points, kind, hand=hand)
            case {"action": "counts", "knocker": knocker, "counts": [mine, theirs]}:
                flags = {
                    "big_gin": bool(command.get("bigGin")),
                    "doubled": bool(command.get("doubled")),
                }
                self.knock(knocker, mine, theirs, hand=hand, **flags)
            case {"action": "delete", "hand": int(number)}:
                self.delete(number)
            case {"action": "undo"}:
                self.undo()
            case {"action": "redo"}:
                self.redo()
            case {
                "action": "set up",
                "rules": dict(rules),
                "names": names,
                "score": score,
                "dealer": dealer,
            }:
                start = starting_at(with_changes(self.record.rules, rules), read_score(score))
                self._set_up(start, read_names(names), seat_number(dealer))
            case {"action": "new sheet"}:
                self.new_sheet()
            case {"action": "open", "name": str(name)}:
                with self._changing():
                    self._sheet.turn_to(name)
            case _:
                raise GinError(UNKNOWN_COMMAND)

    def _still_picture(self, remark: str) -> str:
        return record_picture(self.record, remark)

    def __repr__(self) -> str:
        return "<ScorePad of {} against {}, {} to {}>".format(*self.record.names, *self.score)
