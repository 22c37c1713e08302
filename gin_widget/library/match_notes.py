"""The notes on a match, which stay with it as it is played on, resumed and opened again.

They are stored apart from its moves, since any kernel may add to them. Each change is merged into
what the file holds at that moment, so nobody writes over anybody else.
"""

from contextlib import suppress
from dataclasses import dataclass

from gin_widget.engine.errors import GinError
from gin_widget.records.entries import Entries, apply_entries, entries_of, with_edits
from gin_widget.records.record import Record
from gin_widget.records.tree import Node
from gin_widget.storage.store import Store, warn


@dataclass
class _Notes:
    entries: dict[str, str]


_NOTES = Store(_Notes, "matches/notes")
_TITLE = "title"
_NOW_A_COPY = (
    "You changed the deals or the moves, so this record is now a copy, and the match stays as "
    "it was played. table.record will give the whole match again, so keep this copy in a "
    "variable to go on editing it."
)


class MatchNotes:
    """The notes on one match. They are kept only in memory until `start_storing` is called."""

    def __init__(self, match_id: str, is_stored: bool = False) -> None:
        self.match_id, self._is_stored = match_id, is_stored
        self._unstored: Entries = {}
        self.troubles: list[str] = []  # with a file that was set aside

    def attached_to(self, record: Record, is_saved: bool) -> Record:
        """Give the record of the match its notes, and keep its changes here from now on."""
        played, entries = set(record.mainline), self._current()
        for round_ in record.rounds:
            round_.follows = False  # a promotion does not change the score that they were played at
        moved = apply_entries(entries, record)
        with suppress(GinError):
            record.title = entries.get(_TITLE, "")
        record.history.clear()
        as_stored = {
            new: {
                name: entries.get(name, "")
                for name in (new, *moved)
                if moved.get(name, name) == new
            }
            for new in moved.values()
        }
        record.document.home = _MatchHome(self, record, played, as_stored, is_saved)
        return record

    def fork(self, match_id: str) -> None:
        """Copy the notes so far under a new id, for a match that is continued in two places."""
        self._unstored, self._is_stored, self.match_id = self._current(), False, match_id

    def start_storing(self) -> None:
        entries, self._unstored, self._is_stored = self._unstored, {}, True
        self.add([({}, entries)])

    def add(self, changes: list[tuple[Entries, Entries]]) -> None:
        """Merge in some edits. Each is the entries as an editor saw them, and as they left them."""

        def changed(notes: _Notes | None) -> _Notes:
            entries = notes.entries if notes else {}
            for before, after in changes:
                entries = with_edits(entries, before, after)
            return _Notes(entries)

        if not self._is_stored:
            self._unstored = changed(_Notes(self._unstored)).entries
        elif any(before != after for before, after in changes):
            _NOTES.change(self.match_id, changed, self._tell)
        else:
            _NOTES.retry(self.match_id)

    def _current(self) -> Entries:
        if not self._is_stored:
            return self._unstored
        notes = _NOTES.get(self.match_id, self._tell)
        return notes.entries if notes else {}

    def _tell(self, trouble: str) -> None:
        self.troubles.append(trouble := f"This match's notes could not be loaded. {trouble}")
        warn(trouble)


class _MatchHome:
    """Takes a record's changes for as long as it has the deals and moves that were played.

    A record that has been trimmed or corrected is a copy, and its changes go to a draft.
    """

    def __init__(
        self,
        notes: MatchNotes,
        record: Record,
        played: set[Node],
        as_stored: dict[str, Entries],
        is_saved: bool,
    ) -> None:
        self.notes, self._record, self.played, self._is_saved = notes, record, played, is_saved
        self._as_stored = as_stored  # the stored entries behind each one that has a new name
        self._is_copy = False
        self._kept, self._as_played = self._entries(), self._deals_and_moves()

    def _entries(self) -> Entries:
        return entries_of(self._record, self.played) | {_TITLE: self._record.title}

    def _deals_and_moves(self) -> object:
        rounds = self._record.rounds
        nodes = (node for one in rounds for node in one.walk() if node in self.played)
        moves = {node: (node.parent, node.played) for node in nodes}  # an insertion moves a parent
        return [(one, getattr(one, "deal", None)) for one in rounds], moves

    @property
    def is_as_played(self) -> bool:
        return self._deals_and_moves() == self._as_played

    @property
    def is_lasting(self) -> bool:
        return self._is_saved and self.is_as_played

    def keep(self) -> bool:
        was_copy, self._is_copy = self._is_copy, not self.is_as_played
        if self._is_copy:
            if not was_copy:
                warn(_NOW_A_COPY)
            return False
        before, self._kept = self._kept, self._entries()
        edited = [name for name in self._as_stored if before.get(name) != self._kept.get(name)]
        merges = [(self._as_stored.pop(name), {name: before.get(name, "")}) for name in edited]
        self.notes.add([*merges, (before, self._kept)])
        return self._is_saved


def played_moves(record: Record) -> set[Node] | None:
    """The moves that were made at the table, or None if the record is not of such a match."""
    home = record.document.home
    return home.played if isinstance(home, _MatchHome) and home.is_as_played else None


def is_of_a_match(record: Record) -> bool:
    return played_moves(record) is not None


def was_played(node: Node, record: Record) -> bool:
    return node in (played_moves(record) or ())


def troubles_with_notes(record: Record) -> list[str]:
    """Return the messages on notes that could not be loaded. Each is returned only once."""
    if not isinstance(home := record.document.home, _MatchHome):
        return []
    troubles, home.notes.troubles = home.notes.troubles, []
    return troubles


def words_of_notes() -> dict[str, str]:
    """By match, the words of its title, its comments and its tags."""
    found = {}
    for match_id in _NOTES.keys():  # noqa: SIM118
        with suppress(GinError):
            entries = (_NOTES.read(match_id) or _Notes({})).entries
            kinds = ("comment ", "expert ", "tag ", _TITLE)
            found[match_id] = " ".join(entries[name] for name in entries if name.startswith(kinds))
    return found
