"""A table's play within one kernel. hosting.py has the same members, for a match by link."""

from collections.abc import Sequence

from gin_widget.display.pictures import covered_picture, view_picture
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View, summary
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair, mine_first
from gin_widget.explain.steps.step import Step
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.seats import Seats
from gin_widget.live.table.controller import TableController
from gin_widget.live.table.handlers import obey
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.records.record import Record


class LocalPlay:
    """Against the computer, between two people at one screen, or between two bots."""

    def __init__(self, controller: TableController) -> None:
        self._controller, self._series = controller, controller.series

    @property
    def match(self) -> Match:
        return self._series.scored.match

    @property
    def position(self) -> Position:
        return self._series.on_table.position

    @property
    def view(self) -> View:
        return self._controller.view

    @property
    def record(self) -> Record:
        return self._controller.record_of(self._series.scored)

    @property
    def outlook(self) -> tuple[View, Pair, bool]:
        """The view on show, the score, and whether a person plays that seat."""
        view, seats = self.view, self._series.scored.seats
        return view, mine_first(self.match.score, seats.home), view.seat in seats.people

    def play(self, move: Move | str) -> None:
        with self._controller.changing():
            self._series.on_table.play(self._controller.near, move)

    def next_round(self) -> None:
        with self._controller.changing():
            self._series.on_table.next_round()

    def new_match(
        self,
        opponent: Level | Bot | None,
        rules: Rules | None,
        score: Sequence[int] | None,
        names: Sequence[str] | None,
    ) -> None:
        self._controller.new_match(opponent, rules, score, names)

    def step(self) -> Step | Move:
        return self._controller.step()

    def obey(self, command: BoardCommand) -> None:
        obey(self._controller, command)

    def picture(self, remark: str) -> str:
        return table_picture(self.view, self._series.on_table.seats, remark)

    def describe(self) -> str:
        seats = self._series.scored.seats
        return table_description(self.view, seats, seats.home, self.match.score)


def table_picture(view: View, seats: Seats, remark: str) -> str:
    """Between two people, a saved notebook shows neither hand until the round is over."""
    if seats.kind == "people" and not view.outcome:
        return covered_picture(view, remark)
    return view_picture(view, remark, [seats.portrait(0), seats.portrait(1)])


def table_description(view: View, seats: Seats, home: int, score: Pair) -> str:
    mine, theirs = mine_first(score, home)
    whose = "" if seats.kind == "computer" else f"of {seats[home].name} "
    return f"{whose}against {seats[1 - home].name}, {mine} to {theirs}: {summary(view.public)}"
