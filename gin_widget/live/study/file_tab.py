"""A study's File tab: opening and saving files and drafts, without losing any."""

import datetime
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.text.cards import as_written
from gin_widget.files import check_name_suits_windows, collected_doubts, free_name
from gin_widget.library import earlier_work, saved_matches, search
from gin_widget.library.earlier_work import open_draft
from gin_widget.library.match_notes import is_of_a_match
from gin_widget.library.score_sheets import kept_sheet
from gin_widget.live.commands import study as commands
from gin_widget.live.commands.board import StudySaved
from gin_widget.live.commands.table import LeaveStudy
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.callouts import callout, reply
from gin_widget.live.scenes.study import Shelf
from gin_widget.live.study import folder
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.edits import append_rounds, copy_content
from gin_widget.records.members import Member, shared_members
from gin_widget.records.record import Record, load, loads, members_in, opened, record_at, record_of
from gin_widget.storage.drafts import DRAFTS

_LISTED_AT_A_TIME = 20

# The commands that leave the record on show.
Leaving: TypeAlias = (
    StudySaved
    | LeaveStudy
    | commands.OpenFile
    | commands.OpenDraft
    | commands.OpenScoreSheet
    | commands.Upload
)


class _Upload(NamedTuple):
    """The last upload of several records. It is held in memory, and listed in the library."""

    name: str
    members: list[Member]
    entries: list[search.Entry]


class FileTab:
    def __init__(self, switch_to: Callable[[Record], Remarks]) -> None:
        self._switch_to = switch_to
        self._left: dict[str, Record] = {}  # by draft, so that each comes back with its history
        self._listed, self._query = _LISTED_AT_A_TIME, ""
        self._upload = _Upload("", [], [])

    def note_leaving(self, record: Record) -> None:
        if (drafter := record.document.drafter) and drafter.key:
            self._left[drafter.key] = record

    def scene(self, record: Record) -> Shelf:
        entries = search.search(folder.listed(), self._query, self._upload.entries)
        return {
            "entries": [entry[:4] for entry in entries[: self._listed]],
            "total": len(entries),
            "name": own.name if (own := _own_file(record)) else "",
        }

    def obey(self, cursor: Cursor, command: commands.FileCommand | StudySaved) -> Remarks:
        """Carries out a command, and shows any warning that it gives as a notice."""
        with collected_doubts() as doubts:
            remarks = self._obey(cursor, command)
        said = [*map(as_written, doubts)]
        if not said:
            return remarks
        new = (text for text in said if text not in (remarks.notice or ""))
        return remarks._replace(notice=" ".join(filter(None, (remarks.notice, *new))))

    def _obey(self, cursor: Cursor, command: commands.FileCommand | StudySaved) -> Remarks:
        record = cursor.record
        match command:
            case commands.Search(text):
                self._listed, self._query = _LISTED_AT_A_TIME, text
                return Remarks()
            case StudySaved(name):
                return unkept_work(record, command) or self._switch_to(
                    saved_matches.named(name).record
                )
            case commands.OpenScoreSheet(name):
                return unkept_work(record, command) or self._switch_to(kept_sheet(name))
            case commands.Upload(name, data):
                return unkept_work(record, command) or self._open_upload(name, data)
            case commands.Paste(text):
                return self._paste(cursor, loads(text))
            case commands.OpenFile(name):
                return unkept_work(record, command) or self._switch_to(self._file(name))
            case commands.OpenDraft(name):
                return unkept_work(record, command) or self._open_draft(name)
            case commands.DiscardDraft(name, is_sure):
                return _discard(record, name, is_sure)
            case commands.ListMore():
                self._listed *= 2
                return Remarks()
            case commands.Save(name):
                path = _target(record, name)
                return _objection(record, path, name) or _save(record, path)
            case commands.KeepBoth(name):
                return _save(record, free_name(_target(record, name)))
            case commands.ReplaceFile(name):
                record.document.forget(path := _target(record, name))  # so it becomes a draft
                return _save(record, path)
        raise NotImplementedError(command.action)

    def _paste(self, cursor: Cursor, pasted: Record) -> Remarks:
        if not pasted.rounds:
            raise GinError("That text has no hand in it.")
        if not cursor.record.rounds:
            record = Record(rules=pasted.rules)
            self._switch_to(record)
            with record.history.edit("the pasted hand"):
                copy_content(pasted, record)
            return Remarks(notice="Pasted.")
        if is_of_a_match(cursor.record):
            raise GinError("This is a match from the table. Paste other hands into gin.Study().")
        append_rounds(pasted, cursor.record)
        cursor.go_to(cursor.record.rounds[-len(pasted.rounds)])
        return Remarks(notice=f"Pasted as hand {cursor.round_number}.")

    def _open_draft(self, name: str) -> Remarks:
        description = as_written(earlier_work.description(earlier_work.listed(name)))
        self._switch_to(self._left.pop(name) if name in self._left else open_draft(name))
        return Remarks(notice=f"This is the draft {description}. To save it, give it a file name.")

    def _file(self, name: str) -> Record:
        """Open the record that the library lists under this name."""
        file_name, slash, place = name.rpartition("/")
        if not (slash and place.isascii() and place.isdigit()):
            return load(folder.path_to_open(name))
        if not file_name:
            members = self._upload.members
            return record_of(members[_place(place, members)], as_written(self._upload.name))
        data, members = opened(path := folder.path_to_open(file_name))
        return record_at(path, data, members, _place(place, members))

    def _open_upload(self, name: str, data: str) -> Remarks:
        try:
            content = b64decode(data)
        except ValueError as error:
            raise GinError(f"{as_written(name)}: {error}") from None
        members = members_in(content, as_written(name))
        if len(members) == 1:
            return self._switch_to(record_of(members[0], as_written(name)))
        entries = search.member_entries(members, "", name, str(datetime.date.today()))
        self._upload = _Upload(name, members, entries)
        return Remarks(
            notice=f"{as_written(name)} holds {len(members)} records. Pick one from the list."
        )


