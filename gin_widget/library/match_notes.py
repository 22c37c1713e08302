"""The notes on a match, which go with it as it is played on, resumed and opened again.

They are stored apart from its moves, since any kernel may add to them. Each change is laid over
what the file holds at that moment, so nobody writes over anybody else.
"""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.files import read_bytes
from gin_widget.library.earlier_work import keep_what_is_replaced
from gin_widget.records.notes import Entries, apply_entries, entries_of, with_edits
from gin_widget.records.record import Record
from gin_widget.records.tree import Node
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.data_folder import by_age, data_folder, set_aside, store

FORMAT_VERSION = 1


@dataclass
class _NotesFile:
    entries: dict[str, str]


def _folder() -> Path:
    return data_folder() / "matches" / "notes"


class MatchNotes:
    """Until `start_storing`, as for a match that is not saved, they last as long as this does."""

    def __init__(self, match_id: str, is_stored: bool = False) -> None:
        self.match_id, self._is_stored = match_id, is_stored
        self._unwritten: list[tuple[Entries, Entries]] = []
        self._entries: Entries = {}  # those of a match that is not stored
        self._is_edited = False
        self.notice: str | None = None  # on a file that was set aside

    @property
    def _path(self) -> Path:
        return _folder() / f"{self.match_id}.json"

    def attached_to(self, record: Record, is_saved: bool) -> Record:
        """The record of the match, given its notes. From now on its changes are kept here."""
        played, entries = set(record.mainline), self._current()
        for round_ in record.rounds:
            round_.follows = False  # a promotion does not change the score that they were played at
        moved = apply_entries(entries, record)
        record.history.clear()
        keeper = NoteKeeper(self, record, played, is_saved, has_notes=self._is_edited)
        keeper.as_stored = {
            new: {
                name: entries.get(name, "")
                for name in (new, *moved)
                if moved.get(name, name) == new
            }
            for new in moved.values()
        }
        record.keepers.append(keeper)
        return record

    def fork(self, match_id: str) -> None:
        """The match is going on in two ways. This one takes a copy of the notes so far."""
        self._unwritten, self.match_id = [({}, self._current())], match_id

    def start_storing(self) -> None:
        if not self._is_stored:
            self._is_stored = True
            self._unwritten, self._entries = [({}, self._entries)] if self._entries else [], {}
        self.write()

    def add(self, before: Entries, after: Entries) -> None:
        self._is_edited |= before != after
        if not self._is_stored:
            self._entries = with_edits(self._entries, before, after)
        elif before != after:
            self._unwritten.append((before, after))

    def write(self) -> None:
        if self._unwritten:
            store(self._path, to_json(_NotesFile(self._current()), FORMAT_VERSION))
            self._unwritten = []

    def _current(self) -> Entries:
        entries = self._read() if self._is_stored else self._entries
        for before, after in self._unwritten:
            entries = with_edits(entries, before, after)
        return entries

    def _read(self) -> Entries:
        try:
            data = read_bytes(self._path)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        try:
            return from_json(data, _NotesFile, FORMAT_VERSION).entries
        except GinError as error:
            aside = set_aside(self._path)
            self.notice = (
                f"This match's notes cannot be read. {error} They are set aside as {aside.name}."
            )
            warnings.warn(self.notice, stacklevel=1)
            return {}


class NoteKeeper:
    def __init__(
        self, notes: MatchNotes, record: Record, played: set[Node], is_saved: bool, has_notes: bool
    ) -> None:
        self.notes, self._record, self.played = notes, record, played
        self.outlasts_the_kernel = is_saved
        self.has_notes = has_notes
        # The entries behind each comment that was put together from several.
        self.as_stored: dict[str, Entries] = {}
        self._kept = entries_of(record, played)
        self._as_played = self._deals_and_moves()

    def _deals_and_moves(self) -> object:
        deals = [round_.deal for round_ in self._record.rounds]
        return deals, {node: node.played for node in self.played}

    def keep(self) -> None:
        if self._deals_and_moves() != self._as_played:
            raise GinError("It is no longer the match that was played, so save it as a file.")
        before, self._kept = self._kept, entries_of(self._record, self.played)
        for name in [name for name in self.as_stored if before[name] != self._kept.get(name)]:
            self.notes.add(self.as_stored.pop(name), {name: before[name]})
        self.notes.add(before, self._kept)
        self.notes.write()

    def before_saving(self, path: Path) -> None:
        keep_what_is_replaced(self._record, path)

    def after_saving(self) -> None:
        pass


def is_of_a_match(record: Record) -> bool:
    return any(isinstance(keeper, NoteKeeper) for keeper in record.keepers)


def troubles_with_notes(record: Record) -> list[str]:
    """Each is told once."""
    troubles = []
    for keeper in record.keepers:
        if isinstance(keeper, NoteKeeper) and keeper.notes.notice:
            troubles.append(keeper.notes.notice)
            keeper.notes.notice = None
    return troubles


def was_played(node: Node, record: Record) -> bool:
    """In the match that the record is of, if it is of one."""
    return any(
        isinstance(keeper, NoteKeeper) and node in keeper.played for keeper in record.keepers
    )


def stored_notes() -> dict[str, str]:
    """By match, the words of its comments and tags."""
    found = {}
    for path in by_age(_folder(), "*.json"):
        with suppress(GinError):
            entries = from_json(read_bytes(path), _NotesFile, FORMAT_VERSION).entries
            words = (entries[name] for name in entries if name.startswith(("comment ", "tag ")))
            found[path.stem] = " ".join(words)
    return found
