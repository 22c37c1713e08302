"""Keeps the unsaved work on a studied record, and finds it again in another kernel.

A draft belongs to where its record came from. It is put back only if that still holds what it
held when the work began. Any other draft is left alone, and can be opened from the list.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import differences
from gin_widget.library import draft_files
from gin_widget.library.draft_files import (
    Draft,
    Heading,
    Source,
    digest,
    draft_paths,
    drafts_folder,
    new_token,
    read_draft,
    write_draft,
)
from gin_widget.library.first_drafts import first_name, was_saved
from gin_widget.records.notes import apply_entries, entries_of, with_edits
from gin_widget.records.origin import Origin
from gin_widget.records.record import Record, load
from gin_widget.records.tree import Round


class Found(NamedTuple):
    """What there is of earlier work on a record."""

    draft: Draft | None = None  # to put back
    has_others: bool = False
    troubles: tuple[str, ...] = ()


def _deal(round_: Round) -> object:
    deal = round_.deal
    hands = [str(card) for hand in deal.hands for card in ("/", *sorted(hand))]
    counts = [pair for game in round_.scoreboard.games for pair in game[: 2 + any(game.boxes)]]
    return [deal.dealer, hands, str(deal.upcard), list(map(str, deal.stock)), counts]


def _content(record: Record, *, dated: bool = True) -> str:
    """By name, so that neither a new rule nor a change in the writer alters it."""
    entries = {
        name: value for name, value in entries_of(record).items() if dated or name != "tag Date"
    }
    return digest([differences(record.rules), list(map(_deal, record.rounds)), entries])


def _file_source(record: Record) -> list[Source]:
    path = record.files.latest
    return [Source(digest(str(path)), _content(record), is_file=True)] if path else []


def _sources(record: Record) -> list[Source]:
    """What a cell makes, it will make again whatever has been saved, so that stays a source."""
    if record.origin not in (Origin.GAME, Origin.TEXT) or not record.rounds:
        return _file_source(record)
    is_stamped = record.origin is Origin.GAME and record.tags.get("Date") == record.made_on
    made = Source(digest(_deal(record.rounds[0])), _content(record, dated=not is_stamped), False)
    return [made, *_file_source(record)]


def _is_saved(draft: Draft) -> bool:
    """It is kept only for the cell that made its record."""
    return any(
        one.is_file and one.content == _content(draft.record) for one in draft.heading.sources
    )


class DraftKeeper:
    outlasts_the_kernel, has_notes = True, False

    def __init__(self, record: Record, sources: list[Source]) -> None:
        self._record, self._sources = record, sources
        self._saved_text: str | None = record.dumps()  # with which there is nothing to keep
        self._kept_text: str | None = self._saved_text
        self._token = new_token()
        self._path: Path | None = None
        self._continued: Draft | None = None
        self._rivals = self._related()
        _drafters.add(self)

    def find(self) -> Found:
        drafts, troubles = [], []
        first = drafts_folder() / first_name(self._record)
        for path in [*self._rivals, *([first] if first.is_file() else [])]:
            try:
                drafts.append(read_draft(path))
            except GinError as error:
                troubles.append(str(error))
        drafts = [draft for draft in drafts if draft.record != self._record]
        fitting = next(filter(self._fits, drafts), None)
        others = (draft for draft in drafts if draft is not fitting and not _is_saved(draft))
        return Found(fitting, any(others), tuple(troubles))

    def _fits(self, draft: Draft) -> bool:
        if draft.record.rules != self._record.rules:
            return False
        if draft.heading.sources:
            return not set(draft.heading.sources).isdisjoint(self._sources)
        # The first release filed it by content alone, so it may be another file's.
        is_of_this_day = draft.record.tags.get("Date") == self._record.tags.get("Date")
        if self._record.origin is Origin.FILE:
            return is_of_this_day and not was_saved(draft.record, draft.path)
        return is_of_this_day or self._record.origin is Origin.GAME

    def go_on_from(self, draft: Draft) -> None:
        """It stays as it is until there is more to keep, and is then replaced."""
        self._continued, self._kept_text = draft, draft.record.dumps()
        keys = {source.key for source in self._sources}
        if not keys:
            self._saved_text = None
        self._sources += [source for source in draft.heading.sources if source.key not in keys]
        self._rivals = self._related()

    def let_go(self) -> None:
        """What has been kept so far stays, and later work gets a draft of its own."""
        self._token, self._path, self._continued = new_token(), None, None
        self._kept_text, self._rivals = self._saved_text, self._related()

    @property
    def name(self) -> str | None:
        return self._path.name if self._path else None

    @property
    def is_gone(self) -> bool:
        """A study in another kernel may have gone on from this draft, and removed it."""
        return self._path is not None and not self._path.exists()

    def forget(self, discarded: Path) -> None:
        """It is not written again until there is more to keep."""
        if discarded == self._path:
            self._path = None

    def keep(self) -> None:
        text = self._record.dumps()
        if text == self._kept_text and not self.is_gone:
            return
        earlier, label = self._path, self._label()
        if text == self._saved_text:
            self._path = None
        else:
            self._path = write_draft(self._token, Heading(label, tuple(self._sources)), text)
        if earlier and earlier != self._path:
            with suppress(OSError):
                earlier.unlink()
        if self._continued and self._is_open_elsewhere(self._continued.path):
            self._rivals = []
        elif self._continued:
            self._continued.remove()
        self._kept_text, self._continued = text, None

    def _is_open_elsewhere(self, path: Path) -> bool:
        return any(other._path == path and other._record.is_watched for other in _drafters)

    def _label(self) -> str:
        if path := self._record.files.latest:
            return path.name
        if self._continued and self._continued.heading.sources:
            return self._continued.heading.label
        return "{} against {}".format(*self._record.names)

    def meets_a_rival(self) -> bool:
        """Whether another study has begun a draft of the same record since this was last asked."""
        before, self._rivals = self._rivals, self._related()
        return bool(set(self._rivals) - set(before))

    def _related(self) -> list[Path]:
        paths = (path for source in self._sources for path in draft_paths(source.key))
        return [path for path in dict.fromkeys(paths) if path != self._path]

    def before_saving(self, path: Path) -> None:
        keep_what_is_replaced(self._record, path)

    def after_saving(self) -> None:
        made = [source for source in self._sources if not source.is_file]
        self._sources = made + _file_source(self._record)
        text = self._record.dumps()
        self._saved_text = self._saved_text if made else text
        if text != self._saved_text or self._path or self._continued:
            self._kept_text = None
        self._rivals = self._related()


_drafters = WeakSet[DraftKeeper]()


def keep_what_is_replaced(record: Record, path: Path) -> Path | None:
    """A file that the record was not read from becomes a draft, if it has anything of its own."""
    if path in record.files or not path.is_file():
        return None
    try:
        replaced = load(path)
    except GinError:
        return draft_files.keep_unreadable(path)
    own = entries_of(replaced).items() - entries_of(record).items()
    if all(name == "tag Date" for name, _ in own):
        return None
    return write_draft(
        new_token(), Heading(f"{path.name} before it was replaced"), replaced.dumps()
    )


def start_drafting(record: Record) -> tuple[DraftKeeper | None, Found]:
    """A record has one draft however many studies show it, and a saved match needs none."""
    for keeper in record.keepers:
        if isinstance(keeper, DraftKeeper):
            return keeper, Found()
    if any(keeper.outlasts_the_kernel for keeper in record.keepers):
        return None, _adopt_first_drafts(record)
    drafter = DraftKeeper(record, _sources(record))
    is_new = not record.rounds or any(keeper.has_notes for keeper in record.keepers)
    record.keepers.append(drafter)
    return drafter, Found() if is_new else drafter.find()


def open_draft(name: str) -> Record:
    draft = read_draft(draft_files.named(name))
    keeper = DraftKeeper(draft.record, [])
    keeper.go_on_from(draft)
    draft.record.keepers.append(keeper)
    return draft.record


def _adopt_first_drafts(record: Record) -> Found:
    """The first release kept a review's notes in a draft of the match as it stood then."""
    troubles = []
    names = [
        first_name(record, record.rounds[:count]) for count in range(1, len(record.rounds) + 1)
    ]
    for path in filter(Path.is_file, (drafts_folder() / name for name in names)):
        try:
            draft = read_draft(path)
        except GinError as error:
            troubles.append(str(error))
            continue
        played = {
            name: value for name, value in entries_of(record).items() if name.startswith("move ")
        }
        demoted = [node for round_ in draft.record.rounds for node in round_.walk() if node.nesting]
        notes = with_edits({}, played, entries_of(draft.record, demoted))
        notes.pop("tag Date", None)
        apply_entries(notes, record)
        if not record.not_kept:
            with suppress(OSError):  # it stays in the list, but is not adopted twice
                path.rename(path.with_stem(f"adopted {path.stem}"))
    return Found(troubles=tuple(troubles))
