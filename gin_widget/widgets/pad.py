"""The score pad as Python sees it."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal, get_args

import traitlets

from gin_widget.display.records import record_picture
from gin_widget.engine.errors import GinError, one_of, quoted, seat_number
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.hand_score import OutcomeKind
from gin_widget.engine.scoring.match_score import MatchResult
from gin_widget.engine.scoring.scoreboard import Pair, read_score
from gin_widget.engine.text.names import read_names, same_for_any_spelling, seat_named
from gin_widget.library.score_sheets import Call
from gin_widget.live.commands import pad as commands
from gin_widget.live.pad.controller import PadController
from gin_widget.live.scenes.options import OFFERED
from gin_widget.records.record import Record
from gin_widget.records.rescoring import Scope
from gin_widget.widgets.base import SceneWidget, bundled


class ScorePad(SceneWidget[commands.PadCommand]):
    """A widget that keeps the score of a game that you play with real cards.

    The sheet is saved at every change, and the same call opens it again. Like any ipywidget, a pad
    can go in a `VBox` or a `Tab`.

    Args:
        rules: The rules, if they are not the default `gin.Rules()`.
        names: The two players' names.
        score: A head start, in the order of `names`.
        name: A name for the pad, such as "Friday". With a name, the pad is found again by that
            alone.

    >>> pad = ScorePad(names=("Ana", "Ben"))
    >>> pad.knock("Ana", 4, 23)
    >>> pad.add("Ben", 31, "gin")
    >>> pad.add("Ben", 41, "gin", hand=2)
    >>> pad.score, pad.record.rounds[0].result
    ((19, 41), Line(winner=0, points=19, kind='knock'))
    """

    _esm = bundled("pad.js")
    _css = bundled("pad.css")
    _COMMANDS = commands.PadCommand
    _options = traitlets.Unicode(json.dumps(OFFERED)).tag(sync=True)

    score = traitlets.Tuple(
        (0, 0),
        read_only=True,
        help="Each player's points toward the target; in Hollywood, in the first open game.",
    )

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        names: Sequence[str] | None = None,
        score: Sequence[int] | None = None,
        name: str = "",
    ) -> None:
        call = Call(
            None if names is None else read_names(names),
            None if rules is None else as_rules(rules),
            None if score is None else read_score(score),
        )
        key = same_for_any_spelling(str(name)) or call.state.call
        super().__init__()
        self._controller = PadController(key, call, self._link, self._update_traits)
        self._controller.greet()

    @property
    def record(self) -> Record:
        """The open sheet as a `Record`. Each hand is a `PadLine`: a result with no cards."""
        return self._controller.sheet.record

    @property
    def scores(self) -> tuple[Pair, ...]:
        """The score of each game, as a pair: three pairs in Hollywood, and otherwise one."""
        return tuple(game.score for game in self._controller.sheet.scoreboard.games)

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
        before: int | None = None,
    ) -> None:
        """Enter a hand by the points that it scored.

        Args:
            winner: The name or the seat of the player who scored, or None for a void hand.
            points: What the hand scored, including any bonus and doubling.
            kind: How the hand ended: "knock", "undercut", "gin" or "big gin". It is needed only
                under rules with extra boxes.
            hand: The number of a hand to correct, counted from 1. By default a new hand is added.
            before: The number of a hand above which to insert this one, if it was forgotten.
        """
        kinds: dict[str, OutcomeKind] = {one: one for one in get_args(OutcomeKind) if one != "void"}
        ending = None if kind is None or winner is None else kinds[one_of(kind, "kind", kinds)]
        seat = None if winner is None else self._seat(winner)
        self._controller.carry_out(commands.EnterResult(seat, points, ending, hand, before))

    def knock(
        self,
        knocker: int | str,
        deadwood: int,
        defenders_deadwood: int,
        *,
        big_gin: bool = False,
        doubled: bool = False,
        hand: int | None = None,
        before: int | None = None,
    ) -> None:
        """Enter a hand by the two players' deadwood, and let the pad work out the points.

        Args:
            knocker: The name or the seat of the player who knocked or went gin.
            deadwood: The knocker's deadwood, which is 0 for gin.
            defenders_deadwood: The other player's deadwood, after any layoffs.
            big_gin: Whether the knocker melded all eleven cards.
            doubled: Whether the first upcard was a spade, under rules with `spades_double`.
            hand: The number of a hand to correct, counted from 1. By default a new hand is added.
            before: The number of a hand above which to insert this one, if it was forgotten.
        """
        seat, counts = self._seat(knocker), (deadwood, defenders_deadwood)
        command = commands.EnterCounts(seat, counts, bool(big_gin), bool(doubled), hand, before)
        self._controller.carry_out(command)

    def delete(self, hand: int) -> None:
        """Delete the hand with this number, counted from 1. The later scores are updated."""
        self._controller.carry_out(commands.DeleteLine(hand))

    def swap(self, hand: int) -> None:
        """Give the points of a hand, counted from 1, to the other player, and update the scores."""
        self._controller.carry_out(commands.SwapLine(hand))

    def change_rules(self, rules: Rules, scope: str = "next match") -> None:
        """Change the rules of the sheet.

        Args:
            rules: The new rules.
            scope: When they apply. With "next match", no score changes. With "this match", the
                match in play is scored again, and with "whole sheet" every match is.
        """
        scopes: dict[str, Scope] = {one: one for one in get_args(Scope)}
        sheet, chosen = self._controller.sheet, scopes[one_of(scope, "scope", scopes)]
        with self._lock:
            sheet.catch_up()
            start = sheet.record.names, sheet.start.score, self._seat(sheet.first_dealer)
            self._controller.carry_out(commands.SetUpSheet(asdict(as_rules(rules)), *start, chosen))

    def undo(self) -> None:
        """Take back the last change to the sheet."""
        self._controller.carry_out(commands.UndoEntry())

    def redo(self) -> None:
        """Make the last change that was undone again."""
        self._controller.carry_out(commands.RedoEntry())

    def new_sheet(self) -> None:
        """Start a new sheet with the same players and rules. The old one is kept."""
        self._controller.carry_out(commands.NewSheet())

    def _seat(self, player: int | str) -> Literal[0, 1]:
        if isinstance(player, str):
            if (seat := seat_named(player, self.record.names)) is None:
                first, second = map(quoted, self.record.names)
                raise GinError(f"The players are {first} and {second}, not {quoted(player)}.")
            player = seat
        return 1 if seat_number(player) else 0

    def _obey(self, command: commands.PadCommand) -> None:
        self._controller.obey(command)

    def _update_traits(self) -> None:
        self.set_trait("score", self._controller.sheet.scoreboard.score)

    def _still_picture(self, remark: str) -> str:
        return record_picture(self.record, remark)

    def __repr__(self) -> str:
        return "<ScorePad of {} against {}, {} to {}>".format(*self.record.names, *self.score)
