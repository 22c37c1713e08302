"""A classroom's tables, and who sits where. A pupil is whoever holds a seat."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.live.classroom.opponents import for_one_table, stand_in
from gin_widget.live.classroom.stored import TABLES, StoredRoom, table_key, table_keys
from gin_widget.live.linked.entrance import Visitor
from gin_widget.live.linked.names import OPEN_SEAT, guest_name
from gin_widget.live.linked.seating import give_seat, readmit
from gin_widget.live.linked.shared_table import SharedTable
from gin_widget.live.linked.state import TableState, opening_state
from gin_widget.live.linked.stored import restored_state, stored_table
from gin_widget.live.linked.tokens import digest
from gin_widget.live.seats import Seats
from gin_widget.players.opponent import Opponent

WITHHELD = "Your review comes when the teacher closes the room. Keep this page open."
REMOVED = "The teacher has taken you out of the room."

_ID_LENGTH = 12


class Pupil(NamedTuple):
    """`id` is the start of their token's digest, so it opens nothing."""

    id: str
    name: str
    table: SharedTable
    seat: int

    @property
    def is_here(self) -> bool:
        return self.table.is_here(self.seat)

    @property
    def is_waiting(self) -> bool:
        return not self.table.state.is_full

    @property
    def hands_finished(self) -> int:
        return len(self.table.state.match.sheet)


class Roster:
    """Its room's lock must be held for every call. A table's lock is taken after that one.

    Attributes:
        troubles: A sentence for each stored table that could not be read.
    """

    def __init__(
        self, key: str, room: StoredRoom, computer: Opponent | None, on_change: Callable[[], object]
    ) -> None:
        self._key, self._room, self._computer, self._on_change = key, room, computer, on_change
        self._tables: dict[SharedTable, str] = {}  # with the key of each one's file
        self.troubles: list[str] = []
        keys = table_keys(key)
        self._last_number = int(keys[-1].rpartition("-")[2]) if keys else 0
        for one in keys:
            self._restore(one)

    @property
    def tables(self) -> list[SharedTable]:
        return list(self._tables)

    @property
    def pupils(self) -> list[Pupil]:
        """In the order of their tables."""
        return [
            Pupil(holder[:_ID_LENGTH], state.names[seat], table, seat)
            for table in self._tables
            for state in [table.state]
            for seat, holder in enumerate(state.holders)
            if holder
        ]

    def pupil(self, id_: str) -> Pupil:
        for one in self.pupils:
            if one.id == id_:
                return one
        raise GinError("That pupil is no longer in the room, or has just changed device.")

    def holder_of(self, token: str) -> Pupil | None:
        wanted = digest(token)[:_ID_LENGTH]
        return next((one for one in self.pupils if one.id == wanted), None)

    def free_name(self, typed: object, but_for: Pupil | None = None) -> str:
        return guest_name(typed, [one.name for one in self.pupils if one != but_for])

    def seat(self, name: str, visitor: Visitor) -> None:
        """Seat a new pupil opposite one who is waiting, or else at a table of their own."""
        if partner := self._waiting():
            return give_seat(partner.table, 1 - partner.seat, name, visitor)
        other = self._computer and for_one_table(self._computer)
        self._last_number += 1
        key = table_key(self._key, self._last_number)
        table = self._made(key, opening_state(self._room.terms, (None, other)))
        give_seat(table, 0, name, visitor)
        return self._add(table, key)

    def readmit(self, visitor: Visitor, token: str) -> bool:
        """Return whether the token is, or was, a pupil's. If so, act on it."""
        if (pupil := self.holder_of(token)) and pupil.is_waiting and not pupil.table.ended:
            self._pair_up(pupil)
        if pupil := self.holder_of(token):
            return readmit(pupil.table, visitor, token)
        return any(readmit(table, visitor, token) for table in self._tables)

    def rename(self, pupil: Pupil, typed: str) -> None:
        name = self.free_name(typed, but_for=pupil)
        pupil.table.change(lambda state: state.with_name(pupil.seat, name))

    def remove(self, pupil: Pupil) -> None:
        """A partner keeps their seat and the finished hands, and waits for the next to arrive."""
        table = pupil.table
        if table.state.holders[1 - pupil.seat]:
            news = "Your partner has left the room."
            table.change(partial(_vacated, seat=pupil.seat), news)
        else:
            self._drop(table, REMOVED)

    def seat_computer(self, pupil: Pupil) -> None:
        if not pupil.is_waiting:
            raise GinError(f"{pupil.name} has an opponent already.")

        def seated(state: TableState) -> TableState:
            sitters = state.seats[pupil.seat], stand_in(self._room)
            seats = Seats(*(reversed(sitters) if pupil.seat else sitters))
            return replace(state, seats=seats, is_open=(False, False))

        pupil.table.change(seated)

    def _waiting(self, but_for: Pupil | None = None) -> Pupil | None:
        """One who has gone away is passed over, or their partner would wait for them."""
        waiting = (one for one in self.pupils if one.is_waiting and one.is_here)
        return next((one for one in waiting if one != but_for), None)

    def _pair_up(self, pupil: Pupil) -> None:
        """Move a pupil who left while waiting to the table of one who has been waiting since."""
        state, partner = pupil.table.state, self._waiting(but_for=pupil)
        holder, has_seen_cards = state.holders[pupil.seat], bool(state.former)
        if partner and holder and not has_seen_cards and not pupil.is_here:
            seat = 1 - partner.seat
            partner.table.change(lambda old: old.with_holder(seat, pupil.name, holder, False))
            self._drop(pupil.table, "You have a partner now.")

    def _restore(self, key: str) -> None:
        if not (stored := TABLES.get(key, self.troubles.append)):
            return
        held = {holder for table in self._tables for holder in table.state.holders}
        if any(stored.is_open) and held & {*filter(None, stored.holders)}:
            return  # the kernel stopped in the middle of moving this pupil to a partner
        try:
            state = restored_state(stored, for_one_table(self._computer or stand_in(self._room)))
        except GinError as error:
            self.troubles.append(f"{error} {TABLES.set_aside(key)}")
        else:
            self._add(self._made(key, state), key)

    def _made(self, key: str, state: TableState) -> SharedTable:
        return SharedTable(
            state,
            lambda new: TABLES.put(key, stored_table(new)),
            rematches=False,
            withheld=WITHHELD,
        )

    def _add(self, table: SharedTable, key: str) -> None:
        self._tables[table] = key
        table.watch(self._on_change)
        self._on_change()

    def _drop(self, table: SharedTable, goodbye: str) -> None:
        with table.lock:  # so that no move is saved after its file has gone
            TABLES.delete(self._tables[table])
            table.close(goodbye)
        del self._tables[table]
        self._on_change()


def _vacated(state: TableState, seat: int) -> TableState:
    """Return a table with this seat open. If no hand is finished, the first begins again."""
    holders = (state.holders[0], None) if seat else (None, state.holders[1])
    is_begun = state.match.rounds[0].outcome is not None
    return replace(
        state.with_name(seat, OPEN_SEAT),
        match=state.match if is_begun else state.terms.dealt(),
        deal=state.deal + 1,
        is_open=(seat == 0, seat == 1),
        holders=holders,
        former=(*state.former, state.holders[seat] or ""),
        ready=(False, False),
    )
