"""Runs a table: makes the computer answer, has the match saved, and shows each new state."""

import time
from collections.abc import Callable
from typing import Any

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.rules import Rules
from gin_widget.explain.steps.step import Step
from gin_widget.live.autosave import Autosave
from gin_widget.live.link import Link
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.reasoning import ReasoningScene, page, reasoning_scene
from gin_widget.live.study.controller import StudyController
from gin_widget.live.table import commentary
from gin_widget.live.table.game import Game
from gin_widget.live.table.scene import table_scene
from gin_widget.players.levels import bot
from gin_widget.players.listener import Listener
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import Bot
from gin_widget.records.record import Record, table_record
from gin_widget.storage.settings import load_settings

# Seconds. The scene is sent by another thread, which would otherwise wait for this one to think.
_HEAD_START = 0.01


class TableController:
    """`on_settled` is called whenever a person is to move, a bot waits, or the round is over."""

    def __init__(
        self,
        game: Game,
        autosave: Autosave,
        link: Link,
        on_settled: Callable[[], None],
        paused: bool,
    ) -> None:
        self.game = game
        self.autosave = autosave
        self.paused = paused  # where two bots play
        self.has_browser = False  # until a browser has sent a command
        self.study: StudyController | None = None  # a study, while one is open in the table's place
        self._link = link
        self._notice: str | None = None  # the one on show
        self._on_settled = on_settled
        self._steps_shown = 0
        self._decided: tuple[Position, Move] | None = None
        self._failure: tuple[str, BaseException] | None = None  # of a bot, and not yet told
        self._listeners: dict[int, tuple[Bot, Listener]] = {}
        self._holder: tuple[int, int] | None = None  # the deal and seat whose cards are on show
        self._orders: dict[tuple[int, int] | None, list[str]] = {}

    def greet(self) -> None:
        self._let_computer_answer()
        offer, notice = (None, None) if self.game.practising else self.autosave.greeting()
        notice = self._notice or notice or load_settings().notice
        self.publish(callout=offer, notice=notice)

    def prefers(self, name: str) -> bool:
        return self._link.prefers(name)

    def publish(self, **remarks: Any) -> None:
        self.close_study()
        self._notice = remarks.get("notice")
        if not remarks.get("callout") and not remarks.get("reasoning"):
            remarks["callout"] = commentary.guidance(self.game)
            if self.game.sitting.kind == "bots":
                remarks["reasoning"] = self.on_watch()
        self._hand_over_order()
        self._link.show(table_scene(self.game, Remarks(**remarks), self.paused))

    def on_watch(self, in_steps: bool = False) -> ReasoningScene:
        move = self.move_due()
        if self._failure:
            return commentary.on_failure(*self._failure, move)
        return commentary.on_watch(self.game, move, in_steps)

    def _hand_over_order(self) -> None:
        """A person's own order of their cards names them, so it leaves the browser with them."""
        game = self.game
        holder = None if game.is_covered else (game.deal_number, game.near)
        if game.sitting.kind == "people" and holder != self._holder:
            self._orders[self._holder] = self._link.swap_order(self._orders.pop(holder, []))
            self._orders.pop(None, None)
        self._holder = holder

    def do(self, change: Callable[[], None]) -> None:
        with self._link.lock:
            change()
            self.publish()  # before the computer thinks, so that the person's move shows at once
            time.sleep(_HEAD_START if self.has_browser else 0)
            self._let_computer_answer()

    def new_match(
        self, opponent: str | Bot | None, rules: Rules | None, score: object, names: object
    ) -> None:
        def change() -> None:
            self.game.new_match(opponent, rules, score, names)
            self.autosave.abandon()

        self.do(change)

    def step(self) -> Step | Move:
        with self._link.lock:
            game = self.game
            if game.sitting.kind == "bots" and game.position.outcome:
                game.next_round()
            mover = self._waiting_bot()
            if game.sitting.kind == "bots":
                self.paused = True
            else:
                steps = commentary.steps_of(mover, game.position.view(1 - game.near))
                if self._steps_shown < len(steps):
                    step = steps[self._steps_shown]
                    self._steps_shown += 1
                    heading = f"{mover.name} thinks: step {self._steps_shown} of {len(steps)}"
                    self.publish(reasoning=reasoning_scene(heading, [page(step)], seat=1))
                    return step
            self._move_bot(whole_turn=False)
            return game.position.moves[-1]

    def finish_turn(self) -> None:
        self._waiting_bot()
        self._move_bot(whole_turn=True)

    def watch_on(self) -> None:
        """The browser asks for each move in turn, since JupyterLite has no thread to do it."""
        if self.game.position.outcome:
            self.do(self.game.next_round)
        else:
            self._move_bot(whole_turn=False)

    def pause(self, paused: bool, **remarks: Any) -> None:
        self.paused = paused
        self.publish(**remarks)

    def note_hint(self) -> None:
        self.game.note_aid("hints")
        self.autosave.save(self.prefers("save"))

    def record_of(self, match: Match) -> Record:
        seating = self.game.seating if match is self.game.match else self.game.sitting
        record = table_record(match, seating.names, seating.people)
        return self.autosave.with_notes(record) if match is self.game.match else record

    def open_study(self, record: Record) -> StudyController:
        self.close_study()
        self.study = StudyController(record, self._link, at_table=True)
        return self.study

    def close_study(self) -> None:
        if self.study:
            self.study.close()
        self.study = None

    def open_review(self) -> None:
        game = self.game
        if not game.position.outcome:
            raise GinError("A hand is reviewed once it is over.")
        self.open_study(self.record_of(game.on_table)).open_review(whole=bool(game.on_table.result))

    def _waiting_bot(self) -> Opponent:
        game = self.game
        if game.sitting.kind == "people":
            raise GinError("Two people are playing, so there is no thinking to step through.")
        if not game.open_hands:
            raise GinError("Steps would give its cards away. Use gin.play(..., open_hands=True).")
        if game.bot_to_move is None:
            state = "the hand is over" if game.position.outcome else "it is your turn"
            raise GinError(f"The computer has nothing to think about: {state}.")
        return game.bot_to_move

    def _let_computer_answer(self) -> None:
        if self.game.bot_to_move and not self.game.open_hands:
            self._move_bot(whole_turn=True)
        else:
            self._settle()

    def move_due(self) -> Move | None:
        """A bot is asked once, since it may have a memory. If it fails, Standard plays its turn."""
        position, mover = self.game.position, self.game.bot_to_move
        if mover is None:
            return None
        if self._decided is None or self._decided[0] is not position:
            view = position.view(position.turn or 0)
            player = bot("standard") if self._failure else mover.bot
            try:
                self._tell(view.seat)
                move = position.play(player(view)).moves[-1]
            except BaseException as error:
                self._link.report(error)
                self._failure, move = (mover.name, error), bot("standard")(view)
                self.paused = True
            self._decided = position, move
        return self._decided[1]

    def _tell(self, seat: int) -> None:
        """A bot with a memory hears what has happened since it was last told."""
        if sitter := self.game.sitting.bot_at(seat):
            if seat not in self._listeners or self._listeners[seat][0] is not sitter.bot:
                self._listeners[seat] = sitter.bot, Listener(sitter.bot)
            self._listeners[seat][1].catch_up(self.game.position.view(seat))

    def _move_bot(self, whole_turn: bool) -> None:
        seat = self.game.position.turn
        while self.game.position.turn == seat and (move := self.move_due()):
            self.game.play_bots_move(move)
            if not whole_turn:
                break
        failure, self._failure = self._failure, None
        self.publish(notice=failure and _apology(*failure))
        self._settle()
        if failure and isinstance(failure[1], KeyboardInterrupt):
            raise KeyboardInterrupt

    def _settle(self) -> None:
        """Save, and only then tell any observers, since they may play the next move."""
        self._steps_shown = 0
        for seat, name in enumerate(self.game.sitting.names):
            try:
                self._tell(seat)
            except Exception as error:
                self._link.report(error)
                self.publish(notice=f"{name} failed ({type(error).__name__}). See table.error.")
        if notice := self.autosave.save(self.prefers("save")):
            self.publish(notice=notice)
        self._on_settled()


def _apology(name: str, failure: BaseException) -> str:
    """Only the type is shown, since the text may name the computer's cards."""
    return f"{name} failed ({type(failure).__name__}), so Standard played for it. See table.error."