def _place(digits: str, members: list[Member]) -> int:
    if len(digits) > 9 or int(digits) >= len(members):
        raise GinError("That record is no longer there.")
    return int(digits)


def _own_file(record: Record) -> Path | None:
    """Where Save would write. A record from a zip needs a file of its own."""
    path, origin = record.document.path, record.document.origin
    return path or (origin.path if origin and not origin.member.zipped_as else None)


def _target(record: Record, typed: str) -> Path:
    """Returns where to save. A file that Python opened from another folder stays there."""
    own, name = _own_file(record), folder.file_name(typed)
    if own and own.name in (typed.strip(), name):
        return own
    check_name_suits_windows(name)
    return folder.path_for(name)


def _objection(record: Record, path: Path, name: str) -> Remarks | None:
    both = reply("Keep both", commands.KeepBoth(name))
    overwrite = reply("Replace", commands.ReplaceFile(name))
    if (members := shared_members(path)) is not None:
        if (cause := record.document.why_not_among(path, members)) is None:
            return None
        text = f"“Keep both” saves your record as {as_written(free_name(path).name)}."
        question = callout(as_written(cause), text, both, reply("Cancel"))
    elif record.document.has_changed(path):
        text = f"“Keep both” saves your record as {as_written(free_name(path).name)}."
        question = callout(
            f"{as_written(path.name)} has been changed elsewhere.",
            text,
            both,
            overwrite,
            reply("Cancel"),
        )
    elif path.exists() and not (record.document.knows(path) and path == record.document.path):
        question = callout(
            f"{as_written(path.name)} exists.",
            "Replace it with this record?",
            overwrite,
            both,
            reply("Cancel"),
        )
    else:
        return None
    return Remarks(callout=question)


def _save(record: Record, path: Path) -> Remarks:
    record.save(path)
    if (origin := record.document.origin) and not record.document.path:
        where = f"record {origin.place + 1} of {as_written(path.name)}"
        return Remarks(notice=f"Saved as {where}. The others are as they were.")
    return Remarks(notice=f"Saved as {as_written(path.name)}.")


def unkept_work(record: Record, command: Leaving) -> Remarks | None:
    """Returns a question to ask first, if leaving the record would lose work."""
    record.document.keep()
    if not record.document.error or command.sure:
        return None
    anyway = reply("Go on anyway", replace(command, sure=True))
    text = "They will be lost unless you save them first."
    return Remarks(
        callout=callout("Your changes could not be stored.", text, reply("Cancel"), anyway)
    )


def _discard(record: Record, name: str, is_sure: bool) -> Remarks:
    earlier_work.listed(name)
    if not is_sure:
        sure = reply("Discard", commands.DiscardDraft(name, sure=True))
        text = f"{as_written(earlier_work.description(name))}. This cannot be undone."
        return Remarks(callout=callout("Discard this draft?", text, reply("Cancel"), sure))
    if (drafter := record.document.drafter) and drafter.key == name:
        drafter.key = None  # so that it is not written again until there is more to keep
    DRAFTS.delete(name)
    return Remarks(notice="The draft is discarded.")
