"""Keeps the unsaved work on one record in a draft.

A draft belongs to where its record came from: a file, or the cell that made it. It is put back
only if that still holds what it held when the work began.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import differences
from gin_widget.records.aided_moves import AIDED
from gin_widget.records.content import Content
from gin_widget.records.entries import entries_of
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.rounds import Round
from gin_widget.records.tags import OWN_SEAT
from gin_widget.records.tree import SheetEntry
from gin_widget.storage.drafts import (
    DRAFTS,
    Draft,
    Heading,
    Source,
    digest,
    draft_key,
    drafts_of,
)
from gin_widget.storage.migrations.upgrades import entries_as_first_stored
from gin_widget.storage.store import new_key

_NO_CARDS = [["/", "/"], "None", ["None"] * 31]


def _deal(entry: SheetEntry) -> object:
    """Return a deal as plain data. Stored drafts are found by its digest, so keep this form."""
    cards: list[object] = [*_NO_CARDS]
    if isinstance(entry, Round):
        hands = [str(card) for hand in entry.deal.hands for card in ("/", *sorted(hand))]
        cards = [hands, str(entry.deal.upcard), [*map(str, entry.deal.stock)]]
    counts = [pair for game in entry.scoreboard.games for pair in game[: 2 + any(game.boxes)]]
    return [entry.dealer, *cards, counts]


def deals_of(content: Content) -> list[object]:
    return [*map(_deal, content.rounds)]


def fingerprint(content: Content, *, dated: bool = True) -> str:
    """A digest of a record that neither a new rule nor a change in the writer alters."""
    entries = entries_as_first_stored(entries_of(content))
    for name in [OWN_SEAT, AIDED] if dated else [OWN_SEAT, AIDED, "Date"]:
        entries.pop(f"tag {name}", None)
    return digest([differences(content.rules), deals_of(content), entries])


def file_source(content: Content, path: Path) -> Source:
    return Source(digest(str(path)), fingerprint(content), is_file=True)


def cell_source(content: Content, *, dated: bool) -> Source:
    return Source(digest(_deal(content.rounds[0])), fingerprint(content, dated=dated), False)


class Drafter:
    """Writes a record's draft, and removes the drafts that this work has gone on from.

    Attributes:
        key: The key of its draft, or None while it has nothing to keep.
        sources: Where the record came from.
    """

    def __init__(
        self, content: Content, sources: list[Source], is_on_show: Callable[[], bool]
    ) -> None:
        self._content, self.sources, self._is_on_show = content, sources, is_on_show
        self._saved_text: str | None = write_record(content)  # with which there is nothing to keep
        self._kept_text: str | None = self._saved_text
        self._token, self._label = new_key(), ""
        self._continued: dict[str, str] = {}  # by key, the text of a draft that was opened
        self.key: str | None = None
        self._rivals = self.related()
        _drafters.add(self)

    def related(self) -> list[str]:
        """The keys of the other drafts from the same places, the latest first."""
        return [key for key in drafts_of(self.sources) if key != self.key]

    def add_sources(self, sources: list[Source]) -> None:
        self.sources = [*dict.fromkeys([*self.sources, *sources])]
        self._rivals = self.related()

    def go_on_from(self, key: str, draft: Draft, content: Content) -> None:
        """Continue the work in a draft. That draft is replaced only once there is more to keep."""
        self._continued[key], self._kept_text = draft.text, write_record(content)
        heading = draft.heading
        if not self.sources:
            self._saved_text, self._label = None, heading.label if heading.sources else ""
        own = {source.key for source in self.sources}
        self.add_sources([source for source in heading.sources if source.key not in own])

    def let_go(self) -> None:
        """Leave the draft as it is, and give any later work a draft of its own."""
        self._token, self.key, self._continued = new_key(), None, {}
        self._kept_text, self._rivals = self._saved_text, self.related()

    @property
    def is_gone(self) -> bool:
        """Whether its draft has been removed, as by a study elsewhere that went on from it."""
        return self.key is not None and self.key not in DRAFTS

    def keep(self, label: str, is_studied: bool) -> None:
        text = write_record(self._content)
        if text == self._kept_text and not self.is_gone:
            return
        stale, key = self._superseded(text), None
        if text != self._saved_text:
            heading = Heading(self._label or label, tuple(self.sources), is_studied)
            DRAFTS.put(key := draft_key(heading, self._token), Draft(heading, text))
        if self.key and self.key != key:
            stale.append(self.key)
        self.key, self._kept_text, self._continued = key, text, {}
        for one in stale:
            with suppress(OSError):
                DRAFTS.delete(one)

    def drop(self) -> None:
        """Remove its draft, since the work is now kept somewhere else."""
        if self.key:
            DRAFTS.delete(self.key)
        self.key, self._kept_text = None, self._saved_text

    def _superseded(self, text: str) -> list[str]:
        """The drafts that hold just what this record held a moment ago, or holds now."""
        found = []
        for key in dict.fromkeys([*self._continued, *self.related()]):
            with suppress(GinError):
                draft = DRAFTS.read(key)
                if not draft or draft.text not in (self._continued.get(key), self._kept_text, text):
                    continue
                if any(other.key == key and other._is_on_show() for other in _drafters):
                    self._rivals = []
                else:
                    found.append(key)
        return found

    def meets_a_rival(self) -> bool:
        """Whether somebody else has begun a draft of the same record since this was last asked."""
        before, self._rivals = self._rivals, self.related()
        return bool(set(self._rivals) - set(before))

    def note_saving(self, files: list[Source]) -> None:
        """Note a save to these files. A cell stays a source, since it can be run again."""
        cells = [source for source in self.sources if not source.is_file]
        self.sources, self._label = [*cells, *files], ""
        text = write_record(self._content)
        self._saved_text = self._saved_text if cells else text
        if text != self._saved_text or self.key or self._continued:
            self._kept_text = None
        self._rivals = self.related()


_drafters = WeakSet[Drafter]()
