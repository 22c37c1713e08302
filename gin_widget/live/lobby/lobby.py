"""The entrance at which a table is opened, and through which its players come back to it."""

from typing import Any

from gin_widget.engine.errors import one_of
from gin_widget.engine.rng import as_seed
from gin_widget.engine.rules import Rules, with_changes
from gin_widget.live.commands.lobby import LobbyCommand, OpenTable
from gin_widget.live.linked.entrance import Visitor
from gin_widget.live.linked.names import guest_name
from gin_widget.live.linked.seating import door_for
from gin_widget.live.linked.state import Terms, opening_state
from gin_widget.live.linked.tokens import is_token
from gin_widget.live.lobby.served_tables import ServedTable, ServedTables
from gin_widget.live.protocol import read_command
from gin_widget.players.levels import LEVELS
from gin_widget.players.opponent import as_opponent


class Lobby:
    """Its token lets anyone open a table. Each table then has tokens of its own."""

    def __init__(self, token: str, tables: ServedTables) -> None:
        self._token, self._tables = token, tables
        self._visitors: dict[Visitor, ServedTable | None] = {}  # None is in the lobby itself

    def admit(self, visitor: Visitor, token: str) -> bool:
        if is_token(token, self._token):
            self._visitors[visitor] = None
            visitor.send({"door": door_for("lobby", "", Terms(Rules()))})
            return True
        with self._tables.lock:
            table = self._tables.opened_by(token)
            if not (table and table.admit(visitor, token)):
                return False
            if visitor.is_open:
                self._visitors[visitor] = table
            return True

    def hear(self, visitor: Visitor, message: dict[str, Any]) -> None:
        if not (table := self._visitors.get(visitor)):
            command = read_command(message, LobbyCommand)
            assert isinstance(command, OpenTable)
            self._open(command, visitor)
        elif table.entrance:
            table.entrance.hear(visitor, message)

    def part(self, visitor: Visitor) -> None:
        with self._tables.lock:
            if table := self._visitors.pop(visitor, None):
                table.part(visitor)

    def pause(self) -> None:
        """Send everyone away for now. Their pages keep trying, and find their tables again."""
        for visitor in self._visitors.copy():
            visitor.dismiss("paused", "The server has stopped. Your match is saved.")

    def _open(self, command: OpenTable, visitor: Visitor) -> None:
        name = guest_name(command.name)
        level = one_of(command.opponent, "The opponent", ("person", *LEVELS))
        other = None if level == "person" else as_opponent(level, as_seed(None))
        state = opening_state(Terms(with_changes(Rules(), command.rules or {})), (None, other))
        with self._tables.lock:
            table = self._tables.add(state)
            table.seat_opener(name, visitor)
            self._visitors[visitor] = table
