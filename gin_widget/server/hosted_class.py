"""A classroom that this process hosts: its listener, its closing, and the earlier classes.

It belongs to no widget, so it can pass from one to the next when a cell is run again.
"""

import threading
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any

from gin_widget.engine.errors import GinError
from gin_widget.live.classroom.earlier import earlier_classes
from gin_widget.live.classroom.opponents import computer_of
from gin_widget.live.classroom.results import Results
from gin_widget.live.classroom.room import Room
from gin_widget.live.classroom.stored import ROOMS, StoredRoom
from gin_widget.live.linked.entrance import Visitor
from gin_widget.live.linked.tokens import digest
from gin_widget.live.scenes.linked import LinkCard
from gin_widget.players.opponent import Opponent
from gin_widget.server import limits
from gin_widget.server.addresses import Address
from gin_widget.storage.store import new_key

if TYPE_CHECKING:
    from gin_widget.server.listener import Listener

MINUTES_TO_COLLECT = 30

_cards = count(1)
_open: dict[str, "HostedClass"] = {}  # the rooms of this process that are not closed, by key


class HostedClass:
    """It is the entrance that the listener knows.

    Attributes:
        room: The door and the tables.
        address: The address that was asked for.
        computer: The opponent that was asked for.
        listener: Where its link leads, or None while nothing listens for it.
        card_number: A number that changes with the link.
        earlier: The classes that were stored when it opened.
        notice: News for the teacher.
    """

    def __init__(
        self, settings: StoredRoom, computer: Opponent | None, address: Address, key: str = ""
    ) -> None:
        self.address, self.computer = address, computer
        self.earlier = [one for one in earlier_classes() if one.key != key]
        seated = computer_of(settings, computer) if key else computer
        self.room = Room(key or new_key(), settings, seated, limits.MOST_TABLES)
        self.notice = " ".join(self.room.roster.troubles) or None
        self.listener: Listener | None = None
        self.card_number = 0
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None
        self._results: Results | None = None
        self._paused = set[str]()
        if settings.is_closed:
            return
        # The pages of a class that a restart cut off are still knocking at its port.
        left = (one for one in self.earlier if one.is_interrupted and one.key not in _open)
        interrupted = None if key else next(left, None)
        self._paused = interrupted.digests() if interrupted else set()
        try:
            self._listen(interrupted.settings.port if interrupted else settings.port)
        except BaseException:
            self.room.put_aside()
            raise
        _open[self.room.key] = self

    @property
    def results(self) -> Results | None:
        """None until the room is closed."""
        with self.room.lock:
            if self._results is None and self.room.settings.is_closed:
                self._results = Results(self.room.pupils, self.room.tell_watchers)
            return self._results

    @property
    def is_unused(self) -> bool:
        return not self.room.pupils

    @property
    def link(self) -> str:
        base = replace(self.address, port=self.room.settings.port).base
        token, listener = self.room.settings.token, self.listener
        return listener.link(token) if listener else f"{base}#{token}"

    def card(self) -> LinkCard:
        if not (listener := self.listener):
            raise GinError("The room is closed, and its link has stopped.")
        return listener.card(self.room.settings.token)

    def asked_again(
        self, settings: StoredRoom, computer: Opponent | None, address: Address
    ) -> "HostedClass":
        """Return the class that a second run of the cell shows. It never ends a pupil's match."""
        own, listener = self.room.settings, self.listener
        is_same = own.choices == settings.choices and listener and listener.address.serves(address)
        if self.is_unused:
            if is_same and computer == self.computer:
                return self
            self.put_aside()
            return HostedClass(replace(settings, token=own.token, port=own.port), computer, address)
        self.notice = None
        if not is_same:
            self.notice = (
                "Pupils have joined already, so this room keeps the settings that it began with. "
                "To use your new ones, close the room and run the cell again."
            )
        return self

    def resumed(self, key: str) -> "HostedClass":
        """Return an earlier class, to be shown in the place of this one."""
        if not (self.is_unused or self.room.settings.is_closed):
            raise GinError("Pupils have joined this room. Close it before you open another.")
        if key in _open:
            return _open[key]
        if not (settings := ROOMS.get(key)):
            raise GinError("That class can no longer be read.")
        found = HostedClass(settings, self.computer, self.address, key)
        if found.room.settings.port != settings.port:
            found.notice = "The room's link has changed, so give it to the pupils again."
        return found

    def close_room(self) -> None:
        """End the matches. The link stays up for a while, for pupils to collect their reviews."""
        self.room.close()
        _open.pop(self.room.key, None)
        self.notice = None
        if self.is_unused:
            self.stop_link()
        elif self.listener:
            self.let_collect()

    def let_collect(self) -> None:
        with self._lock:
            if not self.room.settings.is_closed:
                raise GinError("Pupils get their reviews once the room is closed.")
            if not self.listener:
                port = self.room.settings.port
                if self._listen(port).address.port != port and not self.address.url:
                    self.stop_link()
                    self.room.change(port=port)
                    raise GinError(f"The pupils' link cannot start: port {port} is now in use.")
            self._cancel_timer()
            self._timer = threading.Timer(60 * MINUTES_TO_COLLECT, self.stop_link)
            self._timer.daemon = True
            self._timer.start()

    def stop_link(self) -> None:
        with self._lock:
            self._cancel_timer()
            listener, self.listener = self.listener, None
            if listener:
                listener.remove(self)
        self.room.tell_watchers()

    def put_aside(self) -> None:
        """Stop hosting. A room that is open stays so on disk, and can be resumed."""
        self.room.put_aside()
        _open.pop(self.room.key, None)
        self.stop_link()

    def _listen(self, last_port: int) -> "Listener":
        from gin_widget.server.listener import listen  # JupyterLite has no Tornado

        listener = listen(self.address, last_port)
        try:
            listener.add(self)
        except GinError:
            listener.remove(None)
            raise
        self.listener, self.card_number = listener, next(_cards)
        with suppress(GinError):  # a pupil's next move tells of a disk that is full
            self.room.change(port=listener.address.port)
        return listener

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def admit(self, visitor: Visitor, token: str) -> bool:
        if self.room.admit(visitor, token):
            return True
        if is_paused := digest(token) in self._paused:
            visitor.dismiss("paused", "Waiting for the teacher to resume. Your match is saved.")
        return is_paused

    def hear(self, visitor: Visitor, message: dict[str, Any]) -> None:
        self.room.hear(visitor, message)

    def part(self, visitor: Visitor) -> None:
        self.room.part(visitor)
