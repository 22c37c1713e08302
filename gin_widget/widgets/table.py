"""The table as Python sees it."""

import json
from collections.abc import Sequence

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
from gin_widget.explain.deal_from import deal_from
from gin_widget.explain.steps.step import Step
from gin_widget.live.autosave import Autosave
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.scenes.options import OFFERED
from gin_widget.live.seats import against, two_bots
from gin_widget.live.table.controller import TableController
from gin_widget.live.table.handlers import obey
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.records.record import Record
from gin_widget.situations.views import ViewLike, as_view
from gin_widget.situations.what_if import suppose
from gin_widget.storage.settings import load_settings
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.study import RENDERERS


class Table(SceneWidget[BoardCommand]):
    """A table is the widget at which a match is played. `gin.play` and `gin.watch` make one.

    Its four read-only traits can be observed or linked. They change once the computer has
    answered, so an observer always finds that it is your turn or that the round is over. Between
    two people they follow whoever is to move, but `score` stays in the order of the names.

    Attributes:
        hand: The cards that you hold.
        deadwood: The least deadwood of those cards.
        score: The hand points so far: yours, and then your opponent's.
        phase: The stage of the round: "offer", "draw", "discard", "layoff" or "over".
        error: The last exception raised by a bot or by a click, or None.
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _COMMANDS = BoardCommand
    _options = traitlets.Unicode(json.dumps(OFFERED)).tag(sync=True)

    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the cards you hold.")
    hand = traitlets.Instance(Hand, args=(), read_only=True, help="The cards you hold.")
    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points: yours, and then theirs.")
    phase = traitlets.Unicode(read_only=True, help="offer, draw, discard, layoff or over.")

    def __init__(
        self, series: MatchSeries, save: bool, paused: bool = False, **own_preferences: object
    ) -> None:
        super().__init__(**own_preferences)
        self._series = series
        self._controller = TableController(
            series, Autosave(series, save), self._link, RENDERERS, self._update_traits, paused
        )
        self._controller.greet()

    @property
    def match(self) -> Match:
        """The match that is being scored. During a practice hand it waits unchanged."""
        return self._series.scored.match

    @property
    def position(self) -> Position:
        """The round on the table, with both players' cards."""
        return self._series.on_table.position

    @property
    def view(self) -> View:
        """The round on the table, as far as you can see it."""
        return self._controller.view

    @property
    def record(self) -> Record:
        """The record of the match so far. Notes that you add to it are kept with the match.

        Of a round that is still in play, it holds only what you have seen.
        """
        return self._controller.record_of(self._series.scored)

    def play(self, move: Move | str) -> None:
        """Make your move, such as "draw" or "discard Kc", and let the computer answer."""
        with self._controller.changing():
            self._series.on_table.play(self._controller.near, move)

    def next_round(self) -> None:
        """Deal the next hand, once this one is over."""
        with self._controller.changing():
            self._series.on_table.next_round()

    def new_match(
        self,
        opponent: Level | Bot | None = None,
        *,
        rules: Rules | None = None,
        score: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        """Leave this match for a new one. What is not given stays the same."""
        self._controller.new_match(opponent, rules, score, names)

    def step(self) -> Step | Move:
        """Show and return the computer's next step of reasoning, at a table with open hands.

        After its last step, this makes its move and returns that. Where two bots play, it pauses
        them, makes one move and returns it.
        """
        return self._controller.step()

    def close(self) -> None:
        """Save the match and close the widget. You can still read the match from Python."""
        if self.comm is not None and "_controller" in vars(self):
            self._controller.autosave.write()
        super().close()

    def _obey(self, command: BoardCommand) -> None:
        obey(self._controller, command)

    def _update_traits(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("hand", self.view.hand)
            self.set_trait("deadwood", self.view.hand.deadwood)
            self.set_trait("score", mine_first(self.match.score, self._series.scored.seats.home))
            self.set_trait("phase", self.view.phase)

    def _still_picture(self, remark: str) -> str:
        if self._series.on_table.seats.kind == "people" and not self.view.outcome:
            return covered_picture(self.view, remark)
        seats = self._series.on_table.seats
        return view_picture(self.view, remark, [seats.portrait(0), seats.portrait(1)])

    def __repr__(self) -> str:
        seats = self._series.scored.seats
        mine, theirs = mine_first(self.match.score, seats.home)
        home = "" if seats.kind == "computer" else f"of {seats[0].name} "
        state = f"{mine} to {theirs}: {summary(self.view.public)}"
        return f"<Table {home}against {seats.away.name}, {state}>"


def _dealt_from(start: ViewLike, rules: Rules | None, seed: Seed) -> Position:
    return deal_from(suppose(as_view(start), rules=rules), seed)


def play(
    opponent: Level | Bot | None = None,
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
    """Return a table at which you play a match.

    With no opponent, rules, seed or start, the table has the options that you last chose.

    Args:
        opponent: A level ("easy", "standard" or "expert"), a rating like 1400, "adaptive" for
            your own rating, a bot of your own, or "person" for two people at one screen.
        rules: The rules of the match.
        seed: A number or some text. The same seed gives the same deals.
        start: A position to play on from. A view, its code or a record's node will do too, and
            the cards that it does not show are then dealt as Expert thinks likely.
        open_hands: Whether both hands are face up. The computer then moves only as you `step()`
            through its reasoning.
        coach: Whether to stop you before a costly move.
        guided: Whether to begin with the guided practice.
        save: Whether matches at this table are saved.
        score: A head start, with your points first.
        seat: Your seat. It is 0, unless `start` is a view from seat 1.
        names: The names of two people.

    >>> table = play("easy", seed=7)
    >>> table.play("pass")
    >>> table.phase, table.score
    ('draw', (0, 0))
    """
    if opponent is None and rules is None and seed is None and start is None:
        opponent, rules, *_ = load_settings()
    seed = as_seed(seed)
    if start is not None and not isinstance(start, Position):
        seat = as_view(start).seat if seat is None else seat
        start, rules = _dealt_from(start, rules, seed), None
    seats = against(
        "standard" if opponent is None else opponent, seed, 0 if seat is None else seat, names
    )
    head_start = None if score is None else mine_first(read_score(score), seats.home)
    match = Match(rules, seed, start=start, score=head_start)
    live = LiveMatch(match, seats, open_hands=bool(open_hands), is_dealt_by_seed=start is None)
    series = MatchSeries(live)
    if guided:
        series.start_guide(0)
    return Table(series, bool(save), **({} if coach is None else {"coach": bool(coach)}))


def watch(
    first: Level | Bot = "expert",
    second: Level | Bot = "standard",
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | ViewLike | None = None,
    score: Sequence[int] | None = None,
    paused: bool = False,
) -> Table:
    """Return a table at which two bots play, with both hands open and a reason for each move.

    They play on while the table is on screen, unless it is `paused`. The match is not saved.
    The other arguments are as for `gin.play`, with the first bot in seat 0.

    >>> table = watch("expert", "easy", start=gin.deal(hands=("78h", None), upcard="9h", dealer=1))
    >>> table.step()
    <Move take>
    """
    seed = as_seed(seed)
    if start is not None and not isinstance(start, Position):
        start, rules = _dealt_from(start, rules, seed), None
    match = Match(rules, seed, start=start, score=score)
    seats = two_bots(first, second, match.seed)
    live = LiveMatch(match, seats, open_hands=True, is_dealt_by_seed=start is None)
    return Table(MatchSeries(live), save=False, paused=bool(paused))
