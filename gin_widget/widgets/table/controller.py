"""Runs a table: makes the computer answer, has the match saved, and shows each new state."""

import time
from collections.abc import Callable
from typing import Any

from gin_widget.engine.errors import GinError
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.rules import Rules
from gin_widget.explain.steps import Step
from gin_widget.players.levels import bot
from gin_widget.players.protocol import Bot
from gin_widget.records.record import Record
from gin_widget.storage.settings import load_settings
from gin_widget.widgets.link import Link
from gin_widget.widgets.scenes.board import Remarks
from gin_widget.widgets.scenes.reasoning import page, reasoning_scene
from gin_widget.widgets.study.controller import StudyController
from gin_widget.widgets.table import commentary
from gin_widget.widgets.table.autosave import Autosave
from gin_widget.widgets.table.game import COMPUTER, PERSON, Game
from gin_widget.widgets.table.scene import table_scene

# Seconds. The scene is sent by another thread, which would otherwise wait for this one to think.
_HEAD_START = 0.004


class TableController:
    """`on_settled` is called whenever the person is to move again, or the round is over."""

    def __init__(
        self, game: Game, autosave: Autosave, link: Link, on_settled: Callable[[], None]
    ) -> None:
        self.game = game
        self.autosave = autosave
        self.is_watched = False  # until a browser has sent a command
        self.study: StudyController | None = None  # a study, while one is open in the table's place
        self._link = link
        self._notice: str | None = None  # the one on show
        self._on_settled = on_settled
        self._steps_shown = 0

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
        self._link.show(table_scene(self.game, Remarks(**remarks)))

    def do(self, change: Callable[[], None]) -> None:
        with self._link.lock:
            change()
            self.publish()  # before the computer thinks, so that the person's move shows at once
            time.sleep(_HEAD_START if self.is_watched else 0)
            self._let_computer_answer()

    def new_match(self, opponent: str | Bot | None, rules: Rules | None) -> None:
        def change() -> None:
            self.game.new_match(opponent, rules)
            self.autosave.abandon()

        self.do(change)

    def step(self) -> Step | Move:
        with self._link.lock:
            game = self.game
            self._check_computer_waits()
            steps = commentary.steps_of(game.mover, game.position.view(COMPUTER))
            if self._steps_shown == len(steps):
                self._move_computer(whole_turn=False)
                return game.position.moves[-1]
            step = steps[self._steps_shown]
            self._steps_shown += 1
            heading = f"{game.mover.name} thinks: step {self._steps_shown} of {len(steps)}"
            self.publish(reasoning=reasoning_scene(heading, [page(step)], seat=COMPUTER))
            return step

    def finish_turn(self) -> None:
        self._check_computer_waits()
        self._move_computer(whole_turn=True)

    def note_hint(self) -> None:
        self.game.note_aid("hints")
        self.autosave.save(self.prefers("save"))

    def record_of(self, match: Match) -> Record:
        record = Record(match, seat=PERSON)
        record.tags.update(South="You", North=self.game.opponent.name)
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

    def _check_computer_waits(self) -> None:
        position = self.game.position
        if not self.game.open_hands:
            raise GinError("Steps would give its cards away. Use gin.play(..., open_hands=True).")
        if position.turn != COMPUTER:
            state = "the hand is over" if position.outcome else "it is your turn"
            raise GinError(f"The computer has nothing to think about: {state}.")

    def _let_computer_answer(self) -> None:
        if self.game.position.turn == COMPUTER and not self.game.open_hands:
            self._move_computer(whole_turn=True)
        else:
            self._settle()

    def _move_computer(self, whole_turn: bool) -> None:
        game = self.game
        player = game.mover.bot
        failure: BaseException | None = None
        while game.position.turn == COMPUTER:
            try:
                game.play_computers_move(player)
            except BaseException as error:
                self._link.report(failure := error)
                player = bot("standard")
                game.play_computers_move(player)
            if not whole_turn:
                break
        self.publish(notice=None if failure is None else self._apology(failure))
        self._settle()
        if isinstance(failure, KeyboardInterrupt):
            raise KeyboardInterrupt

    def _apology(self, failure: BaseException) -> str:
        """Only the type is shown, since the text may name the computer's cards."""
        kind = type(failure).__name__
        return f"{self.game.mover.name} failed ({kind}), so Standard played for it. See .error."

    def _settle(self) -> None:
        """Save, and only then tell any observers, since they may play the next move."""
        self._steps_shown = 0
        if notice := self.autosave.save(self.prefers("save")):
            self.publish(notice=notice)
        self._on_settled()
