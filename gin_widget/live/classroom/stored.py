"""What is kept of a classroom. It has stores of its own, so no match counts as the teacher's."""

import time
from dataclasses import dataclass, field

from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules
from gin_widget.live.linked.state import Terms
from gin_widget.live.linked.stored import StoredTable
from gin_widget.live.linked.tokens import new_token
from gin_widget.storage.journal import Journal
from gin_widget.storage.store import Store


@dataclass(frozen=True, repr=False)
class StoredRoom:
    """A classroom's settings. Its pupils are those who sit at its tables, each in its own file."""

    rules: Rules
    seed: Seed
    is_seed_chosen: bool
    opponent: str | None  # the computer's name, or None where pupils play each other
    level: str | None  # what `gin.bot` calls that opponent, unless it is the teacher's own bot
    token: str = field(default_factory=new_token)
    began: float = field(default_factory=time.time)
    port: int = 0
    is_joining: bool = True
    is_closed: bool = False
    collected: tuple[str, ...] = ()  # the ids of the pupils who were sent their reviews

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, self.seed, chosen="seed" if self.is_seed_chosen else None)

    @property
    def choices(self) -> tuple[object, ...]:
        """What the teacher asked for. A secret seed is no part of that."""
        return self.rules, self.opponent, self.level, self.is_seed_chosen and str(self.seed)


ROOMS = Store(StoredRoom, "classes", private=True)
TABLES = Journal(StoredTable, "class-tables")


def table_key(room: str, number: int) -> str:
    return f"{room}-{number:04}"


def table_keys(room: str) -> list[str]:
    """Return the keys of a room's tables, in the order in which they were opened."""
    return sorted(TABLES.keys(f"{room}-*"))
