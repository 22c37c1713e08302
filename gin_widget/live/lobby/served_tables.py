"""A lobby's tables. All are on disk, and only those in use are in memory."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.live.linked.entrance import Site, Visitor
from gin_widget.live.linked.host_screen import HostScreen
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.seating import give_seat, readmit
from gin_widget.live.linked.shared_table import SharedTable
from gin_widget.live.linked.state import TableState
from gin_widget.live.linked.stored import StoredTable, restored_state, stored_table
from gin_widget.live.linked.table_entrance import TableEntrance
from gin_widget.live.linked.tokens import digest
from gin_widget.storage.journal import Journal
from gin_widget.storage.store import new_key

TABLES = Journal(StoredTable, "served-tables")
MOST_KEPT = 5000
DAYS_KEPT = 30  # after a table was last used

_SECONDS_IN_MEMORY = 30  # after its last player has left, so that a reload finds it there
_SECONDS_BEFORE_GIVING_WAY = 24 * 3600


class ServedTable:
    """A table in memory. Whoever opened one for a friend has seat 0, and is its host."""

    def __init__(self, table: SharedTable, site: Site) -> None:
        self.table = table
        self.entrance = TableEntrance(table, site) if len(table.state.seats.people) == 2 else None
        self.visitors = set[Visitor]()
        self.left_at = time.time()

    def seat_opener(self, name: str, visitor: Visitor) -> None:
        give_seat(self.table, 0, name, visitor, screen=self._screen)
        self.visitors.add(visitor)

    def admit(self, visitor: Visitor, token: str) -> bool:
        door = self.entrance.admit if self.entrance else partial(readmit, self.table)
        is_admitted = door(visitor, token, self._screen)
        if is_admitted and visitor.is_open:  # one whose seat was given away has been sent off
            self.visitors.add(visitor)
        return is_admitted

    def part(self, visitor: Visitor) -> None:
        self.visitors.discard(visitor)
        self.left_at = time.time()
        if self.entrance:
            self.entrance.part(visitor)

    def _screen(self, table: SharedTable, seat: int) -> SeatScreen:
        return HostScreen(self.entrance) if self.entrance and seat == 0 else SeatScreen(table, seat)


class _Entry(NamedTuple):
    """What is known of a table without reading its file."""

    digests: frozenset[str]  # of every token that it answers
    used_at: float
    is_under_way: bool  # whether its match is begun and not known to be over


class ServedTables:
    """Finds a table by any of its tokens, and forgets those that nobody comes back to.

    Args:
        site: Where a table's link leads.
        most_in_use: How many tables may have somebody at them before a new one is refused.
        tell: Is told of a file that cannot be read.

    Attributes:
        lock: Hold it from finding a table until a visitor is at it, or it may be put away.
    """

    def __init__(self, site: Site, most_in_use: int, tell: Callable[[str], object]) -> None:
        self.lock = threading.RLock()
        self._site, self._most_in_use, self._tell = site, most_in_use, tell
        self._in_memory: dict[str, ServedTable] = {}
        self._entries: dict[str, _Entry] = {}
        self._keys: dict[str, str] = {}  # by a token's digest
        for key, status in TABLES.stats().items():
            if stored := TABLES.get(key, tell):
                self._note(key, stored, status.st_mtime)

    def __len__(self) -> int:
        return len(self._entries)

    def opened_by(self, token: str) -> ServedTable | None:
        with self.lock:
            if not (key := self._keys.get(digest(token))):
                return None
            if key not in self._in_memory and (state := self._read(key)):
                self._bring_out(key, state)
            return self._in_memory.get(key)

    def add(self, state: TableState) -> ServedTable:
        with self.lock:
            if sum(bool(one.visitors) for one in self._in_memory.values()) >= self._most_in_use:
                raise GinError(
                    f"All {self._most_in_use} tables here are in use. Try again in a few minutes."
                )
            if len(self._entries) >= MOST_KEPT:
                self._make_room()
            return self._bring_out(new_key(), state)

    def tidy(self) -> None:
        """Put away the tables that everyone has left, and delete those that are long unused."""
        now = time.time()
        with self.lock:
            for key, one in list(self._in_memory.items()):
                if not one.visitors and now - one.left_at >= _SECONDS_IN_MEMORY:
                    self._put_away(key)
            for key in self._unused_since(now - DAYS_KEPT * 24 * 3600):
                self._delete(key)

    def _read(self, key: str) -> TableState | None:
        if not (stored := TABLES.get(key, self._tell)):
            return None
        try:
            state = restored_state(stored)
        except GinError as error:
            self._tell(f"{error} {TABLES.set_aside(key)}")
            return None
        with suppress(OSError):
            TABLES.path(key).touch()  # a visit keeps a table too, even with no move
        self._note(key, stored, time.time(), state.is_over)
        return state

    def _bring_out(self, key: str, state: TableState) -> ServedTable:
        table = SharedTable(state, partial(self._save, key))
        self._in_memory[key] = ServedTable(table, self._site)
        return self._in_memory[key]

    def _put_away(self, key: str) -> None:
        # Closed, so that a bot which is still thinking cannot write over a later move.
        self._in_memory.pop(key).table.close("This table was put away. Open it again.")

    def _save(self, key: str, state: TableState) -> None:
        """It runs under a table's lock, on any thread, and so must not wait for ours."""
        stored = stored_table(state)
        TABLES.put(key, stored)
        self._note(key, stored, time.time(), state.is_over)

    def _note(self, key: str, stored: StoredTable, used_at: float, is_over: bool = False) -> None:
        link = stored.invitation and digest(stored.invitation)
        digests = frozenset(filter(None, (*stored.holders, *stored.former, link)))
        if last := self._entries.get(key):
            for gone in last.digests - digests:
                self._keys.pop(gone, None)
        self._keys.update(dict.fromkeys(digests, key))
        self._entries[key] = _Entry(digests, used_at, any(stored.moves) and not is_over)

    def _unused_since(self, moment: float) -> list[str]:
        entries = self._entries.copy().items()
        return [key for key, one in entries if one.used_at < moment and key not in self._in_memory]

    def _make_room(self) -> None:
        """A flood of new tables must not push out a match that somebody means to finish."""
        unused = self._unused_since(time.time() - _SECONDS_BEFORE_GIVING_WAY)
        spare = [key for key in unused if not self._entries[key].is_under_way]
        if not spare:
            raise GinError("This server has no room for another table. Try again tomorrow.")
        self._delete(min(spare, key=lambda key: self._entries[key].used_at))

    def _delete(self, key: str) -> None:
        with suppress(OSError):  # it is tried again at the next start
            TABLES.delete(key)
        for gone in self._entries.pop(key).digests:
            self._keys.pop(gone, None)
