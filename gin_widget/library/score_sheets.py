"""Score pads: a .gin file for each sheet, rewritten after every change."""

import secrets
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.files import naming, read_bytes
from gin_widget.library.earlier_work import keep_what_is_replaced
from gin_widget.records.origin import KnownFiles
from gin_widget.records.record import Record, loads
from gin_widget.storage.data_folder import by_age, data_folder, file_for, is_set_aside, set_aside
from gin_widget.storage.kept_objects import keep, kept

FORMAT_VERSION = 1


def new_sheet_name() -> str:
    return secrets.token_hex(8)


@dataclass
class PadState:
    """Which sheet a pad is open at, and how a sheet with no hand yet is to begin."""

    rules: Rules
    names: tuple[str, str]
    head_start: Pair
    dealer: int = 0
    sheet: str = field(default_factory=new_sheet_name)
    call: str = ""  # the arguments that the pad was last made with

    def __post_init__(self) -> None:
        if Path(self.sheet).name != self.sheet or self.dealer not in (0, 1):
            raise ValueError


def kept_state(key: str) -> PadState | None:
    return kept(file_for("pads", key), PadState, FORMAT_VERSION)


def keep_state(key: str, state: PadState) -> None:
    keep(file_for("pads", key), state, FORMAT_VERSION)


def sheet_paths() -> list[Path]:
    return [path for path in by_age(data_folder() / "pads", "*.gin") if not is_set_aside(path)]


class _SheetKeeper:
    outlasts_the_kernel, has_notes = True, False

    def __init__(self, record: Record, path: Path) -> None:
        self.record, self.path = record, path
        self._files = KnownFiles()  # its own, so that the record's stay those that the user named
        if path.is_file():
            self._files.note(path, read_bytes(path))
        record.keepers.append(self)

    @property
    def is_behind(self) -> bool:
        """Whether another kernel has written this sheet since."""
        return (
            self._files.has_changed(self.path) if self.path in self._files else self.path.is_file()
        )

    def keep(self) -> None:
        if self.is_behind:
            self.path = _sheet_path(new_sheet_name())
            warnings.warn(
                "That score sheet was changed elsewhere, so this is kept as a separate one.",
                stacklevel=1,
            )
        if self.record.rounds or self.path in self._files:
            with naming(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._files.write(self.path, self.record.dumps().encode())

    def before_saving(self, path: Path) -> None:
        keep_what_is_replaced(self.record, path)

    def after_saving(self) -> None:
        pass


_in_use = WeakValueDictionary[Path, _SheetKeeper]()


def _sheet_path(sheet: str) -> Path:
    if Path(sheet).name != sheet:
        raise GinError("There is no such score sheet.")
    return data_folder() / "pads" / f"{sheet}.gin"


def _read(path: Path) -> Record | None:
    """None if there is none. One that is not understood is set aside, with a warning."""
    if not path.is_file():
        return None
    data = read_bytes(path)
    try:
        return loads(data)
    except GinError as error:
        warnings.warn(
            f"A score sheet cannot be read, and is now {set_aside(path)}. {error}", stacklevel=2
        )
        return None


def kept_sheet(sheet: str, blank: Record | None = None) -> Record:
    """A record that keeps its changes. All the pads and studies of a kernel share it.

    `blank` stands in for a sheet that has no file.
    """
    path = _sheet_path(sheet)
    keeper = _in_use.get(path)
    if keeper is None or keeper.path != path or keeper.is_behind:
        if (record := _read(path) or blank) is None:
            raise GinError("That sheet can no longer be read.")
        keeper = _in_use[path] = _SheetKeeper(record, path)
    return keeper.record
