"""A port that is listened on, by a thread of its own, for as long as it has an entrance."""

import asyncio
import atexit
import re
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application

from gin_widget.engine.errors import GinError
from gin_widget.live.linked.entrance import Entrance
from gin_widget.live.scenes.linked import LinkCard
from gin_widget.server import limits
from gin_widget.server.addresses import Address, bind
from gin_widget.server.pages import FILES, NothingHere, PageHandler
from gin_widget.server.promptness import quick_switching
from gin_widget.server.qr_code import qr_code
from gin_widget.server.sockets import SocketHandler
from gin_widget.server.visits import Visits

_SECONDS_TO_STOP = 5

_lock = threading.RLock()
_listeners: list["Listener"] = []  # with those that have stopped, and are still saying goodbye


class _Server(HTTPServer):
    """Drops a connection that is past the limit, before it has cost anything."""

    def initialize(self, *args: Any, **options: Any) -> None:
        super().initialize(*args, **options)
        self.streams: list[IOStream] = []

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.streams = [one for one in self.streams if not one.closed()]
        if len(self.streams) >= limits.MOST_CONNECTIONS:
            stream.close()
        else:
            self.streams.append(stream)
            super().handle_stream(stream, address)


class Listener:
    """Serves the guest's page and its socket. Get one from `listen`.

    Its thread is a daemon, so it keeps no script from ending, and a busy cell does not stop it.

    Attributes:
        address: Where it listens.
        is_listening: Whether it has not yet stopped. It does not start again.
    """

    def __init__(self, listening: socket.socket, address: Address) -> None:
        self.address, self.is_listening = address, True
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(
            target=self._run, args=[listening], name="gin-widget server", daemon=True
        )
        self._visits = Visits(self._loop, self._thread)
        self._should_start, self._should_stop = asyncio.Event(), asyncio.Event()
        self._port_is_free = threading.Event()
        self._thread.start()

    @property
    def reach(self) -> str:
        return self.address.reach

    def link(self, token: str) -> str:
        """A browser sends no fragment to a server, a proxy or another site, so no log has this."""
        return f"{self.address.base}#{token}"

    def card(self, token: str) -> LinkCard:
        return {"link": self.link(token), "qr": qr_code(self.link(token))}

    def add(self, entrance: Entrance) -> None:
        with _lock:
            if not self.is_listening:
                raise GinError("The server has just stopped. Try again.")
            if len(self._visits.entrances) >= limits.MOST_TABLES:
                raise GinError(f"{limits.MOST_TABLES} tables are open already. Close one first.")
            self._visits.entrances += (entrance,)
        self._visits.later(self._should_start.set)

    def remove(self, entrance: Entrance | None) -> None:
        """See off an entrance's visitors. If no entrance is left, the port is free on return."""
        visits = self._visits
        with _lock:
            visits.entrances = tuple(one for one in visits.entrances if one is not entrance)
            self.is_listening = self.is_listening and bool(visits.entrances)
        visits.later(lambda: self._see_off(entrance))
        if not self.is_listening:
            visits.later(self._should_start.set)
            visits.later(self._should_stop.set)
            if not visits.is_on_thread:
                self._port_is_free.wait(_SECONDS_TO_STOP)

    def wait_for_goodbyes(self, seconds: float = limits.SECONDS_FOR_GOODBYES) -> None:
        """Wait until what is due to be sent has gone, as a process must before it ends."""
        if self.is_listening:
            sent = threading.Event()
            self._visits.later(sent.set)
            sent.wait(min(seconds, 1))
        else:
            self._thread.join(seconds)

    def _see_off(self, entrance: Entrance | None) -> None:
        for visit in list(self._visits.open):
            if not self.is_listening or (entrance and visit.entrance is entrance):
                visit.see_off()

    def _run(self, listening: socket.socket) -> None:
        try:
            with quick_switching(), asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(listening))
        finally:
            with _lock:
                _listeners.remove(self)

    async def _serve(self, listening: socket.socket) -> None:
        server = _Server(
            self._application(),
            max_body_size=limits.LONGEST_MESSAGE,
            max_buffer_size=4 * limits.LONGEST_FRAME,
            idle_connection_timeout=limits.SECONDS_FOR_HELLO,
            body_timeout=limits.SECONDS_FOR_HELLO,
        )
        # A page that comes back before there is an entrance would be told that its link is dead.
        await self._should_start.wait()
        server.add_sockets([listening])
        await self._should_stop.wait()
        server.stop()
        self._port_is_free.set()
        # A review may still be in the making, and then a goodbye needs a moment to arrive.
        visits = self._visits.open
        await _until(lambda: not any(one.is_open for one in visits), limits.SECONDS_FOR_GOODBYES)
        await _until(lambda: not visits, _SECONDS_TO_STOP)
        for stream in server.streams:
            stream.close()
        await server.close_all_connections()

    def _application(self) -> Application:
        # Some proxies take their prefix off a path, and some leave it on.
        root = f"(?:/|{re.escape(self.address.prefix)})"
        for_sockets = {"visits": self._visits, "is_our_origin": self.address.is_our_origin}
        return Application(
            [
                (f"{root}socket", SocketHandler, for_sockets),
                (f"{root}({'|'.join(map(re.escape, FILES))})", PageHandler),
            ],
            default_handler_class=NothingHere,
            log_function=lambda _handler: None,  # a log would be printed into the notebook
            compress_response=True,
            websocket_max_message_size=limits.LONGEST_FRAME,
            websocket_ping_interval=limits.SECONDS_BETWEEN_PINGS,
        )


async def _until(is_done: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not is_done() and time.monotonic() < deadline:
        await asyncio.sleep(0.02)


def listen(wanted: Address, last_port: int = 0) -> Listener:
    """Return this process's listener for an address, and start one if there is none.

    `last_port` is preferred if no port is asked for, so that earlier links work again. Add an
    entrance at once, or else call `remove(None)`.
    """
    with _lock:
        running = [one for one in _listeners if one.is_listening and one.address.serves(wanted)]
        running.sort(key=lambda one: one.address.port != last_port)
        if running and (wanted.port or last_port in (0, running[0].address.port)):
            return running[0]
        listening, address = bind(wanted, last_port)
        if running and address.port != last_port:
            listening.close()
            return running[0]
        _listeners.append(listener := Listener(listening, address))
        return listener


@atexit.register
def _before_exit() -> None:
    with suppress(KeyboardInterrupt):
        for listener in list(_listeners):
            listener.wait_for_goodbyes(_SECONDS_TO_STOP)
