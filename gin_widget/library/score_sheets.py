"""Score pads: a .gin file for each sheet, and which sheet each pad is open at."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules, differences
from gin_widget.engine.scoring.scoreboard import Pair, starting_at
from gin_widget.engine.text.names import read_names, same_for_any_spelling
from gin_widget.records.record import Record, loads
from gin_widget.storage.drafts import DRAFTS, Draft, Heading, digest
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
        if self.call and len(list(json.loads(self.call))) != len(Call._fields):
            raise ValueError


class Call(NamedTuple):
    """The arguments that a pad was made with. Those that were left out are None."""

    names: tuple[str, str] | None
    rules: Rules | None
    head_start: Pair | None

    @property
    def state(self) -> PadState:
        """How a new pad begins."""
        names = self.names or read_names(None)
        start = starting_at(self.rules or Rules(), self.head_start or (0, 0))
        spelt = [*map(same_for_any_spelling, names)]
        call = json.dumps([spelt, differences(start.rules), start.score])
        return PadState(start.rules, names, start.score, call=call)

    def laid_over(self, state: PadState) -> PadState | None:
        """The state with each argument that is new since the pad's last call. None if none is."""
        asked = self.state
        now, before = json.loads(asked.call), json.loads(state.call or "[null, null, null]")
        new = [at for at, given in enumerate(self) if given is not None and now[at] != before[at]]
        call = json.dumps([now[at] if at in new else one for at, one in enumerate(before)])
        changes = {self._fields[at]: getattr(asked, self._fields[at]) for at in new}
        return replace(state, **changes, call=call) if new else None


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
                warn(
                    "That score sheet was changed elsewhere, so your version is kept as a "
                    "separate sheet."
                )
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
        record.document.undone_work.prefix = undone_prefix(name)
    return home.record


def undone_prefix(name: str) -> str:
    """What the keys start with, of the drafts that hold what was undone on this sheet."""
    return f"undone {name} "


def rescored_prefix(name: str) -> str:
    """Return what the keys start with, of the drafts of a sheet from before a change of rules."""
    return f"{undone_prefix(name)}rules "


def keep_before_rescoring(name: str, text: str) -> None:
    heading = Heading("A score sheet before its rules changed")
    DRAFTS.put(rescored_prefix(name) + digest(text), Draft(heading, text))


def sheet_from_draft(key: str) -> str:
    """Make a draft into a sheet of its own, and return that sheet's name."""
    if (draft := DRAFTS.read(key)) is None:
        raise GinError("That sheet can no longer be read.")
    SHEETS.put(name := new_key(), loads(draft.text))
    DRAFTS.delete(key)
    return name
