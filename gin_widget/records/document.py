"""What a record has besides its content: its history, its file, its draft and its watchers."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Protocol
from weakref import WeakMethod

from gin_widget.engine.errors import GinError
from gin_widget.files import free_name, read_bytes, write_safely
from gin_widget.records.content import Content
from gin_widget.records.drafter import Drafter, cell_source, file_source
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.history import History
from gin_widget.records.members import Member, Origin, place_among, shared_members, with_member
from gin_widget.records.replacing import keep_replaced
from gin_widget.records.tags import names_in
from gin_widget.records.undone_work import UndoneWork
from gin_widget.storage.drafts import Source


class Home(Protocol):
    """Where a record's changes go as they are made: to its match, or to its score sheet."""

    def keep(self) -> bool:
        """Store the changes. Returns False if they will not outlast the kernel there."""

    @property
    def is_lasting(self) -> bool:
        """Whether changes that are stored here outlast the kernel."""


class Document:
    """Everything that belongs to a record besides its content. Each record has one.

    Every change is stored at once: in the record's `home` if that will take it, and otherwise in a
    draft. Only a record that has never been in a file, a match or a study has neither.

    Attributes:
        path: The file that the record was last read from or saved to, if it is the only record
            there.
        origin: Its place in a zip or in a file of several records, if it was read from or saved to
            one.
        error: Why the last change could not be stored. The next change tries again.
        is_studied: Whether a study has opened the record, and so has looked for its drafts.
        undone_work: Keeps each version that was undone and then edited over, as a draft of its own.
        stamp: The date that was put in the record's tags when it was made, if one was.
    """

    def __init__(self, content: Content, settle: Callable[[], None]) -> None:
        self._content = content
        self.history = History(self._before_edit, settle, self._after_edit, self._before_undoing)
        self.undone_work = UndoneWork(content)
        self.path: Path | None = None
        self.origin: Origin | None = None
        self.home: Home | None = None
        self.drafter: Drafter | None = None
        self.error: GinError | None = None
        self.stamp: str | None = None
        self.is_studied = self._is_from_a_file = False
        self._digests: dict[Path, bytes] = {}  # of its files, as it last saw them
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    def note_reading(self, path: Path, data: bytes) -> None:
        self._is_from_a_file = True
        self.path, self._digests[path] = path, hashlib.sha256(data).digest()

    def note_reading_among(self, origin: Origin) -> None:
        self._is_from_a_file, self.origin = True, origin

    def knows(self, path: Path) -> bool:
        """Whether the record was read from this file, or has been saved to it."""
        return path in self._digests

    def forget(self, path: Path) -> None:
        self._digests.pop(path, None)

    def has_changed(self, path: Path) -> bool:
        """Whether somebody else has written to a file that it knows."""
        if not self.knows(path) or not path.is_file():
            return False
        return hashlib.sha256(read_bytes(path)).digest() != self._digests[path]

    def save(self, path: Path) -> Path | None:
        """Write the record to a file. Returns where the file's own work was kept, if it had any."""
        if (members := shared_members(path)) is not None:
            self._save_among(path, members)
            return None
        if path.suffix.lower() == ".zip":
            raise GinError("A record is saved as a .gin file. To write a zip, use gin.save_all.")
        data, copy = write_record(self._content).encode(), None
        if not self.knows(path) and path.is_file():
            copy = keep_replaced(
                path, [Member(read_bytes(path))], self._content, moves_are_work=self.is_studied
            )
        elif self.has_changed(path) and (theirs := read_bytes(path)) != data:
            write_safely(copy := free_name(path), theirs)
            warnings.warn(
                f"{path.name} had been changed elsewhere. That version is now {copy.name}.",
                stacklevel=3,
            )
        write_safely(path, data)
        self.note_saving(path, data)
        return copy

    def _save_among(self, path: Path, members: list[Member]) -> None:
        """Write the record in its own place in a file of several, or else refuse."""
        if objection := self.why_not_among(path, members):
            raise GinError(f"{objection} Save this record under another name.")
        assert self.origin is not None
        place, text = place_among(members, self.origin) or 0, write_record(self._content)
        write_safely(path, with_member(members, place, text))
        self.note_saving_among(Origin(path, place, members[place]._replace(text=text)))

    def why_not_among(self, path: Path, members: list[Member]) -> str | None:
        """Why the record cannot be saved to a zip or a file of several, or None if it can."""
        if not members or members[0].zipped_as:
            return f"{path.name} holds other files or records, which would be lost."
        if not self.origin or self.origin.path != path:
            return f"{path.name} holds {len(members)} records, which would be lost."
        if place_among(members, self.origin) is None:
            return f"In {path.name}, this record has been changed elsewhere."
        return None

    def note_saving(self, path: Path, data: bytes) -> None:
        self.path, self._digests[path] = path, hashlib.sha256(data).digest()
        self._after_saving()

    def note_saving_among(self, origin: Origin) -> None:
        self.forget(origin.path)
        self.path, self.origin = None, origin
        self._after_saving()

    def _after_saving(self) -> None:
        if self.drafter:
            self.drafter.note_saving(self.sources(with_cell=False))
        self.keep()

    @property
    def stem(self) -> str | None:
        """What the record's file is called, with no folder or ending. None if it is in none."""
        kept_in = self.path or self.origin
        return kept_in.stem if kept_in else None

    def sources(self, *, with_cell: bool) -> list[Source]:
        """Where the record, as it now is, would come from again."""
        content, sources = self._content, []
        if with_cell and content.rounds and not self._is_from_a_file:
            sources.append(cell_source(content, dated=content.tags.get("Date") != self.stamp))
        if self.path:
            sources.append(file_source(content, self.path))
        elif self.origin:
            sources.append(file_source(content, self.origin.path / str(self.origin.place)))
        return sources

    def new_drafter(self, sources: list[Source]) -> Drafter:
        return Drafter(self._content, sources, lambda: self.is_watched)

    def _before_edit(self) -> None:
        if self.drafter is None and (self.stem or self.home):
            self.drafter = self.new_drafter(self.sources(with_cell=self.stem is None))

    def _before_undoing(self) -> Callable[[], None]:
        return (
            self.undone_work.remember() if self.drafter or self.home or self.stem else lambda: None
        )

    def _after_edit(self) -> None:
        self.keep()
        watchers = [method for watcher in self._watchers if (method := watcher())]
        for method in watchers:
            method()
        if self.error and not watchers:
            warnings.warn(f"That change could not be stored. {self.error}", stacklevel=1)

    def keep(self) -> None:
        """Store whatever has not been stored. A failure is put in `error`."""
        self.error = None
        try:
            self.undone_work.keep(self._label, self.drafter.related if self.drafter else list)
            is_kept = self.home is not None and self.home.keep()
            if self.drafter and is_kept:
                self.drafter.drop()
            elif self.drafter:
                self.drafter.keep(self._label, self.is_studied)
        except GinError as error:
            self.error = error

    @property
    def _label(self) -> str:
        """What its drafts are called."""
        if self.origin and not self.path:
            return self.origin.member.called(self.origin.path.name)
        return (
            self.path.name if self.path else "{} against {}".format(*names_in(self._content.tags))
        )

    def watch(self, method: Callable[[], None]) -> None:
        """Call an object's method after each change, for as long as the object lives."""
        self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    def unwatch(self, method: Callable[[], None]) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher() != method]

    @property
    def is_watched(self) -> bool:
        return any(watcher() for watcher in self._watchers)
