"""The table: a match against the computer, played on screen or from Python."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import traitlets

from gin_widget.display.pictures import view_picture
from gin_widget.engine.chance import Seed
from gin_widget.engine.errors import GinError
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.position import Position
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View, summary
from gin_widget.explain.figures import Step
from gin_widget.players.levels import bot
from gin_widget.players.player import Bot
from gin_widget.widgets import commentary
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.game import COMPUTER, Game
from gin_widget.widgets.reasoning_scene import reasoning_scene
from gin_widget.widgets.table_scene import Remarks, table_scene


class Table(SceneWidget):
    """Made by `gin.play`. You sit at seat 0.

    `deadwood`, `score` and `phase` are read-only traits to observe or link. They change once
    the computer has answered, so an observer always finds it your turn, or the round over.
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")

    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the cards you hold.")
    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points: yours, the computer's.")
    phase = traitlets.Unicode(read_only=True, help="offer, draw, discard, layoff or over.")

    def __init__(self, game: Game) -> None:
        self._game = game
        self._revision = self._steps_shown = 0
        self._scene = table_scene(game, self._revision, Remarks())
        super().__init__()
        self._let_computer_answer()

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

    def play(self, move: Move | str) -> None:
        """Make your move, and let the computer answer."""
        self._do(lambda: self._game.play(move))

    def next_round(self) -> None:
        """Deal the next hand, once this one is over."""
        self._do(self._game.next_round)

    def new_match(self, opponent: str | Bot | None = None, *, rules: Rules | None = None) -> None:
        """Leave this match for a new one. What is not given stays the same."""
        self._do(lambda: self._game.new_match(opponent, rules))

    def step(self) -> Step | Move:
        """With open hands, show the computer's next step of reasoning, and last of all its move."""
        with self._lock:
            game = self._game
            self._check_computer_waits()
            steps = commentary.steps_of(game.opponent, game.position.view(COMPUTER))
            if self._steps_shown == len(steps):
                self._move_computer(whole_turn=False)
                return game.position.moves[-1]
            self._steps_shown += 1
            heading = f"{game.opponent.name} thinks: {self._steps_shown} of {len(steps)}"
            self._publish(thinking=reasoning_scene(heading, [steps[self._steps_shown - 1]]))
            return steps[self._steps_shown - 1]

    def _check_computer_waits(self) -> None:
        if not self._game.open_hands:
            raise GinError("Steps would give its cards away. Use gin.play(..., open_hands=True).")
        if self.position.turn != COMPUTER:
            state = "the hand is over" if self.position.outcome else "it is your turn"
            raise GinError(f"The computer has nothing to think about: {state}.")

    def _obey(self, command: dict[str, Any]) -> None:
        game = self._game
        match command:
            case {"action": "play", "move": str(move)}:
                self.play(move)
            case {"action": "best layoffs"}:
                self._do(game.make_best_layoffs)
            case {"action": "next round"}:
                self.next_round()
            case {"action": "new match", "level": str() | None as level, "rules": dict(rules)} if (
                rules.keys() <= asdict(game.match.rules).keys()
            ):
                self.new_match(level, rules=replace(game.match.rules, **rules))
            case {"action": "start practice"}:
                self._do(game.start_practice)
            case {"action": "end practice"}:
                self._do(game.end_practice)
            case {"action": "undo"}:
                self._do(game.undo)
            case {"action": "hint"}:
                self._publish(callout=commentary.hint(game.view))
            case {"action": "explain hint"}:
                self._publish(reasoning=commentary.hint_steps(game.view))
            case {"action": "why", "event": int(event)}:
                self._publish(
                    reasoning=commentary.reasons_for_event(game.opponent, game.position, event)
                )
            case {"action": "dismiss"}:
                self._publish()
            case {"action": "step"}:
                self.step()
            case {"action": "finish turn"}:
                self._check_computer_waits()
                self._move_computer(whole_turn=True)
            case _:
                raise GinError("The table does not know that command.")

    def _do(self, change: Callable[[], None]) -> None:
        with self._lock:
            change()
            self._steps_shown = 0
            self._publish()  # before the computer thinks, so that the person's move shows at once
            self._let_computer_answer()

    def _let_computer_answer(self) -> None:
        if self._game.position.turn == COMPUTER and not self._game.open_hands:
            self._move_computer(whole_turn=True)
        else:
            self._update_traits()

    def _move_computer(self, whole_turn: bool) -> None:
        game, player, notice, interrupted = self._game, self._game.opponent.bot, None, False
        while game.position.turn == COMPUTER:
            try:
                game.play_computers_move(player)
            except BaseException as error:
                # Only its type is shown: its text may name the computer's cards.
                self.error, interrupted = error, isinstance(error, KeyboardInterrupt)
                notice = (
                    f"{game.opponent.name} failed ({type(error).__name__}), "
                    "so Standard played for it. See .error."
                )
                game.play_computers_move(player := bot("standard"))
            if not whole_turn:
                break
        self._steps_shown = 0
        self._publish(notice=notice)
        self._update_traits()
        if interrupted:
            raise KeyboardInterrupt

    def _update_traits(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("deadwood", self.view.hand.deadwood)
            self.set_trait("score", self.match.score)
            self.set_trait("phase", self.view.phase)

    def _publish(self, **remarks: Any) -> None:
        self._revision += 1
        self._scene = table_scene(self._game, self._revision, Remarks(**remarks))

    def _still_picture(self, remark: str) -> str:
        return view_picture(self.view, remark)

    def __repr__(self) -> str:
        mine, theirs = self.match.score
        name = self._game.opponent.name
        return f"<Table against {name}, {mine} to {theirs}: {summary(self.view.public)}>"


def play(
    opponent: str | Bot = "standard",
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | None = None,
    open_hands: bool = False,
) -> Table:
    """A table with a match against a level ("easy", "standard", "expert") or a bot of your own.

    `start` is a position to play on from. With `open_hands` both hands are face up, and the
    computer moves only as you `step()` through its reasoning.

    >>> table = play("easy", seed=7)
    >>> table.play("pass")
    >>> table.phase, table.score
    ('draw', (0, 0))
    """
    return Table(Game(opponent, rules, seed, start, bool(open_hands)))
