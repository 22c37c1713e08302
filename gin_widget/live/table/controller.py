"""Runs a table: makes the computer answer, has the match saved, and shows each new state."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gin_widget.coaching.rating.adaptive import announcement
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules
from gin_widget.explain.steps.step import Step
from gin_widget.live.autosave import Autosave
from gin_widget.live.link import Link
from gin_widget.live.live_match import BotFailure, LiveMatch
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.scenes.board import NO_REMARKS, Remarks
from gin_widget.live.scenes.rating import RatingScene
from gin_widget.live.scenes.reasoning import ReasoningScene, page, reasoning_scene
from gin_widget.live.study.controller import StudyController
from gin_widget.live.study.exports import Renderers
from gin_widget.live.table import commentary
from gin_widget.live.table.cover import Cover, near_seat
from gin_widget.live.table.report import hand_report
from gin_widget.players.levels import Level
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import Bot
from gin_widget.records import aided_moves
from gin_widget.records.record import Record, table_record
from gin_widget.storage.settings import load_settings

# Seconds. The scene is sent by another thread, which would otherwise wait for this one to think.
_TIME_TO_SEND = 0.01


class TableController:
    """`on_settled` is called whenever a person is to move, a bot waits, or the round is over."""

    def __init__(
        self,
        series: MatchSeries,
        autosave: Autosave,
        link: Link,
        renderers: Renderers,
        on_settled: Callable[[], None],
        paused: bool,
    ) -> None:
        self.series, self.autosave, self.link = series, autosave, link
        self.cover = Cover(link.swap_order)
        self.paused = paused  # where two bots play
        self.has_browser = False  # until a browser has sent a command
        self.study: StudyController | None = None  # while one is open in the table's place
        self._renderers, self._on_settled = renderers, on_settled
        self._notice: str | None = None  # the one on show
        self._steps_shown = 0
        self._reported: BotFailure | None = None

    @property
    def live(self) -> LiveMatch:
        return self.series.on_table

    @property
    def near(self) -> int:
        return near_seat(self.live)

    @property
    def view(self) -> View:
        return self.live.position.view(self.near)

    def greet(self) -> None:
        """Shows the first scene, with any offer to resume a match."""
        self._let_computer_answer()
        is_practice = self.live is not self.series.scored
        offer, notice = (None, None) if is_practice else self.autosave.greeting()
        notice = self._notice or notice or load_settings().notice or self._announcement()
        self.publish(Remarks(notice, offer))

    def _announcement(self) -> str | None:
        seats = self.live.seats
        opponent = seats.bot_at(1 - seats.home) if seats.kind == "computer" else None
        return announcement(opponent.bot) if opponent else None

    def add_rating(self, rating: RatingScene) -> None:
        """The browser asks for it unbidden, so it must not wipe a notice away."""
        self.publish(Remarks(self._notice, rating=rating))

    def publish(self, remarks: Remarks = NO_REMARKS) -> None:
        self.close_study()
        self._notice = remarks.notice
        if self.live.seats.kind == "bots" and not (remarks.callout or remarks.reasoning):
            remarks = remarks._replace(reasoning=self.on_watch())
        scene = self.live.scene_for(self.cover.follow(self.live), remarks)
        scene["paused"], scene["saves"] = self.paused, self.autosave.enabled
        scene["report"] = self._hand_report()
        self.link.show(scene)

    def _hand_report(self) -> str:
        """A table that is played from Python alone does not spend time on it."""
        live = self.live
        if not (live.position.outcome and live.seats.people and self.has_browser):
            return ""
        return hand_report(live, lambda: self.record_of(live))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Once the change is made, it is shown, and then the computer answers."""
        with self.link.lock:
            yield
            self.publish()
            time.sleep(_TIME_TO_SEND if self.has_browser else 0)
            self._let_computer_answer()

    def new_match(
        self, opponent: Level | Bot | None, rules: Rules | None, score: object, names: object
    ) -> None:
        with self.changing():
            self.series.new_match(opponent, rules, score, names)
            self.autosave.abandon()
        if not self._notice and (notice := self._announcement()):
            self.publish(Remarks(notice))

    def on_watch(self, in_steps: bool = False) -> ReasoningScene:
        """Returns the reason for the move that a watched bot is about to make."""
        move, failure = self.live.move_due(), self.live.failure
        if failure:
            self._report(failure)
            return commentary.on_failure(failure, move)
        return commentary.on_watch(self.live, move, in_steps)

    def step(self) -> Step | Move:
        with self.link.lock:
            live = self.live
            is_watched = live.seats.kind == "bots"
            if is_watched and live.position.outcome:
                live.next_round()
            mover = self._waiting_bot()
            if is_watched:
                self.paused = True
            else:
                steps = commentary.steps_of(mover, live.position.view(1 - self.near))
                if self._steps_shown < len(steps):
                    at, self._steps_shown = self._steps_shown, self._steps_shown + 1
                    heading = f"{mover.name} thinks: step {at + 1} of {len(steps)}"
                    scene = reasoning_scene(heading, map(page, steps[: at + 1]), seat=1)
                    scene["opensAt"] = at
                    self.publish(Remarks(reasoning=scene))
                    return steps[at]
            self._move_bot(whole_turn=False)
            return live.position.moves[-1]

    def finish_turn(self) -> None:
        self._waiting_bot()
        self._move_bot(whole_turn=True)

    def watch_on(self) -> None:
        """The browser asks for each move in turn, since JupyterLite has no thread to do it."""
        if self.live.position.outcome:
            with self.changing():
                self.live.next_round()
        else:
            self._move_bot(whole_turn=False)

    def note_hint(self) -> None:
        self.live.note_help("hints")
        self.autosave.save(self.link.prefers("save"))

    def record_of(self, live: LiveMatch) -> Record:
        is_scored = live is self.series.scored  # in practice, any move can be taken back
        aided = aided_moves.as_text(live.aided) if is_scored else aided_moves.ALL
        record = table_record(live.match, live.seats.names, live.seats.people, aided)
        return self.autosave.with_notes(record) if is_scored else record

    def open_study(self, record: Record) -> StudyController:
        self.close_study()
        self.study = StudyController(record, self.link, self._renderers, at_table=True)
        return self.study

    def close_study(self) -> None:
        if self.study:
            self.study.close()
        self.study = None

    def _waiting_bot(self) -> Opponent:
        live = self.live
        if live.seats.kind == "people":
            raise GinError("Two people are playing, so there is no thinking to step through.")
        if not live.open_hands:
            raise GinError("Steps would give its cards away. Use gin.play(..., open_hands=True).")
        if live.bot_to_move is None:
            state = "the hand is over" if live.position.outcome else "it is your turn"
            raise GinError(f"The computer has nothing to think about: {state}.")
        return live.bot_to_move

    def _let_computer_answer(self) -> None:
        if self.live.bot_to_move and not self.live.open_hands:
            self._move_bot(whole_turn=True)
        else:
            self._settle()

    def _move_bot(self, whole_turn: bool) -> None:
        failure = self.live.move_bot(whole_turn)
        notice = (
            self._report(failure) + ", so Standard played for it. See table.error."
            if failure
            else None
        )
        self.publish(Remarks(notice))
        self._settle()
        if failure and isinstance(failure.error, KeyboardInterrupt):
            raise KeyboardInterrupt

    def _report(self, failure: BotFailure) -> str:
        """Returns words that give only the error's type, since its text may name hidden cards."""
        if failure is not self._reported:
            self._reported, self.paused = failure, True
            self.link.report(failure.error)
        return f"{failure.name} failed ({type(failure.error).__name__})"

    def _settle(self) -> None:
        """Saves, and only then tells any observers, since they may play the next move."""
        self._steps_shown = 0
        for failure in self.live.tell_bots():
            self.publish(Remarks(f"{self._report(failure)}. See table.error."))
        if notice := self.autosave.save(self.link.prefers("save")):
            self.publish(Remarks(notice))
        self._on_settled()
