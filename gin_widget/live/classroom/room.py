"""A classroom's door: who is let in, who must ask the teacher, and the closing of the room."""

import re
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.live.classroom.roster import Pupil, Roster
from gin_widget.live.classroom.stored import ROOMS, StoredRoom
from gin_widget.live.commands.classroom import Join, PupilCommand
from gin_widget.live.linked.entrance import Visitor
from gin_widget.live.linked.names import guest_name
from gin_widget.live.linked.seating import door_for, give_seat
from gin_widget.live.linked.tokens import is_token
from gin_widget.live.protocol import read_command
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.players.opponent import Opponent

CLOSED = "The teacher has closed the room."

_PUT_ASIDE = "The teacher has left this room. If they come back to it, reload this page."
_REVIEW_COMES = "Keep this page open for your review."
_NO_REVIEW = "You did not finish a hand, so there is no review."
_MOST_REQUESTS = 40  # as when a whole class changes computers


class Request(NamedTuple):
    """Someone says that they are a pupil who has a seat, and now have another device."""

    name: str
    visitor: Visitor


class Room:
    """The entrance to a class's tables. It is saved once it has a pupil, and then at each change.

    Attributes:
        lock: Held for every change. Hold it to use the `roster`.
        settings: Its settings as they are stored.
        requests: The requests that wait for the teacher, by number, oldest first.
    """

    def __init__(
        self, key: str, settings: StoredRoom, computer: Opponent | None, most_pupils: int
    ) -> None:
        self.key, self.settings, self._most_pupils = key, settings, most_pupils
        self.lock = threading.RLock()
        self.requests: dict[int, Request] = {}
        self.watchers: list[Callable[[], object]] = []  # called on any thread; they only set flags
        self._request_numbers = count(1)
        self._at_the_door = set[Visitor]()
        self._reservation: ExitStack | None = None
        if key in ROOMS and not settings.is_closed:
            self._reserve()
        self.roster = Roster(key, settings, computer, self.tell_watchers)
        if settings.is_closed:
            self._close_tables()

    @property
    def pupils(self) -> list[Pupil]:
        with self.lock:
            return self.roster.pupils

    def tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def admit(self, visitor: Visitor, token: str) -> bool:
        with self.lock:
            if not is_token(token, self.settings.token):
                if self.settings.is_closed and (pupil := self.roster.holder_of(token)):
                    self._note_collected([pupil])
                if is_known := self.roster.readmit(visitor, token):
                    self.part(visitor)  # they came by the door if they have repeated a claim
                return is_known
            if self.settings.is_closed:
                advice = "Your review is on the device that you played on."
                visitor.dismiss("closed", f"{CLOSED} {advice}")
            else:
                self._at_the_door.add(visitor)
                self._show_door(visitor)
            return True

    def hear(self, visitor: Visitor, message: dict[str, Any]) -> None:
        join = read_command(message, PupilCommand)
        assert isinstance(join, Join)
        with self.lock:
            if visitor not in self._at_the_door:  # the room was closed a moment ago
                return
            name = guest_name(join.name)
            # A request that is repeated after a drop replaces the first, whose socket is dead.
            for request in list(self.requests.values()):
                if request.visitor.seat_token == visitor.seat_token:
                    self._drop_request_of(request.visitor)
            self._drop_request_of(visitor)
            if join.namesake == "other" or not self.called(name):
                self._let_in(name, visitor)
            elif join.namesake == "ask":
                self._show_door(visitor, namesake=name)
            elif len(self.requests) >= _MOST_REQUESTS:
                raise GinError("Many people are waiting for the teacher. Try again in a minute.")
            else:
                self.requests[next(self._request_numbers)] = Request(name, visitor)
                self._show_door(visitor)
                self.tell_watchers()

    def part(self, visitor: Visitor) -> None:
        with self.lock:
            self._at_the_door.discard(visitor)
            self._drop_request_of(visitor)

    def called(self, name: str) -> list[Pupil]:
        """Return the pupils who gave this name: for "ana", both Ana and Ana (2)."""
        return [one for one in self.pupils if _as_given(one.name) == _as_given(name)]

    def answer(self, number: int, pupil: Pupil | None) -> None:
        """Move this pupil's seat, with the same cards, to whoever asked. None turns them away."""
        with self.lock:
            if not (request := self.requests.get(number)):
                raise GinError("That person is no longer waiting.")
            if pupil:
                give_seat(pupil.table, pupil.seat, pupil.name, request.visitor, redeal=False)
            else:
                request.visitor.dismiss("refused", "The teacher has not moved that match to you.")
            self.part(request.visitor)

    def change(self, **changes: Any) -> None:
        """Change some settings. If they cannot be saved, nothing changes."""
        with self.lock:
            settings = replace(self.settings, **changes)
            if self.key in ROOMS:
                self._save(settings)
            self.settings = settings
            self.tell_watchers()

    def close(self) -> None:
        """End every match, and send each pupil who is here their record and review."""
        with self.lock:
            if self.settings.is_closed:
                return
            # Saved first: once the deals are given away, the room must never be resumed as open.
            self.change(is_closed=True)
            self._note_collected([one for one in self.roster.pupils if one.is_here])
            self._close_tables()
            self._send_away(CLOSED)

    def put_aside(self) -> None:
        """Send everyone away with no review. What was saved can be resumed."""
        with self.lock:
            for table in self.roster.tables:
                table.close(_PUT_ASIDE)
            self._send_away(_PUT_ASIDE)

    def _send_away(self, text: str) -> None:
        """Dismiss those who have no seat, and leave the room's files to any other kernel."""
        with self.lock:
            for visitor in list(self._at_the_door):
                visitor.dismiss("closed", text)
                self.part(visitor)
            if self._reservation:
                self._reservation.close()
                self._reservation = None

    def _close_tables(self) -> None:
        for table in self.roster.tables:
            with table.lock:
                table.release()
                # Reviews are made one at a time, so the last pupil waits for the whole class's.
                has_review = bool(table.state.match.sheet)
                table.end(f"{CLOSED} {_REVIEW_COMES if has_review else _NO_REVIEW}")
                table.close(CLOSED if has_review else f"{CLOSED} {_NO_REVIEW}")

    def _let_in(self, name: str, visitor: Visitor) -> None:
        if not self.settings.is_joining:
            raise GinError(
                "The teacher has stopped new pupils from joining. "
                "If you have joined already, type the same name as before."
            )
        if len(self.roster.pupils) >= self._most_pupils:
            raise GinError(f"This room is full: it has {self._most_pupils} pupils.")
        if self.key not in ROOMS:
            self._save(self.settings)
        self.roster.seat(self.roster.free_name(name), visitor)
        self.part(visitor)

    def _note_collected(self, pupils: list[Pupil]) -> None:
        with suppress(GinError):  # a full disk must not keep a review from a pupil
            self.change(collected=(*{*self.settings.collected, *(one.id for one in pupils)},))

    def _save(self, settings: StoredRoom) -> None:
        try:
            if not (self._reservation or settings.is_closed):
                self._reserve()
            ROOMS.put(self.key, settings)
        except OSError as error:
            raise GinError(f"{not_saved('The class', error)} So that was not done.") from None

    def _reserve(self) -> None:
        self._reservation = ROOMS.reserve(self.key)
        if not self._reservation:
            raise GinError("That class is open in another notebook or program.")

    def _drop_request_of(self, visitor: Visitor) -> None:
        self.requests = {at: one for at, one in self.requests.items() if one.visitor is not visitor}
        self.tell_watchers()

    def _show_door(self, visitor: Visitor, namesake: str | None = None) -> None:
        door = door_for("classroom", "", self.settings.terms, seat=0)
        door["waiting"] = any(one.visitor is visitor for one in self.requests.values())
        visitor.send({"door": door, "namesake": namesake} if namesake else {"door": door})


def _as_given(name: str) -> str:
    return same_for_any_spelling(re.sub(r" \(\d+\)$", "", name))
