"""One person's visit, from the token that they show, through a door, to a seat and a goodbye."""

import asyncio
import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from gin_widget.engine.errors import GinError
from gin_widget.live.commands.linked import DoorCommand, Hello
from gin_widget.live.linked.entrance import Entrance
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.tokens import new_token, token_for_claim
from gin_widget.live.protocol import as_plain, read_command
from gin_widget.live.scenes.options import OFFERED
from gin_widget.live.scenes.socket import GoodbyeReason
from gin_widget.server import limits
from gin_widget.server.seated import MOVED, Reply, Seated, refusal_of

_SHORTEST_KEY = 22  # characters, which can hold 128 bits
_OFFERED = as_plain(OFFERED)


class Wire(Protocol):
    """A socket."""

    @property
    def is_backed_up(self) -> bool: ...

    def put(self, message: Mapping[str, Any]) -> None: ...

    def close(self) -> None: ...


class Visits:
    """The visits to one listener, oldest first, and the entrances that their tokens may open."""

    def __init__(self, loop: asyncio.AbstractEventLoop, thread: threading.Thread) -> None:
        self.loop, self._thread = loop, thread
        self.entrances: tuple[Entrance, ...] = ()  # replaced whole, since other threads change it
        self.open: dict[Visit, None] = {}

    @property
    def is_on_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def later(self, job: Callable[[], object]) -> None:
        """Run a job on the server's thread, after what it is doing now."""
        with suppress(RuntimeError):  # the listener has stopped
            (self.loop.call_soon if self.is_on_thread else self.loop.call_soon_threadsafe)(job)

    def soon(self, job: Callable[[], object]) -> None:
        """Run a job on the server's thread, and at once if this is that thread."""
        if self.is_on_thread:
            job()
        else:
            self.later(job)


class Visit:
    """It is the `Visitor` that entrances are given. All that it does is on the server's thread."""

    def __init__(self, wire: Wire, visits: Visits) -> None:
        self._wire, self._visits = wire, visits
        self.is_open = True
        self.seat_token = new_token()
        self.entrance: Entrance | None = None
        self.seated: Seated | None = None
        self._hello = Hello("")
        self._allowance = limits.Allowance()
        self._reply: Reply = {}  # what the next message must carry
        self._has_offered = False
        self._timer = visits.loop.call_later(
            limits.SECONDS_FOR_HELLO, self.dismiss, "limit", "No token was sent in time."
        )

    def begin(self) -> None:
        self._visits.open[self] = None
        if len(self._visits.open) > limits.MOST_SOCKETS:
            self.dismiss("limit", "Too many people are connected. Try again in a moment.")

    def end(self) -> None:
        self._leave()
        self._visits.open.pop(self, None)

    def _leave(self) -> None:
        was_open, self.is_open = self.is_open, False
        self._timer.cancel()
        if self.seated:
            self.seated.screen.close()
            self.seated = None
        if was_open and (entrance := self.entrance):
            self._visits.later(lambda: entrance.part(self))

    def see_off(self) -> None:
        """Say goodbye, since the listener no longer has this visitor's entrance."""
        if self.seated:
            self.seated.see_off()
        else:
            self.dismiss("closed", MOVED)

    # What an entrance may do, from any thread.

    def send(self, message: Mapping[str, object]) -> None:
        plain = as_plain(dict(message))
        self._visits.soon(lambda: self.put(plain))

    def sit(self, screen: SeatScreen, token: str | None = None) -> None:
        self._visits.soon(lambda: self._sit(screen, token))

    def dismiss(self, reason: GoodbyeReason, text: str) -> None:
        self._visits.soon(lambda: self._say_goodbye(reason, text))

    def later(self, job: Callable[[], object]) -> None:
        self._visits.later(job)

    # What comes up the socket.

    def receive(self, text: str | bytes) -> None:
        if not self.is_open:
            return
        if not self._allowance.spend():
            self.dismiss("limit", "Too many messages were sent at once. Wait a moment.")
            return
        try:
            message = _parsed(text)
            serial = message.get("serial")
            self._reply = {"answers": serial} if type(serial) is int else {}
            self._hear(message)
        except Exception as error:
            self.put(refusal_of(error))
            if self.seated and not isinstance(error, GinError):
                self.seated.screen.table.fail(error)
        if self._reply:
            self.put({})

    def _hear(self, message: dict[str, Any]) -> None:
        if message.get("action") == "ping":
            self.put({"pong": True})
        elif self.seated:
            if self.seated.obey(message):
                self._allowance.refund()
        elif self.entrance:
            self._at_the_door(self.entrance, message)
        else:
            self._greet(message)

    def _greet(self, message: dict[str, Any]) -> None:
        hello = read_command(message, DoorCommand) if message.get("action") == "hello" else None
        if not isinstance(hello, Hello):
            raise GinError('The first message must be "hello", with a token.')
        self._hello = hello
        for entrance in self._visits.entrances:
            if entrance.admit(self, hello.token):
                self.entrance = entrance
                self._timer.cancel()
                return
        self.dismiss("unknown", "This link does not lead to an open table. Ask for a new one.")

    def _at_the_door(self, entrance: Entrance, message: dict[str, Any]) -> None:
        key, reply = message.get("key"), self._reply
        if isinstance(key, str) and len(key) >= _SHORTEST_KEY:
            # The same claim may have been granted already, and the answer lost.
            self.seat_token = token_for_claim(self._hello.token, key)
            self._reply = reply | {"seat": self.seat_token}
            if entrance.admit(self, self.seat_token):
                return
            self._reply = reply
        entrance.hear(self, message)

    # What goes down it.

    @property
    def is_backed_up(self) -> bool:
        return self._wire.is_backed_up

    def put(self, message: Reply) -> None:
        """Send what is plain JSON already. It is the reply to any command that is being heard."""
        reply = self.take_reply()
        if not self._has_offered and ("door" in message or "scene" in message):
            self._has_offered, reply["offered"] = True, _OFFERED
        if self.is_open:
            self._wire.put(reply | message)

    def take_reply(self) -> Reply:
        """Return what marks a message as the reply, for a command that is answered later."""
        reply, self._reply = self._reply, {}
        return reply

    def _sit(self, screen: SeatScreen, token: str | None) -> None:
        if not self.is_open:
            return
        if self.seated:
            self.seated.screen.close()
        self.seated = Seated(screen, self, self._hello.views)
        same_seat = [one for one in self._visits.open if one.seated and one.seated.is_at(screen)]
        others = [one for one in same_seat if one is not self]
        for oldest in others[: max(len(same_seat) - limits.MOST_SCREENS_AT_A_SEAT, 0)]:
            oldest.dismiss("elsewhere", "This seat is open in too many other windows.")
        self.seated.show({"seat": token} if token else {})

    def _say_goodbye(self, reason: GoodbyeReason, text: str) -> None:
        self._reply.pop("seat", None)
        retry = reason in ("paused", "limit")
        self.put({"goodbye": {"reason": reason, "text": as_plain(text), "retry": retry}})
        self._leave()
        self._wire.close()


def _parsed(text: str | bytes) -> dict[str, Any]:
    if len(text) > limits.LONGEST_MESSAGE:
        raise GinError(f"A message has at most {limits.LONGEST_MESSAGE:,} characters.")
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text), dict):
            return message
    raise GinError("A message must be a JSON object.")
