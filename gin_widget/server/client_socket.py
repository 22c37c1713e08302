"""A guest's WebSocket, on a thread of its own. It connects again whenever it drops."""

import asyncio
import json
import random
import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClientConnection, WebSocketClosedError, websocket_connect

SECONDS_TO_CONNECT = 10
SECONDS_OF_SILENCE = 8  # before a ping, and then again before the connection counts as dead
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 4.0
_LONGEST_MESSAGE = 4_000_000


class Receiver(Protocol):
    """Its methods are called on the socket's thread."""

    def on_open(self) -> None: ...

    def on_text(self, text: str | bytes) -> None: ...

    def on_drop(self, cause: str | None) -> None:
        """`cause` says why a connection could not be made. It is None if one was lost."""


class ClientSocket:
    """Its thread is a daemon, so it keeps no script from ending."""

    def __init__(self, url: str, receiver: Receiver) -> None:
        self._url, self._receiver = url, receiver
        self._connection: WebSocketClientConnection | None = None
        self._pause = _FIRST_PAUSE
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="gin-widget guest", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, message: Mapping[str, object]) -> None:
        """Send a message from any thread. It is lost if there is no connection."""
        with suppress(RuntimeError):  # it has been closed
            self._loop.call_soon_threadsafe(self._write, self._connection, json.dumps(message))

    def note_success(self) -> None:
        """Try again promptly after the next drop."""
        self._pause = _FIRST_PAUSE

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)

    def _run(self) -> None:
        with (
            asyncio.Runner(loop_factory=lambda: self._loop) as runner,
            suppress(asyncio.CancelledError),
        ):
            runner.get_loop().run_until_complete(self._task)

    def _write(self, connection: WebSocketClientConnection | None, text: str) -> None:
        if connection:
            with suppress(WebSocketClosedError):
                # A failed write is found out by the reader, and must not be logged.
                connection.write_message(text).add_done_callback(
                    lambda written: written.cancelled() or written.exception()
                )

    async def _stay_connected(self) -> None:
        while True:
            try:
                connection = await self._connect()
            except Exception as error:
                self._receiver.on_drop(_in_words(error))
            else:
                await self._listen(connection)
                self._receiver.on_drop(None)
            # At random, so that a whole class does not come back in the same instant.
            await asyncio.sleep(self._pause * random.SystemRandom().uniform(0.5, 1))
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    async def _connect(self) -> WebSocketClientConnection:
        request = HTTPRequest(
            self._url,
            connect_timeout=SECONDS_TO_CONNECT,
            request_timeout=SECONDS_TO_CONNECT,
            ssl_options=ssl.create_default_context() if self._url.startswith("wss") else None,
        )
        return await websocket_connect(request, max_message_size=_LONGEST_MESSAGE)

    async def _listen(self, connection: WebSocketClientConnection) -> None:
        stream = connection.protocol.stream if connection.protocol else None
        assert stream
        self._connection = connection
        try:
            stream.set_nodelay(True)
            self._receiver.on_open()
            while (text := await self._next_text(connection)) is not None:
                self._receiver.on_text(text)
        finally:
            self._connection = None
            connection.close()
            stream.close()  # a dead peer would never answer the closing handshake

    async def _next_text(self, connection: WebSocketClientConnection) -> str | bytes | None:
        reading = asyncio.ensure_future(connection.read_message())
        if not (await asyncio.wait([reading], timeout=SECONDS_OF_SILENCE))[0]:
            self._write(connection, '{"action": "ping"}')
            await asyncio.wait([reading], timeout=SECONDS_OF_SILENCE)
        return reading.result() if reading.done() else None


def _in_words(error: BaseException) -> str:
    """The error's own text is left out, since a stranger's server may have written it."""
    error = getattr(error, "real_error", None) or error
    if isinstance(error, ssl.SSLCertVerificationError):
        return "Its certificate is not one that this computer trusts."
    if isinstance(error, ssl.SSLError):
        return "It does not speak https. Check how the link starts."
    if isinstance(error, socket.gaierror):
        return "No computer has that name. Check the link, and that you are online."
    if isinstance(error, ConnectionRefusedError):
        return "The host may have closed the table, or stopped their notebook."
    if isinstance(error, HTTPClientError) and error.code != 599:
        return (
            f"Something else answers there (HTTP {error.code}). If the host runs a proxy or a "
            "tunnel, it must pass WebSockets on to their table."
        )
    return "No table answers there. Check that you are on the same network as the host."
