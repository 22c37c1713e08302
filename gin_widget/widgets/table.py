"""The table: a match against the computer, played on screen or from Python."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import traitlets

from gin_widget.coaching import guide
from gin_widget.display.pictures import view_picture
from gin_widget.engine.chance import Seed
from gin_widget.engine.errors import GinError
from gin_widget.engine.hand import Hand
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.position import Position
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View, summary
from gin_widget.explain.figures import Step
from gin_widget.players.levels import bot
from gin_widget.players.player import Bot
from gin_widget.records import saved
from gin_widget.records.record import Record
from gin_widget.widgets import commentary
from gin_widget.widgets.base import UNKNOWN_COMMAND, SceneWidget, bundled
from gin_widget.widgets.desk.desk import TIMELESS, Desk
from gin_widget.widgets.game import COMPUTER, PERSON, Game, best_layoffs
from gin_widget.widgets.high_scores import high_scores
from gin_widget.widgets.keeper import Keeper
from gin_widget.widgets.reasoning_scene import reasoning_scene
from gin_widget.widgets.settings import load_settings, store_options
from gin_widget.widgets.table_scene import Remarks, table_scene

# Seconds. The scene is sent by another thread, which would otherwise wait for this one to think.
_HEAD_START = 0.004


class Table(SceneWidget):
    """Made by `gin.play`. You sit at seat 0.

    `hand`, `deadwood`, `score` and `phase` are read-only traits to observe or link. They change
    once the computer has answered, so an observer always finds it your turn, or the round over.
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _TIMELESS = TIMELESS | {"dismiss", "high scores"}

    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the cards you hold.")
    hand = traitlets.Instance(Hand, args=(), read_only=True, help="The cards you hold.")
    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points: yours, the computer's.")
    phase = traitlets.Unicode(read_only=True, help="offer, draw, discard, layoff or over.")

    def __init__(self, game: Game, save: bool, **own_preferences: object) -> None:
        self._game, self._keeper = game, Keeper(game, save)
        self._steps_shown = 0
        self._is_watched = False  # until a browser has sent a command
        self._desk: Desk | None = None  # a study, while one is open in the table's place
        self._reviewed: Record | None = None  # with any notes made in the last review
        super().__init__(table_scene(game, Remarks()), **own_preferences)
        self._let_computer_answer()
        offer, notice = self._keeper.greeting() if not game.practising else (None, None)
        self._publish(callout=offer, notice=notice or self._scene["notice"])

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
        """A snapshot of the match, yours to annotate. A round in play holds what you have seen."""
        return self._record_of(self.match)

    def _record_of(self, match: Match) -> Record:
        record = Record(match, seat=PERSON)
        record.tags.update(South="You", North=self._game.opponent.name)
        if self._reviewed:
            record.take_notes(self._reviewed)
        return record

    def play(self, move: Move | str) -> None:
        """Make your move, and let the computer answer."""
        self._do(lambda: self._game.play(move))

    def next_round(self) -> None:
        """Deal the next hand, once this one is over."""
        self._do(self._game.next_round)

    def new_match(self, opponent: str | Bot | None = None, *, rules: Rules | None = None) -> None:
        """Leave this match for a new one. What is not given stays the same."""

        def change() -> None:
            self._game.new_match(opponent, rules)
            self._keeper.abandon()

        self._do(change)

    def step(self) -> Step | Move:
        """With open hands, show the computer's next step of reasoning, and last of all its move."""
        with self._lock:
            game = self._game
            self._check_computer_waits()
            steps = commentary.steps_of(game.mover, game.position.view(COMPUTER))
            if self._steps_shown == len(steps):
                self._move_computer(whole_turn=False)
                return game.position.moves[-1]
            self._steps_shown += 1
            step = steps[self._steps_shown - 1]
            self._publish(thinking=reasoning_scene(f"{game.mover.name} thinks", [step]))
            return step

    def _check_computer_waits(self) -> None:
        if not self._game.open_hands:
            raise GinError("Steps would give its cards away. Use gin.play(..., open_hands=True).")
        if self.position.turn != COMPUTER:
            state = "the hand is over" if self.position.outcome else "it is your turn"
            raise GinError(f"The computer has nothing to think about: {state}.")

    def _obey(self, command: dict[str, Any]) -> None:
        self._is_watched = True
        if self._desk and command.get("action") != "leave study":
            self._desk.obey(command)
        elif not self._play_as_told(command):
            self._talk(command)

    def _play_as_told(self, command: dict[str, Any]) -> bool:
        """Returns whether it was a command that moves cards."""
        game = self._game
        match command:
            case {"action": "play", "move": str(move)}:
                coached = self._preferences["coach"] and game.guided_part is None
                if warning := coached and commentary.warning(game.view, move):
                    game.note_aid("coach")
                    self._publish(callout=warning)
                else:
                    self.play(move)
            case {"action": "insist", "move": str(move)}:
                self.play(move)
            case {"action": "best layoffs"}:
                self._do(lambda: game.play(*best_layoffs(game.view)))
            case {"action": "next round"}:
                self.next_round()
            case {"action": "new match", "level": str() | None as level, "rules": dict(rules)} if (
                rules.keys() <= asdict(game.match.rules).keys()
            ):
                self.new_match(level, rules=replace(game.match.rules, **rules))
                with suppress(OSError):  # the first move will give a notice
                    store_options(level, game.match.rules)
            case {"action": "resume", "name": str(name)}:
                self._do(lambda: self._keeper.resume(name))
            case {"action": "start practice"}:
                self._do(game.start_practice)
            case {"action": "guide", "part": int(part)} if 0 <= part < guide.PARTS:
                self._do(lambda: game.start_practice(part))
            case {"action": "end practice"}:
                self._do(game.end_practice)
            case {"action": "undo"}:
                self._do(game.undo)
            case {"action": "step"}:
                self.step()
            case {"action": "finish turn"}:
                self._check_computer_waits()
                self._move_computer(whole_turn=True)
            case _:
                return False
        return True

    def _talk(self, command: dict[str, Any]) -> None:
        game = self._game
        match command:
            case {"action": "hint"}:
                self._publish(callout=commentary.hint(game.view))
                self._note_hint()
            case {"action": "explain hint"}:
                self._publish(reasoning=commentary.hint_steps(game.view))
                self._note_hint()
            case {"action": "why", "event": int(event)}:
                self._publish(
                    reasoning=commentary.reasons_for_event(game.mover, game.position, event)
                )
            case {"action": "high scores", "page": int(page)}:
                self._publish(highScores=high_scores(page, self._keeper.can_resume))
            case {"action": "review"} if game.position.outcome:
                record = self._record_of(game.on_table)
                self._reviewed = self._reviewed if game.practising else record
                self._study(record).open_review(whole=bool(game.on_table.result))
            case {"action": "review"}:
                raise GinError("A hand is reviewed once it is over.")
            case {"action": "study saved", "name": str(name)}:
                match = saved.named(name)
                if self._keeper.is_playing(match) and not self.match.position.outcome:
                    self._note_hint()  # the study can ask Expert about the move that is due
                self._study(match.record).redraw()
            case {"action": "dismiss" | "leave study"}:
                self._publish()
            case _:
                raise GinError(UNKNOWN_COMMAND)

    def _note_hint(self) -> None:
        self._game.note_aid("hints")
        self._keeper.save(self._preferences["save"])

    def _study(self, record: Record) -> Desk:
        self._desk = Desk(record, self._show, self._lock, at_table=True)
        return self._desk

    def _do(self, change: Callable[[], None]) -> None:
        with self._lock:
            change()
            self._publish()  # before the computer thinks, so that the person's move shows at once
            time.sleep(_HEAD_START if self._is_watched else 0)
            self._let_computer_answer()

    def _let_computer_answer(self) -> None:
        if self._game.position.turn == COMPUTER and not self._game.open_hands:
            self._move_computer(whole_turn=True)
        else:
            self._settle()

    def _move_computer(self, whole_turn: bool) -> None:
        game, player, notice, interrupted = self._game, self._game.mover.bot, None, False
        while game.position.turn == COMPUTER:
            try:
                game.play_computers_move(player)
            except BaseException as error:
                # Only its type is shown: its text may name the computer's cards.
                self.error, interrupted = error, isinstance(error, KeyboardInterrupt)
                notice = (
                    f"{game.mover.name} failed ({type(error).__name__}), "
                    "so Standard played for it. See .error."
                )
                game.play_computers_move(player := bot("standard"))
            if not whole_turn:
                break
        self._publish(notice=notice)
        self._settle()
        if interrupted:
            raise KeyboardInterrupt

    def _settle(self) -> None:
        """Save, and only then tell any observers, since they may play the next move."""
        self._steps_shown = 0
        if notice := self._keeper.save(self._preferences["save"]):
            self._publish(notice=notice)
        with self.hold_trait_notifications():
            self.set_trait("hand", self.view.hand)
            self.set_trait("deadwood", self.view.hand.deadwood)
            self.set_trait("score", self.match.score)
            self.set_trait("phase", self.view.phase)

    def _publish(self, **remarks: Any) -> None:
        self._desk = None
        remarks["callout"] = remarks.get("callout") or commentary.guidance(self._game)
        self._show(table_scene(self._game, Remarks(**remarks)))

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
    start: Position | None = None,
    open_hands: bool = False,
    coach: bool | None = None,
    guided: bool = False,
    save: bool = True,
) -> Table:
    """A table with a match against a level ("easy", "standard", "expert") or a bot of your own.

    With no opponent, rules, seed or start, it has the options that you last chose.
    `start` is a position to play on from. With `open_hands` both hands are face up, and the
    computer moves only as you `step()` through its reasoning. `coach` stops you before a costly
    move, and `guided` begins with the guided practice. With `save=False` no match is saved.

    >>> table = play("easy", seed=7)
    >>> table.play("pass")
    >>> table.phase, table.score
    ('draw', (0, 0))
    """
    if opponent is None and rules is None and seed is None and start is None:
        opponent, rules, _ = load_settings()
    game = Game("standard" if opponent is None else opponent, rules, seed, start, bool(open_hands))
    if guided:
        game.start_practice(guided_part=0)
    return Table(game, bool(save), **({} if coach is None else {"coach": bool(coach)}))
