"""One screen at one seat of a shared table: what it is shown, and what it may ask for."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, get_args

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.live.commands.board import (
    BestLayoffs,
    BoardCommand,
    Dismiss,
    NextRound,
    Play,
)
from gin_widget.live.commands.linked import FOR_A_SEAT, Phrase, Rematch, Say
from gin_widget.live.commands.study import Download
from gin_widget.live.commands.table import OpenReview
from gin_widget.live.linked.shared_table import SharedTable, Step
from gin_widget.live.live_match import Onlooker
from gin_widget.live.protocol import STALE, read_command, unknown_command
from gin_widget.live.scenes.board import Remarks, Scene
from gin_widget.live.scenes.linked import LinkedScene, Offer, Presence, Said
from gin_widget.records.record import Record

_PHRASES: list[Phrase] = list(get_args(Phrase))


class StaleError(GinError):
    """A refusal of a command that answers a moment which has passed."""


class Shown(NamedTuple):
    scene: Scene
    view: View | None  # None while the cards are covered


class SeatScreen:
    """A widget or a socket carries its scenes. It is given nothing but this seat's view."""

    ALLOWED: ClassVar[tuple[type[BoardCommand], ...]] = FOR_A_SEAT

    def __init__(self, table: SharedTable, seat: int) -> None:
        self.table, self.seat = table, seat
        self._holder = table.state.holders[seat]
        self._on_change: Callable[[], object] | None = None

    def open(self, on_change: Callable[[], object]) -> None:
        """Count this screen as present. `on_change` is called on any thread, and must be quick."""
        self._on_change = on_change
        self.table.watch(on_change)
        self.attend(True)

    def attend(self, is_here: bool) -> None:
        """Say whether anyone is looking at this screen."""
        self.table.note_presence(self, self.seat if is_here and self.is_open else None)

    def close(self) -> None:
        on_change, self._on_change = self._on_change, None
        if on_change:
            self.table.unwatch(on_change)
            self.attend(False)

    @property
    def is_open(self) -> bool:
        return self._on_change is not None

    @property
    def is_replaced(self) -> bool:
        """Whether the seat has been given to someone else since this screen was made."""
        return self.table.state.holders[self.seat] != self._holder

    def record(self) -> Record:
        """Return the record, if the match is over and it is not being withheld."""
        with self.table.lock:
            self._check_review()
            state = self.table.state
        return state.record(self.seat)

    def read(self, message: dict[str, Any]) -> BoardCommand:
        """Return the command in a message. Only the fields of an allowed one are looked at."""
        if message.get("action") not in [kind.action for kind in self.ALLOWED]:
            raise unknown_command(message.get("action"))
        return read_command(message, BoardCommand)

    def obey(self, command: BoardCommand, moment: object) -> None:
        """Carry out a command that was sent at this moment. Sent twice, it is carried out once."""
        table = self.table
        with table.lock:
            self._check_seat()
            if not isinstance(command, self.ALLOWED):
                raise GinError("That is not available in a match by link.")
            if table.state.is_current(command, moment):
                self._carry_out(command)
            elif not table.state.has_done(self.seat, command, moment):
                raise StaleError(STALE)

    def _carry_out(self, command: BoardCommand) -> None:
        seat = self.seat
        match command:
            case Play() | BestLayoffs():
                self._play(lambda state: state.after_move(seat, command))
            case NextRound():
                self._play(lambda state: state.with_ready(seat))
            case Rematch(wanted):
                self._check_rematch()
                self._play(lambda state: state.with_rematch(seat, wanted))
            case Say(phrase):
                self.table.say(seat, phrase)
            case OpenReview() | Download():
                self._check_review()  # each carrier then shows it in its own way
            case Dismiss():
                pass
            case _:
                raise NotImplementedError(command.action)

    def _play(self, step: Step) -> None:
        if self.table.ended:
            raise GinError(self.table.ended)
        self.table.change(step)

    def _check_seat(self) -> None:
        if self.is_replaced:
            raise GinError("This seat has been given to someone else.")

    def _check_rematch(self) -> None:
        if not self.table.allows_rematch:
            raise GinError("There is no rematch at this table.")

    def _check_review(self) -> None:
        self._check_seat()
        if why := self.table.why_no_review:
            raise GinError(why)

    def shown(self) -> Shown:
        """Return the scene, and the view that it shows."""
        table, seat = self.table, self.seat
        with table.lock:
            self._check_seat()
            state, notice, linked = table.state, table.notice, self._linked()
        remarks = Remarks(notice.text if notice and notice.moment == state.moment else None)
        scene = state.live().scene_for(seat if state.is_full else Onlooker(seat), remarks)
        scene["linked"] = linked
        return Shown(scene, state.match.position.view(seat) if state.is_full else None)

    def _linked(self) -> LinkedScene:
        table, seat, state = self.table, self.seat, self.table.state
        return {
            "moment": state.moment,
            "other": self._presence(1 - seat),
            "ready": (state.ready[seat], state.ready[1 - seat]),
            "rematch": (state.rematch[seat], state.rematch[1 - seat]),
            "canRematch": table.allows_rematch and (state.is_over or any(state.rematch)),
            "offer": self._offer() if any(state.rematch) else None,
            "chosen": state.terms.chosen,
            "ended": table.ended,
            "whyNoReview": table.why_no_review,
            "phrases": _PHRASES if table.has_phrases else [],
            "said": self._said(),
            "host": None,
        }

    def _presence(self, seat: int) -> Presence:
        state = self.table.state
        if state.seats.bot_at(seat):
            return "computer"
        if state.is_open[seat]:
            return "open"
        return "here" if self.table.is_here(seat) else "away"

    def _offer(self) -> Offer:
        terms = self.table.state.next_terms
        score = mine_first(terms.score, self.seat)
        return {"rules": terms.rules, "headStart": score, "chosen": terms.chosen}

    def _said(self) -> Said | None:
        if not (remark := self.table.remark):
            return None
        return {"number": remark.number, "by": remark.seat ^ self.seat, "text": remark.phrase}
