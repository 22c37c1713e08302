"""One WebSocket: its origin, its limits, and JSON both ways. visits.py knows what is said."""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from gin_widget.live.protocol import as_plain
from gin_widget.server import limits
from gin_widget.server.visits import Visit, Visits

_as_json = json.JSONEncoder(separators=(",", ":"), default=as_plain).encode


class SocketHandler(WebSocketHandler):
    def initialize(self, visits: Visits, is_our_origin: Callable[[str], bool]) -> None:
        self._visits, self._is_our_origin = visits, is_our_origin
        self._visit: Visit | None = None
        self._unsent = 0

    def check_origin(self, origin: str) -> bool:
        return self._is_our_origin(origin)

    def open(self, *_path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self._visit = Visit(self, self._visits)
        self._visit.begin()

    def on_message(self, message: str | bytes) -> None:
        if self._visit:
            self._visit.receive(message)

    def on_close(self) -> None:
        visit, self._visit = self._visit, None
        if visit:
            visit.end()

    @property
    def is_backed_up(self) -> bool:
        return self._unsent > 0

    def put(self, message: Mapping[str, Any]) -> None:
        """Send a message without waiting. A peer that has stopped reading is dropped."""
        if self._unsent >= limits.MOST_UNSENT:
            self.close()
            return
        try:
            written = self.write_message(_as_json(message))
        except WebSocketClosedError:
            return
        self._unsent += 1
        written.add_done_callback(self._on_written)

    def _on_written(self, written: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        has_failed = written.cancelled() or written.exception()
        if not (has_failed or self._unsent) and self._visit and self._visit.seated:
            self._visit.seated.catch_up()
