"""Finds the drafts of a record when a study opens it, and puts the right one back."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.records.aided_moves import AIDED
from gin_widget.records.content import Parts
from gin_widget.records.drafter import Drafter, deals_of, fingerprint
from gin_widget.records.edits import copy_content
from gin_widget.records.entries import Entries, apply_entries, entries_of, with_edits
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.record import Record, loads
from gin_widget.storage.drafts import DRAFTS, Draft, Source
from gin_widget.storage.migrations.first_drafts import FIRST_KEY_LENGTH, first_draft_key

NO_SUCH_DRAFT = "That draft is no longer there."


class _Opened(NamedTuple):
    key: str
    draft: Draft
    record: Record


def _opened(key: str) -> _Opened:
    """Read a draft. One that cannot be understood is set aside, and the error says so."""
    try:
        if draft := DRAFTS.read(key):
            return _Opened(key, draft, loads(draft.text))
    except OSError:
        raise
    except GinError:
        # The cause could name a card that the reader has not yet turned over.
        damage = "A draft is damaged, or is from a newer gin-widget."
        raise GinError(f"{damage} {DRAFTS.set_aside(key)}") from None
    raise GinError(NO_SUCH_DRAFT)


def _all_opened(keys: Sequence[str], notices: list[str]) -> list[_Opened]:
    found = []
    for key in (key for key in keys if key in DRAFTS):
        try:
            found.append(_opened(key))
        except GinError as error:
            notices.append(str(error))
    return found


def listed(key: str) -> str:
    """Return a draft's key, checked against the list, since it comes from a browser."""
    if key not in DRAFTS.keys():  # noqa: SIM118
        raise GinError(NO_SUCH_DRAFT)
    return key


def open_draft(key: str) -> Record:
    opened = _opened(listed(key))
    document = opened.record.document
    document.drafter = document.new_drafter([])
    document.drafter.go_on_from(*opened)
    document.is_studied = True
    return opened.record


def description(key: str) -> str:
    with suppress(GinError, OSError):
        if draft := DRAFTS.read(key):
            written = datetime.datetime.fromtimestamp(DRAFTS.path(key).stat().st_mtime)
            return f"{draft.heading.label}, {written:%Y-%m-%d %H:%M}"
    return "A draft that cannot be read"


def start_studying(record: Record) -> list[str]:
    """Draft the record's changes from now on, and put back its earlier work. Returns notices."""
    document, notices = record.document, list[str]()
    if document.is_studied:
        return notices
    document.is_studied = True
    if document.home and document.home.is_lasting:
        if DRAFTS.keys("?" * FIRST_KEY_LENGTH):
            _adopt_first_drafts(record, notices)
        return notices
    sources = document.sources(with_cell=True)
    drafter = document.drafter = document.drafter or document.new_drafter(sources)
    drafter.add_sources(sources)
    if not record.rounds:
        return notices
    text = record.dumps()
    found = _all_opened([*drafter.related(), first_draft_key(text)], notices)
    found = [one for one in found if (one.record, one.record.title) != (record, record.title)]
    found.sort(key=lambda one: not one.draft.heading.is_studied)  # a cell can be run again
    fitting = [one for one in found if _fits(one, record, sources)]
    if back := _put_back(fitting, record, drafter) if fitting else []:
        notices.append("Your earlier work on this record is back. Undo removes it.")
    if not document.home and any(one.key not in back and not _is_saved(one) for one in found):
        what = "More unsaved work on" if fitting else "Unsaved work on another version of"
        notices.append(f"{what} this record is under File.")
    return notices


def _put_back(drafts: list[_Opened], record: Record, drafter: Drafter) -> list[str]:
    """Put back the first, with any others that only add notes from Python. Returns their keys."""
    first, *others = drafts
    original, back = entries_of(record), [first.key]
    new_title = drafter.key and record.title  # which a fingerprint leaves out
    drafter.drop()
    with record.history.edit("the earlier work that was put back") as edit:
        edit.before_undoing = drafter.let_go
        copy_content(first.record, record)
        record.title = new_title or record.title
        for other in others:
            if _add_notes(other, original, record):
                drafter.go_on_from(*other)
                back.append(other.key)
        drafter.go_on_from(*first)
    return back


def _add_notes(other: _Opened, original: Entries, record: Record) -> bool:
    """Add another draft's notes, if it only adds to the original and none of them clash."""
    theirs, mine = entries_of(other.record), entries_of(record)
    added = dict(theirs.items() - original.items())
    is_apart = original.items() <= theirs.items() & mine.items() and added.keys().isdisjoint(mine)
    has_same_deals = deals_of(other.record) == deals_of(record)
    if (
        other.draft.heading.is_studied
        or other.record.title != record.title
        or not (is_apart and has_same_deals)
    ):
        return False
    apply_entries(added, record)
    return True


def _is_saved(opened: _Opened) -> bool:
    """Whether the work is in a file too, and the draft is kept only for the cell that made it."""
    files = [one.content for one in opened.draft.heading.sources if one.is_file]
    return fingerprint(opened.record) in files


def _fits(opened: _Opened, record: Record, sources: list[Source]) -> bool:
    if opened.record.rules != record.rules:
        return False
    if own := opened.draft.heading.sources:
        return not set(own).isdisjoint(sources)
    # The first release filed a draft by content alone, so it may be another file's.
    is_of_this_day = opened.record.tags.get("Date") == record.tags.get("Date")
    if all(source.is_file for source in sources):
        # Saving filed the draft under its own content too.
        return is_of_this_day and first_draft_key(opened.record.dumps()) not in DRAFTS
    return is_of_this_day or record.document.stamp is not None


def _adopt_first_drafts(record: Record, notices: list[str]) -> None:
    """The first release kept a review's notes in a draft of the match as it stood then."""
    tags, counts = record.tags.copy(), range(1, len(record.rounds) + 1)
    tags.pop(AIDED, None)  # the first release did not write it
    texts = (write_record(Parts("", tags, record.rules, record.rounds[:n])) for n in counts)
    for opened in _all_opened([*map(first_draft_key, texts)], notices):
        played = {
            name: move for name, move in entries_of(record).items() if name.startswith("move ")
        }
        demoted = [node for one in opened.record.rounds for node in one.walk() if node.nesting]
        notes = with_edits({}, played, entries_of(opened.record, demoted))
        notes.pop("tag Date", None)
        apply_entries(notes, record)
        if not record.document.error:
            with suppress(OSError):  # it stays in the list, but is not adopted twice
                DRAFTS.rename(opened.key, f"adopted {opened.key}")
