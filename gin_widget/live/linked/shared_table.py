"""A table that several screens and threads share. It saves each change, and then tells them."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from gin_widget.engine.errors import GinError
from gin_widget.live.commands.linked import Phrase
from gin_widget.live.linked.state import TableState
from gin_widget.live.linked.worker import Worker
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.players.opponent import Opponent
from gin_widget.records.record import Record

Step: TypeAlias = Callable[[TableState], TableState]

# A bot that sits at several tables is never asked two things at once. The levels are all quick, and
# share a thread. Any other bot may be slow or never answer, and so has one to itself.
_FOR_LEVELS = Worker("gin-widget bots")
_FOR_OTHER_BOTS = WeakValueDictionary[int, Worker]()


class Remark(NamedTuple):
    number: int
    seat: int
    phrase: Phrase


class Notice(NamedTuple):
    """News for both players, which is shown until the cards move."""

    moment: str
    text: str
    is_about_saving: bool = False


class SharedTable:
    """Its lock is held only to change the state and save it, never while a bot or a screen works.

    Args:
        state: Where it starts.
        save: Called with each state before that counts. An OSError from it refuses the change.
        rematches: Whether the players may begin another match.
        phrases: Whether they may say the set phrases.
        withheld: Why there is no review, download or rematch yet, until `release` is called.

    Attributes:
        lock: Held for every change. Hold it to read several things that must agree.
        ended: Why no more moves are taken, if play was stopped.
        closed: What the players were told when the table closed, if it has.
        error: The last exception from a bot or a command, whose text may name hidden cards.
    """

    def __init__(
        self,
        state: TableState,
        save: Callable[[TableState], object] | None = None,
        *,
        rematches: bool = True,
        phrases: bool = True,
        withheld: str | None = None,
    ) -> None:
        self.state, self._save = state, save
        self.rematches, self.phrases, self.withheld = rematches, phrases, withheld
        self.lock = threading.RLock()
        self.ended: str | None = None
        self.closed: str | None = None
        self.error: BaseException | None = None
        self.remark: Remark | None = None
        self.notice: Notice | None = None
        self._present: dict[object, int] = {}  # the seat of each screen that is attended
        self._watchers: list[Callable[[], object]] = []
        self._worker: Worker | None = None  # its bot's, which lasts while a table holds it
        self._wake_bot()

    def watch(self, watcher: Callable[[], object]) -> None:
        """Have this called after each change, on any thread. It must only set a flag."""
        with self.lock:
            self._watchers.append(watcher)

    def unwatch(self, watcher: Callable[[], object]) -> None:
        with self.lock:
            self._watchers = [one for one in self._watchers if one != watcher]

    def tell_watchers(self) -> None:
        for watcher in list(self._watchers):
            watcher()

    def is_here(self, seat: int) -> bool:
        return seat in self._present.values()

    def note_presence(self, screen: object, seat: int | None) -> None:
        """Note the seat at which a screen is present, or with None that it has gone."""
        with self.lock:
            if self._present.get(screen) != seat:
                others = {one: at for one, at in self._present.items() if one is not screen}
                self._present = others if seat is None else others | {screen: seat}
                self.tell_watchers()

    def change(self, step: Step, notice: str | None = None) -> None:
        """Take a step, save it and show it. If it raises or cannot be saved, nothing changes."""
        with self.lock:
            if self.closed:
                raise GinError(self.closed)
            state = step(self.state)
            try:
                if self._save:
                    self._save(state)
            except OSError as error:
                cause = f"{not_saved('The match', error)} So that was not done."
                self.notice = Notice(self.state.moment, cause, is_about_saving=True)
                self.tell_watchers()
                raise GinError(cause) from None
            self.state = state
            self._announce(notice)
            self._wake_bot()

    def _announce(self, text: str | None) -> None:
        self.notice = Notice(self.state.moment, text) if text else None
        self.tell_watchers()

    def fail(self, error: Exception) -> None:
        """Keep an error for the host, since a guest is told only its type."""
        self.error = error
        self.tell_watchers()

    def say(self, seat: int, phrase: Phrase) -> None:
        with self.lock:
            if not self.has_phrases:
                raise GinError("There are no phrases at this table.")
            self.remark = Remark(self.remark.number + 1 if self.remark else 1, seat, phrase)
            self.tell_watchers()

    @property
    def has_phrases(self) -> bool:
        return self.phrases and self.state.is_full and len(self.state.seats.people) == 2

    @property
    def allows_rematch(self) -> bool:
        return self.rematches and not (self.withheld or self.ended)

    @property
    def why_no_review(self) -> str | None:
        """Why the players cannot have the review and the record yet, or None if they can."""
        state = self.state
        if self.withheld:
            return self.withheld
        if not (state.is_over or self.ended):
            return "The review and the record come once the match is over."
        return None if state.match.rounds[0].outcome else "No hand was finished."

    def record(self, seat: int) -> Record:
        """Return the record of the finished hands, as this seat's."""
        return self.state.record(seat)

    def release(self) -> None:
        """Stop withholding the review and the record."""
        with self.lock:
            self.withheld = None
            self.tell_watchers()

    def end(self, text: str) -> None:
        """Take no more moves. The players stay, and can review the hands that they finished."""
        with self.lock:
            self.ended = text
            self.tell_watchers()

    def close(self, text: str) -> None:
        """Send the players away with these words. What was saved stays."""
        with self.lock:
            self.closed = self.closed or text
            self.tell_watchers()

    def _wake_bot(self) -> None:
        """A bot with a memory is also told how a hand ended."""
        state = self.state
        position = state.match.position
        bot = state.seats.bot_at(0) or state.seats.bot_at(1)
        if bot and state.is_full and (position.outcome or state.seats.bot_at(position.turn)):
            self._worker = _worker_for(bot)
            self._worker.add(lambda: self._let_bot_move(state))

    def _let_bot_move(self, before: TableState) -> None:
        is_late = self.state.match is not before.match and not before.match.position.outcome
        if self.closed or self.ended or is_late:
            return
        live = before.live()
        failures = [*filter(None, [live.move_bot()]), *live.tell_bots()]
        with self.lock:
            has_moved = live.match is not before.match and self.state.match is before.match
            if self.closed or self.ended or not (has_moved or failures):
                return
            notice = None
            if has_moved:
                self.state = replace(self.state, match=live.match)
                notice = self._saved_for_bot()
            for name, self.error in failures:
                notice = f"{name} failed ({type(self.error).__name__}), so Standard stood in."
            self._announce(notice)

    def _saved_for_bot(self) -> str | None:
        """A bot's move counts even if it is not saved, since a restart would ask the bot again."""
        try:
            if self._save:
                self._save(self.state)
        except OSError as error:
            return not_saved("The match", error)
        return None


def _worker_for(opponent: Opponent) -> Worker:
    if opponent.level:
        return _FOR_LEVELS
    return _FOR_OTHER_BOTS.setdefault(id(opponent.bot), Worker(f"gin-widget {opponent.name}"))
