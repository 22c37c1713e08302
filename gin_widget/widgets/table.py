"""The table as Python sees it."""

from collections.abc import Sequence
from typing import Any

import traitlets

from gin_widget.display.pictures import covered_picture, view_picture
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View, summary
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import mine_first, read_score
from gin_widget.explain.steps.step import Step
from gin_widget.live.autosave import Autosave
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.options import OPTIONS
from gin_widget.live.seats import against, two_bots
from gin_widget.live.table.commands import TIMELESS, obey
from gin_widget.live.table.controller import TableController
from gin_widget.live.table.game import Game
from gin_widget.live.table.scene import table_scene
from gin_widget.players.deal_from import deal_from
from gin_widget.players.protocol import Bot
from gin_widget.records.record import Record
from gin_widget.situations.views import ViewLike, as_view
from gin_widget.situations.what_if import suppose
from gin_widget.storage.settings import load_settings
from gin_widget.widgets.base import SceneWidget, bundled


class Table(SceneWidget):
    """Made by `gin.play` or `gin.watch`.

    `hand`, `deadwood`, `score` and `phase` are read-only traits to observe or link. They change
    once the computer has answered, so an observer always finds it your turn, or the round over.
    Between two people they follow whoever is to move, but `score` stays in the order of the names.
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _TIMELESS = TIMELESS
    _options = traitlets.Unicode(OPTIONS).tag(sync=True)

    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the cards you hold.")
    hand = traitlets.Instance(Hand, args=(), read_only=True, help="The cards you hold.")
    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points: yours, and then theirs.")
    phase = traitlets.Unicode(read_only=True, help="offer, draw, discard, layoff or over.")

    def __init__(
        self, game: Game, save: bool, paused: bool = False, **own_preferences: object
    ) -> None:
        self._game = game
        super().__init__(table_scene(game, Remarks()), **own_preferences)
        self._controller = TableController(
            game, Autosave(game, save), self._link, self._update_traits, paused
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

    def new_match(
        self,
        opponent: str | Bot | None = None,
        *,
        rules: Rules | None = None,
        score: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        """Leave this match for a new one. What is not given stays the same."""
        self._controller.new_match(opponent, rules, score, names)

    def step(self) -> Step | Move:
        """With open hands, show the computer's next step of reasoning, and last of all its move.

        Where two bots play, pause and make one move.
        """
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
            self.set_trait("score", mine_first(self.match.score, self._game.seating.home))
            self.set_trait("phase", self.view.phase)

    def _still_picture(self, remark: str) -> str:
        if self._game.sitting.kind == "people" and not self.view.outcome:
            return covered_picture(self.view, remark)
        return view_picture(self.view, remark)

    def __repr__(self) -> str:
        seating = self._game.seating
        mine, theirs = mine_first(self.match.score, seating.home)
        home = "" if seating.kind == "computer" else f"of {seating.south.name} "
        state = f"{mine} to {theirs}: {summary(self.view.public)}"
        return f"<Table {home}against {seating.away.name}, {state}>"


def play(
    opponent: str | Bot | None = None,
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | ViewLike | None = None,
    open_hands: bool = False,
    coach: bool | None = None,
    guided: bool = False,
    save: bool = True,
    score: Sequence[int] | None = None,
    seat: int | None = None,
    names: Sequence[str] | None = None,
) -> Table:
    """A table with a match against a level ("easy", "standard", "expert") or a bot of your own.

    Against "person", two people with these `names` take turns at the screen. `score` is a head
    start, with your points first. You sit at `seat`, which is 0 unless `start` is another's view.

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
    seed = as_seed(seed)
    if start is not None and not isinstance(start, Position):
        view = as_view(start)
        start, rules = deal_from(suppose(view, rules=rules), seed), None
        seat = view.seat if seat is None else seat
    seating = against(
        "standard" if opponent is None else opponent, seed, 0 if seat is None else seat, names
    )
    head_start = None if score is None else mine_first(read_score(score), seating.home)
    match = Match(rules, seed, start=start, score=head_start)
    game = Game(match, seating, start is None, bool(open_hands))
    if guided:
        game.start_practice(guided_part=0)
    return Table(game, bool(save), **({} if coach is None else {"coach": bool(coach)}))


def watch(
    first: str | Bot = "expert",
    second: str | Bot = "standard",
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | None = None,
    score: Sequence[int] | None = None,
    paused: bool = False,
) -> Table:
    """A table at which two bots play, with both hands open and the reason for each move.

    It plays on while it is on screen, unless it is `paused`. No match is saved.

    >>> table = watch("expert", "easy", start=gin.deal(hands=("78h", None), upcard="9h", dealer=1))
    >>> table.step()
    <Move take>
    """
    match = Match(rules, seed, start=start, score=score)
    game = Game(match, two_bots(first, second, match.seed), start is None, open_hands=True)
    return Table(game, save=False, paused=bool(paused))
