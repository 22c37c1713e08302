"""Score pads: a .gin file for each sheet, and which sheet each pad is open at."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules, differences
from gin_widget.engine.scoring.scoreboard import Pair, Scoreboard, starting_at
from gin_widget.engine.text.names import read_names, same_for_any_spelling
from gin_widget.records.record import Record, loads
from gin_widget.storage.store import Store, locked, new_key, warn


@dataclass
class PadState:
    """Which sheet a pad is open at, and how a sheet with no hand yet is to begin."""

    rules: Rules
    names: tuple[str, str]
    head_start: Pair
    dealer: int = 0
    sheet: str = field(default_factory=new_key)
    call: str = ""  # the arguments that the pad was last made with

    def __post_init__(self) -> None:
        if Path(self.sheet).name != self.sheet or self.dealer not in (0, 1):
            raise ValueError


def state_for_call(start: Scoreboard, names: tuple[str, str]) -> PadState:
    spelt = [*map(same_for_any_spelling, names)]
    call = json.dumps([spelt, differences(start.rules), start.score])
    return PadState(start.rules, names, start.score, call=call)


BARE_CALL = state_for_call(starting_at(Rules()), read_names(None)).call


class _SheetFormat:
    suffix = ".gin"

    def read(self, data: bytes) -> Record:
        return loads(data)

    def write(self, record: Record) -> bytes:
        return record.dumps().encode()


PADS = Store(PadState, "pads")
SHEETS = Store(Record, "pads", _SheetFormat())


class _SheetHome:
    is_lasting = True

    def __init__(self, record: Record, name: str, data: bytes | None) -> None:
        self.record, self.name, self._data = record, name, data

    @property
    def is_behind(self) -> bool:
        """Whether another kernel has written this sheet since this one read or wrote it."""
        return SHEETS.data(self.name) not in (None, self._data)

    def keep(self) -> bool:
        with locked():
            if self.is_behind:
                self.name = new_key()
                warn("That score sheet was changed elsewhere, so this is kept as a separate one.")
            if self.record.rounds or self.record.history.done or self._data:
                SHEETS.put(self.name, self.record)
                self._data = SHEETS.data(self.name)
        return True


_in_use = WeakValueDictionary[Path, _SheetHome]()


def kept_sheet(name: str, blank: Record | None = None) -> Record:
    """The sheet's record, which keeps its changes. All the pads and studies of a kernel share it.

    `blank` stands in for a sheet that has no file.
    """
    home = _in_use.get(path := SHEETS.path(name))
    if home is None or home.name != name or home.is_behind:
        if home and home.record.document.error:
            home.record.document.keep()  # as a separate sheet, since that is all that has it
        # In this order, so that a write between the two is seen as one from elsewhere.
        data, record = SHEETS.data(name), SHEETS.get(name)
        if (record := record or blank) is None:
            raise GinError("That sheet can no longer be read.")
        record.document.home = home = _in_use[path] = _SheetHome(record, name, data)
    return home.record
