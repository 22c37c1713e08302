"""A table by link that this process hosts: its listener, its saves, and the offer to resume.

It belongs to no widget, so it can pass from one to the next when a cell is run again.
"""

from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from gin_widget.engine.errors import GinError
from gin_widget.engine.text.cards import as_written
from gin_widget.library.match_notes import MatchNotes
from gin_widget.live.linked.entrance import Visitor
from gin_widget.live.linked.host_saves import HostSaves, Place, Unfinished, last_unfinished
from gin_widget.live.linked.names import HOST, host_name
from gin_widget.live.linked.shared_table import SharedTable
from gin_widget.live.linked.state import TableState, Terms, opening_state
from gin_widget.live.linked.table_entrance import TableEntrance
from gin_widget.live.linked.tokens import digest, is_token
from gin_widget.live.seats import Person
from gin_widget.records.record import Record
from gin_widget.server.addresses import Address
from gin_widget.storage.settings import load_settings

if TYPE_CHECKING:
    from gin_widget.server.listener import Listener


def _listen(wanted: Address, last_port: int) -> "Listener":
    from gin_widget.server.listener import listen  # JupyterLite has no Tornado

    return listen(wanted, last_port)


class HostedTable:
    """It is the entrance that the listener knows, whichever match is behind it.

    Attributes:
        entrance: The way in to the match that is on.
        seat: The host's seat.
        unfinished: The match that is offered for resuming, until a friend sits down to this one.
        notice: News for the host alone, to be shown once.
        asked: What `gin.invite` was called with, so that a later run can tell what has changed.
    """

    def __init__(
        self, terms: Terms, name: object, address: Address, can_save: bool, seat: int = 0
    ) -> None:
        host = Person(host_name(name))
        state = opening_state(terms, (None, host) if seat else (host, None))
        self.can_save, self._wants_saving = can_save, bool(load_settings().preferences["save"])
        self.unfinished, self.notice = last_unfinished() if can_save else (None, None)
        self.asked: tuple[object, object] | None = None
        self._notes = MatchNotes(state.match_id)
        with ExitStack() as on_failure:
            on_failure.callback(self.decline_unfinished)
            self._listener = _listen(address, self.unfinished.place.port if self.unfinished else 0)
            on_failure.callback(self._listener.remove, None)
            self._sit_down(state, seat, self._new_saves(seat))
            self._listener.add(self)
            on_failure.pop_all()

    @property
    def table(self) -> SharedTable:
        return self.entrance.table

    @property
    def is_saving(self) -> bool:
        return self.can_save and self._wants_saving

    def _new_saves(self, seat: int) -> HostSaves:
        address = self._listener.address
        return HostSaves(seat, Place(address.base, address.port), self.is_saving)

    def _sit_down(self, state: TableState, seat: int, saves: HostSaves) -> None:
        self.entrance = TableEntrance(SharedTable(state, saves.save), self._listener, seat)
        self.seat, self._saves = seat, saves

    def resume(self) -> None:
        """Go on with the unfinished match. Its link and its guest's token work again."""
        with (left := self.entrance).table.lock:
            self.offer_unfinished()
            found, saves = self._offered(), self._new_saves(self.seat)
            saves.take_up(found)
            self._sit_down(found.state, found.seat, saves)
            self.unfinished = None
            left.close("The host has gone back to an earlier match.")
        if found.place != saves.place:
            friend = as_written(found.state.names[1 - found.seat])
            self.notice = f"This table's address has changed, so send {friend} the link again."

    def offer_unfinished(self) -> None:
        """Look again for a match to resume, as after "Not now", unless a friend has sat down."""
        with self.table.lock:
            if self.can_save and not (self.unfinished or self.table.state.is_full):
                self.unfinished, notice = last_unfinished()
                self.notice = notice or self.notice

    def give_up_unfinished(self) -> None:
        saves = self._new_saves(self.seat)
        saves.take_up(self._offered())
        saves.give_up()
        self.decline_unfinished()

    def decline_unfinished(self) -> None:
        unfinished, self.unfinished = self.unfinished, None
        if unfinished:
            unfinished.reservation.close()

    def _offered(self) -> Unfinished:
        if self.unfinished is None:
            raise GinError("There is no match by link to resume at this table.")
        return self.unfinished

    def want_saving(self, is_wanted: bool) -> None:
        with self.table.lock:
            self._wants_saving = is_wanted
            if self._saves.is_on != self.is_saving:
                self._saves.is_on = self.is_saving
                self._save_again()

    def _save_again(self) -> None:
        with suppress(GinError):  # the table has put up a notice
            self.table.change(lambda state: state)

    def record(self) -> Record:
        """Return the record of the finished hands, with the notes that the host has made."""
        state = self.table.state
        if self._notes.match_id != state.match_id:
            self._notes = MatchNotes(state.match_id)
        is_saved = self.is_saving and state.is_full and not state.terms.start
        if is_saved:
            with suppress(OSError):  # the next change to a note gives the error
                self._notes.start_storing()
        return self._notes.attached_to(state.record(self.seat), is_saved)

    def move_to(self, address: Address) -> None:
        """Listen at this address from now on, if that is another one."""
        old = self._listener
        if old.address.serves(address):
            return
        is_same_host = old.address.host == address.host
        needs_its_port = address.port == old.address.port or (is_same_host and not address.port)
        if needs_its_port:
            old.remove(self)
        try:
            self._listen_at(address, old.address.port)
        except GinError:
            if needs_its_port:
                self._listen_at(old.address, 0)
            raise
        old.remove(self)
        self.notice = "The link has changed, so send it again."

    def _listen_at(self, address: Address, last_port: int) -> None:
        self._listener = listener = _listen(address, last_port)
        listener.add(self)
        self.entrance.move_to(listener)
        self._saves.place = Place(listener.address.base, listener.address.port)
        self._save_again()

    def close(self) -> None:
        """Send the guest away, and stop listening. An unfinished match can be resumed."""
        name = self.table.state.names[self.seat]
        host = "The host" if name == HOST else as_written(name)
        self.entrance.close(f"{host} has closed the table.")
        self._saves.close()
        self.decline_unfinished()
        self._listener.remove(self)

    def admit(self, visitor: Visitor, token: str) -> bool:
        unfinished = self.unfinished  # first, in case the host is resuming it at this moment
        if self.entrance.admit(visitor, token):
            return True
        if not unfinished:
            return False
        state = unfinished.state
        if is_known := digest(token) in state.holders or is_token(token, state.invitation):
            host = as_written(state.names[unfinished.seat])
            visitor.dismiss("paused", f"Waiting for {host} to resume the match.")
        return is_known

    def hear(self, visitor: Visitor, message: dict[str, Any]) -> None:
        with (table := self.table).lock:
            self.entrance.hear(visitor, message)
            if table.state.is_full:
                self.decline_unfinished()

    def part(self, visitor: Visitor) -> None:
        self.entrance.part(visitor)
