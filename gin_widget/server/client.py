"""A seat at another computer's table: claiming it, holding it through drops, and its commands."""

import threading
import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.live.commands.study import Download
from gin_widget.live.protocol import Command, as_plain
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.server.client_socket import ClientSocket
from gin_widget.server.pasted_links import PastedLink
from gin_widget.server.server_messages import (
    NOT_UNDERSTOOD,
    Door,
    Goodbye,
    Message,
    Snapshot,
    read_message,
)
from gin_widget.storage import joined_seats
from gin_widget.storage.joined_seats import JoinedSeat

_LOST = "The connection to the table is lost."
_NOT_OPEN = "The host no longer has this table open."
_NO_ANSWER = "The table does not answer."
_SECONDS_BETWEEN_LOOKS = 0.2  # so that an interrupt is noticed on Windows too

Reply = Callable[[Message], object]


class _Unanswered(NamedTuple):
    message: dict[str, object]
    on_reply: Reply


class Client:
    """A command is kept until it is answered, and is sent again after a drop.

    It still names the moment that it first answered, so the server carries it out only once.

    Attributes:
        snapshot: The latest that the server has shown. It is replaced whole.
        trouble: Why the seat cannot be used just now. It may pass.
        ended: Why it never can be again.
        warning: Why the seat would not be found again after a restart.
        record: The text of the record, once the server has released it.
        is_kept_waiting: Whether the server has answered, and said to wait.
        on_change: Called on the socket's thread, whenever any of these may have changed.
    """

    def __init__(self, link: PastedLink, name: str, key: str, seat: JoinedSeat) -> None:
        self._link, self._name, self._key, self._seat = link, name, key, seat
        self.snapshot: Snapshot | None = None
        self.trouble: str | None = _NO_ANSWER
        self.ended: str | None = None
        self.warning: str | None = None
        self.record: str | None = None
        self.is_kept_waiting = False
        self.on_change: Callable[[], object] = lambda: None
        self._changed = threading.Condition()
        self._unanswered: dict[int, _Unanswered] = {}
        self._numbers = count(1)
        self._troubled_since = time.monotonic()
        self._has_connected = self._has_claimed = False
        self._socket = ClientSocket(link.socket_url, self)
        self._socket.start()

    def post(self, command: Command, moment: str, on_reply: Reply) -> int:
        """Send a command without waiting for its reply. Returns its number."""
        with self._changed:
            if self.ended:
                raise GinError(self.ended)
            number = next(self._numbers)
            message = {**as_plain(command), "moment": moment, "serial": number}
            self._unanswered[number] = _Unanswered(message, on_reply)
            if not self.trouble:
                self._socket.send(message)
            return number

    def ask(self, command: Command, moment: str, seconds: float) -> Message:
        """Send a command and return its reply. A refusal is raised."""
        replies: list[Message] = []
        number = self.post(command, moment, replies.append)
        try:
            if not self.wait_until(lambda: replies, seconds):
                raise GinError(
                    f"{self.trouble or _NO_ANSWER} That may not have been done. "
                    "Once the table answers again, the view will show whether it was."
                )
        finally:
            with self._changed:
                self._unanswered.pop(number, None)
        if replies[0].refusal is not None:
            raise GinError(replies[0].refusal)
        return replies[0]

    def wait_until(
        self, is_done: Callable[[], object], seconds: float, patience: float = float("inf")
    ) -> bool:
        """Return whether something came true in time.

        Raises a GinError if the seat is lost, or has been in trouble for `patience` seconds.
        """
        began = time.monotonic()
        with self._changed:
            while not is_done():
                now = time.monotonic()
                if self.ended:
                    raise GinError(self.ended)
                if self.trouble and now - max(began, self._troubled_since) >= patience:
                    raise GinError(f"{self.trouble} Your seat is kept, so you can try again.")
                if now >= began + seconds:
                    return False
                self._changed.wait(min(began + seconds - now, _SECONDS_BETWEEN_LOOKS))
            return True

    def close(self, why: str) -> None:
        with self._changed:
            self.ended = self.ended or why
            self._changed.notify_all()
        self._socket.close()

    # What the socket calls.

    def on_open(self) -> None:
        self._has_connected, self._has_claimed = True, False
        token = self._seat.token or self._link.token
        self._socket.send({"action": "hello", "token": token, "views": True})

    def on_drop(self, cause: str | None) -> None:
        with self._changed:
            if not self._has_connected:
                self.close(f"The table at {self._link.address} cannot be reached. {cause}")
            self._note_trouble(self.trouble or _LOST)
        self.on_change()

    def on_text(self, text: str | bytes) -> None:
        try:
            message = read_message(text, self.snapshot)
        except GinError:
            self.close(NOT_UNDERSTOOD)
        else:
            with self._changed:
                asked = self._hear(message)
            # The scene that shows a move must be drawn before the move returns.
            self.on_change()
            if asked:
                asked.on_reply(message)
        with self._changed:
            self._changed.notify_all()
        if self.ended:
            self.on_change()

    def _hear(self, message: Message) -> _Unanswered | None:
        if message.refusal:
            message.refusal = self._without_tokens(message.refusal)
        if message.seat and message.seat != self._seat.token:
            self._keep(JoinedSeat(self._seat.claim, message.seat, self._seat.door))
        if message.goodbye:
            self._part(message.goodbye)
            return None
        if message.snapshot:
            self._sit(message.snapshot)
        elif message.door:
            self._knock(message.door)
        elif message.refusal and self.trouble:
            self.close(message.refusal)
        if message.record and self.snapshot and not self.snapshot.linked["whyNoReview"]:
            self.record = message.record
        return self._unanswered.pop(message.answers or 0, None)

    def _knock(self, door: Door) -> None:
        self.is_kept_waiting = door.waiting
        if door.waiting:
            self._note_trouble("The host has not let you in yet.")
        if not self._has_claimed:
            self._has_claimed = True
            self._keep(JoinedSeat(self._seat.claim, None, door.kind))  # the answer may be lost
            self._socket.send({"action": "claim", "name": self._name, "key": self._seat.claim})

    def _sit(self, snapshot: Snapshot) -> None:
        last, self.snapshot = self.snapshot, snapshot
        if self.trouble:
            self.trouble = None
            self._socket.note_success()
            for message, _ in self._unanswered.values():
                self._socket.send(message)
        if snapshot.linked["whyNoReview"]:
            self.record = None
        elif not (self.ended or (last and _is_released_like(last, snapshot))):
            # It is fetched at once, since the host may leave as soon as the match is over.
            self.post(Download(), snapshot.linked["moment"], lambda _reply: None)

    def _part(self, goodbye: Goodbye) -> None:
        words, is_joining = self._without_tokens(goodbye.text), self.snapshot is None
        if goodbye.reason == "replaced":
            self._keep(JoinedSeat(door=self._seat.door))
        if goodbye.retry or (is_joining and goodbye.reason == "replaced"):
            self.is_kept_waiting = goodbye.retry
            self._note_trouble(words)
        elif is_joining and goodbye.reason == "unknown" and self._seat.token:
            # The link may still work. The old seat stays on disk until it has led to a door.
            self._seat = JoinedSeat(self._seat.claim)
        elif goodbye.reason == "unknown" and not is_joining:
            self._note_trouble(_NOT_OPEN)  # a host who has restarted may yet resume the match
        else:
            self.close(words or "The table has closed.")

    def _note_trouble(self, words: str) -> None:
        if not self.trouble:
            self._troubled_since = time.monotonic()
        self.trouble = words or _LOST

    def _keep(self, seat: JoinedSeat) -> None:
        self._seat = seat
        try:
            joined_seats.keep(self._key, seat)
        except OSError as error:
            self.warning = f"{not_saved('Your seat', error)} Joining again would be a new claim."

    def _without_tokens(self, words: str) -> str:
        for token in filter(None, (self._link.token, self._seat.token)):
            words = words.replace(token, "…")
        return words


def _is_released_like(last: Snapshot, now: Snapshot) -> bool:
    return not last.linked["whyNoReview"] and last.linked["moment"] == now.linked["moment"]
