"""The table as Python sees it."""

from typing import Any

import traitlets

from gin_widget.display.pictures import view_picture
from gin_widget.engine.hand import Hand
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.position import Position
from gin_widget.engine.retracing import from_seat_0
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.supposing import suppose
from gin_widget.engine.view import View, summary
from gin_widget.explain.steps import Step
from gin_widget.players.protocol import Bot
from gin_widget.playing_out import as_view, deal_from
from gin_widget.records.record import Record
from gin_widget.records.tree import Point
from gin_widget.storage.settings import load_settings
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.scenes.board import Remarks
from gin_widget.widgets.table.autosave import Autosave
from gin_widget.widgets.table.commands import TIMELESS, obey
from gin_widget.widgets.table.controller import TableController
from gin_widget.widgets.table.game import Game
from gin_widget.widgets.table.options import OPTIONS
from gin_widget.widgets.table.scene import table_scene


class Table(SceneWidget):
    """Made by `gin.play`. You sit at seat 0.

    `hand`, `deadwood`, `score` and `phase` are read-only traits to observe or link. They change
    once the computer has answered, so an observer always finds it your turn, or the round over.
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _TIMELESS = TIMELESS
    _options = traitlets.Unicode(OPTIONS).tag(sync=True)

    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the cards you hold.")
    hand = traitlets.Instance(Hand, args=(), read_only=True, help="The cards you hold.")
    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points: yours, the computer's.")
    phase = traitlets.Unicode(read_only=True, help="offer, draw, discard, layoff or over.")

    def __init__(self, game: Game, save: bool, **own_preferences: object) -> None:
        self._game = game
        super().__init__(table_scene(game, Remarks()), **own_preferences)
        self._controller = TableController(
            game, Autosave(game, save), self._link, self._update_traits
        )
        self._controller.greet()

    @property
    def match(self) -> Match:
        """The match being scored, which waits as it is during a practice hand."""
        return self._game.match

    @property
    def position(self) -> Position:
        """The round on the table."""
        return self._game.position

    @property
    def view(self) -> View:
        """The round on the table, as you know it."""
        return self._game.view

    @property
    def record(self) -> Record:
        """The match so far, which keeps your notes. A round in play holds what you have seen."""
        return self._controller.record_of(self.match)

    def play(self, move: Move | str) -> None:
        """Make your move, and let the computer answer."""
        self._controller.do(lambda: self._game.play(move))

    def next_round(self) -> None:
        """Deal the next hand, once this one is over."""
        self._controller.do(self._game.next_round)

    def new_match(self, opponent: str | Bot | None = None, *, rules: Rules | None = None) -> None:
        """Leave this match for a new one. What is not given stays the same."""
        self._controller.new_match(opponent, rules)

    def step(self) -> Step | Move:
        """With open hands, show the computer's next step of reasoning, and last of all its move."""
        return self._controller.step()

    def close(self) -> None:
        if self.comm is not None and "_controller" in vars(self):
            self._controller.autosave.write()
        super().close()

    def _obey(self, command: dict[str, Any]) -> None:
        obey(self._controller, command)

    def _update_traits(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("hand", self.view.hand)
            self.set_trait("deadwood", self.view.hand.deadwood)
            self.set_trait("score", self.match.score)
            self.set_trait("phase", self.view.phase)

    def _still_picture(self, remark: str) -> str:
        return view_picture(self.view, remark)

    def __repr__(self) -> str:
        mine, theirs = self.match.score
        name = self._game.opponent.name
        return f"<Table against {name}, {mine} to {theirs}: {summary(self.view.public)}>"


def play(
    opponent: str | Bot | None = None,
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | View | str | Point | None = None,
    open_hands: bool = False,
    coach: bool | None = None,
    guided: bool = False,
    save: bool = True,
) -> Table:
    """A table with a match against a level ("easy", "standard", "expert") or a bot of your own.

    With no opponent, rules, seed or start, it has the options that you last chose.
    `start` is a position to play on from; or a view, a code or a record's node, whose unseen cards
    Expert's reading then deals. With `open_hands` both hands are face up, and the computer moves
    only as you `step()` through its reasoning. `coach` stops you before a costly move, and
    `guided` begins with the guided practice. With `save=False` no match is saved.

    >>> table = play("easy", seed=7)
    >>> table.play("pass")
    >>> table.phase, table.score
    ('draw', (0, 0))
    """
    if opponent is None and rules is None and seed is None and start is None:
        opponent, rules, *_ = load_settings()
    if start is not None and not isinstance(start, Position):
        view = as_view(start)
        start = from_seat_0(deal_from(suppose(view, rules=rules), seed), view.seat)
        rules = None
    game = Game("standard" if opponent is None else opponent, rules, seed, start, bool(open_hands))
    if guided:
        game.start_practice(guided_part=0)
    return Table(game, bool(save), **({} if coach is None else {"coach": bool(coach)}))
