"""A seat at somebody else's table, as a widget and for a program."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from numbers import Real
from typing import TYPE_CHECKING

import traitlets

from gin_widget.display.felt import Felt
from gin_widget.display.pictures import view_picture
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.round_state import Phase
from gin_widget.engine.play.view import View, summary
from gin_widget.engine.scoring.match_score import MatchResult, result_of
from gin_widget.engine.scoring.scoreboard import Pair, mine_first
from gin_widget.engine.text.moves import read_move
from gin_widget.live.commands.board import BoardCommand, Dismiss, NextRound, Play, StudyCommand
from gin_widget.live.commands.linked import FOR_A_SEAT, Rematch
from gin_widget.live.commands.study import Download
from gin_widget.live.commands.table import LeaveStudy, OpenReview
from gin_widget.live.protocol import as_plain, unknown_command
from gin_widget.live.scenes.options import OFFERED
from gin_widget.live.study.controller import StudyController
from gin_widget.live.study.exports import as_file
from gin_widget.records.record import Record, loads
from gin_widget.server.server_messages import NOT_UNDERSTOOD, Message, Snapshot
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.study import RENDERERS

if TYPE_CHECKING:
    from gin_widget.server.client import Client

_NOT_DEALT = "No cards are dealt until somebody takes the other seat."
_RECORD_IS_COMING = "The record has not arrived yet. Try again in a moment."
# Seconds. News of a move usually comes by itself, and asking for it counts against the rate.
_TIME_FOR_NEWS = 0.2


class JoinedTable(SceneWidget[BoardCommand]):
    """A joined table is your seat at a table that somebody else hosts. `gin.join` returns one.

    Show it to play with the mouse, or let a program play through `turns` and `play`. It connects
    again by itself whenever the connection drops. `view`, `score`, `phase` and `result` change
    together, as each move arrives.

    Attributes:
        error: The last exception raised by a click, or None.

    >>> table = gin.invite(seed=7)
    >>> seat = gin.join(table.link, name="Ben")
    >>> len(seat.view.hand), seat.score, seat.result
    (10, (0, 0), None)
    >>> table.close()
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _COMMANDS = BoardCommand
    _options = traitlets.Unicode(json.dumps(OFFERED)).tag(sync=True)

    def __init__(self, client: "Client", patience: float) -> None:
        self._client, self._patience = client, patience
        self._drawn: Snapshot | None = None
        self._status: object = None  # what was drawn with it
        self._study: StudyController | None = None  # while the review is open
        self._record: tuple[str, Record] | None = None  # with its text
        self._awaited_deal: int | None = None  # the one that `next_round` last asked for
        super().__init__()
        client.on_change = self._draw
        self._draw()
        self._let_computer_answer()

    @property
    def view(self) -> View:
        """The round on the table, as far as you can see it.

        In a class that plays in pairs, this raises a `GinError` until you have a partner.
        """
        if view := self._now.view or self._once(lambda now: now.view).view:
            return view
        raise GinError(f"{_NOT_DEALT} wait() returns when it is your turn.")

    @property
    def score(self) -> Pair:
        """The hand points so far: yours, and then your opponent's."""
        return _score(self._now)

    @property
    def phase(self) -> Phase:
        """The stage of the round: "offer", "draw", "discard", "layoff" or "over"."""
        return self.view.phase

    @property
    def result(self) -> MatchResult | None:
        """The final score, or None until the match is over. Your seat in it is `view.seat`."""
        return _result(self._now)

    @property
    def your_turn(self) -> bool:
        """Whether a move is due from you."""
        return _is_my_turn(self._now)

    @property
    def names(self) -> tuple[str, str]:
        """Your name at this table, and then your opponent's."""
        return self._now.scene["names"]

    @property
    def record(self) -> Record:
        """The record of the match. It is refused until the match, or its class, is over."""
        client = self._client
        if not (client.record or client.ended):
            with suppress(GinError):  # a table that closes meanwhile may still send the record
                self._once(lambda now: not now.linked["whyNoReview"])
        client.wait_until(lambda: client.record or self._why_no_record(), self._patience)
        return self._own_record()

    def play(self, move: Move | str) -> None:
        """Make your move, such as "draw" or "discard Kc". It returns once the host has saved it.

        It also waits for the answer of a computer opponent, but not for that of a person.
        """
        command, self._awaited_deal = Play(str(read_move(move))), None
        self._ask(command, self._once(_is_my_turn))

    def next_round(self) -> None:
        """Say that you are ready for the next hand. It is dealt when both players are."""
        now = self._now
        if not _is_over(now) and now.scene["deal"] == self._awaited_deal:
            return  # the other player got ready just now
        now = self._once(_is_over)
        self._ask(NextRound(), now)
        self._awaited_deal = now.scene["deal"] + 1

    def rematch(self) -> None:
        """Ask for a new match once this one is over, or accept one that is on offer.

        It begins when both players have asked. `wait` and `turns` then wait for it.
        """
        self._ask(Rematch(), self._once(lambda now: now.linked["canRematch"]))

    def wait(self, timeout: float | None = None) -> View:
        """Wait until it is your turn or the hand is over, and return your view.

        After `next_round` or `rematch`, it waits for the new hand.

        Args:
            timeout: The most seconds to wait. By default there is no limit.

        Raises:
            GinError: If the time is up, play has been stopped, the table has closed, or the
                connection has been lost for as long as the `timeout` of `gin.join`.
        """
        seconds = read_seconds(timeout)
        due: list[Snapshot] = []

        def is_due() -> bool:
            due[:] = [now := self._now]
            return _needs_me(now) or bool(now.linked["ended"])

        if not self._client.wait_until(is_due, seconds, self._patience):
            raise GinError(f"It is still not your turn after {seconds:g} seconds.")
        (now,) = due
        if not _result(now) and (why := now.linked["ended"] or self._client.ended):
            raise GinError(why)
        return now.view or self.view

    def turns(self) -> Iterator[View]:
        """Yield your view whenever a move is due from you, until the match is over.

        Make one move with `play` for each view. Between hands this calls `next_round` for you.

        ```py
        for view in seat.turns():
            seat.play(my_bot(view))
        ```
        """
        while not (view := self.wait()).scoreboard.is_over:
            if view.outcome:
                self.next_round()
            else:
                yield view

    def close(self) -> None:
        """Leave the table and close the widget. To come back, join with the same link and name."""
        if client := vars(self).get("_client"):
            client.on_change = lambda: None
            client.close("You have left this table. gin.join takes your seat again.")
            self._close_study()
        super().close()

    @property
    def _now(self) -> Snapshot:
        assert self._client.snapshot
        return self._client.snapshot

    def _once(self, holds: Callable[[Snapshot], object]) -> Snapshot:
        """Return the table as it is. If it is not as expected, a move may still be on its way."""
        if not self._client.wait_until(lambda: holds(self._now), _TIME_FOR_NEWS):
            self._client.ask(Dismiss(), "", self._patience)
        return self._now

    def _ask(self, command: BoardCommand, at: Snapshot) -> None:
        self._client.ask(command, at.linked["moment"], self._patience)
        self._let_computer_answer()

    def _let_computer_answer(self) -> None:
        def has_answered() -> object:
            now = self._now
            is_thinking = now.linked["other"] == "computer" and not _needs_me(now)
            return not is_thinking or now.linked["ended"] or self._client.ended

        self._client.wait_until(has_answered, self._patience)

    def _own_record(self) -> Record:
        """It is read here, and reviewed here, so that no page or file of the server's is shown."""
        client = self._client
        if not (text := client.record):
            raise GinError(self._why_no_record() or client.trouble or _RECORD_IS_COMING)
        if not (self._record and self._record[0] == text):
            try:
                self._record = text, loads(text)
            except GinError:
                raise GinError(NOT_UNDERSTOOD) from None
        return self._record[1]

    def _why_no_record(self) -> str | None:
        if self._client.record:
            return None
        if self._client.ended:
            return "The table has gone, and sent no record."
        return self._now.linked["whyNoReview"]

    def _obey(self, command: BoardCommand) -> None:
        if self._study and isinstance(command, StudyCommand):
            self._study.obey(command)
        elif self._study and isinstance(command, LeaveStudy):
            if self._study.may_close(command):
                self._close_study()
                self._draw(again=True)
        elif isinstance(command, OpenReview):
            self._close_study()
            self._study = StudyController(self._own_record(), self._link, RENDERERS, at_table=True)
            self._study.open_review(whole=True)
        elif isinstance(command, Download):
            self._link.deliver(as_file(self._own_record()))
        elif isinstance(command, Dismiss):
            self._draw(again=True)
        elif isinstance(command, FOR_A_SEAT):
            self._pass_on(command)
        else:
            raise unknown_command(command.action)

    def _pass_on(self, command: BoardCommand) -> None:
        """A click does not wait for its reply, so a slow network never holds up the kernel."""
        if why := self._client.ended or self._trouble():
            raise GinError(why)
        asker = self._asker

        def on_reply(reply: Message) -> None:
            if reply.refusal is not None:
                self.send(as_plain({"sender": asker, "refusal": reply.refusal}))

        assert self._drawn
        self._client.post(command, self._drawn.linked["moment"], on_reply)

    def _trouble(self) -> str | None:
        trouble = self._client.trouble
        return trouble and f"{trouble} Trying again…"

    def _draw(self, again: bool = False) -> None:
        with self._lock:
            client, now, last = self._client, self._now, self._drawn
            status = client.ended or self._trouble(), self._why_no_record()
            if not again and now is last and status == self._status:
                return
            if last and last.linked["moment"] != now.linked["moment"]:
                self._close_study()
            self._drawn, self._status = now, status
            linked = now.linked | {"whyNoReview": status[1]}
            if client.ended:
                linked |= {"ended": client.ended, "canRematch": False, "phrases": []}
            notice = self._trouble() if not client.ended else None
            notice = notice or now.scene["notice"] or client.warning
            if not self._study:
                self._show({**now.scene, "linked": linked, "notice": notice})

    def _close_study(self) -> None:
        if self._study:
            self._study.close()
        self._study = None

    def _still_picture(self, remark: str) -> str:
        now = self._now
        if now.view is None:
            return Felt().html("An empty table", f"{_NOT_DEALT} {remark}")
        near, far = now.scene["players"]
        return view_picture(now.view, remark, (far, near) if now.view.seat else (near, far))

    def __repr__(self) -> str:
        now = self._now
        (me, other), (mine, theirs) = now.scene["names"], _score(now)
        if self._client.ended:
            return f"<JoinedTable of {me}, closed at {mine} to {theirs}>"
        if now.view is None:
            return f"<JoinedTable of {me}, who is waiting for an opponent>"
        state = "match over" if _result(now) else summary(now.view.public)
        return f"<JoinedTable of {me} against {other}, {mine} to {theirs}: {state}>"


def read_seconds(timeout: object) -> float:
    """Return a `timeout` argument as seconds. None stands for no limit."""
    if timeout is None:
        return math.inf
    if isinstance(timeout, Real) and not isinstance(timeout, bool) and float(timeout) >= 0:
        return float(timeout)
    raise GinError(f"timeout must be a number of seconds, like 60, not {quoted(timeout)}.")


def _score(now: Snapshot) -> Pair:
    return mine_first(now.view.score, now.view.seat) if now.view else now.scene["headStart"]


def _result(now: Snapshot) -> MatchResult | None:
    return result_of(now.view.scoreboard) if now.view else None


def _is_over(now: Snapshot) -> bool:
    return bool(now.view and now.view.outcome)


def _is_my_turn(now: Snapshot) -> bool:
    return bool(now.view and now.view.turn == now.view.seat and not now.linked["ended"])


def _needs_me(now: Snapshot) -> bool:
    """Whether the table is waiting for a move from this seat, or for it to ask for more."""
    if not _is_over(now):
        return _is_my_turn(now)
    return not (now.linked["rematch"][0] if _result(now) else now.linked["ready"][0])
