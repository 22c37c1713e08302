"""A study's File tab: opening and saving files and drafts, without losing any."""

import warnings
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gin_widget.engine.errors import GinError
from gin_widget.engine.text.cards import as_written
from gin_widget.files import check_name_suits_windows, free_name
from gin_widget.library import earlier_work, saved_matches, search
from gin_widget.library.earlier_work import open_draft
from gin_widget.library.match_notes import is_of_a_match
from gin_widget.library.score_sheets import kept_sheet
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.callouts import callout, reply
from gin_widget.live.study import folder
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.edits import append_rounds, copy_content
from gin_widget.records.record import Record, load, loads
from gin_widget.storage.drafts import DRAFTS

_LISTED_AT_A_TIME = 20


class Filing:
    def __init__(self, switch_to: Callable[[Record], Remarks]) -> None:
        self._switch_to = switch_to
        self._left: dict[str, Record] = {}  # by draft, so that each comes back with its history
        self._listed, self._query = _LISTED_AT_A_TIME, ""

    def note_leaving(self, record: Record) -> None:
        if (drafter := record.document.drafter) and drafter.key:
            self._left[drafter.key] = record

    def scene(self, record: Record) -> dict[str, Any]:
        entries = search.search(folder.listed(), self._query)
        return {
            "entries": [entry[:4] for entry in entries[: self._listed]],
            "total": len(entries),
            "name": record.document.path.name if record.document.path else "",
        }

    def obey(self, cursor: Cursor, command: dict[str, Any]) -> Remarks | None:
        """None if it is not a command to do with files. A warning is shown as a notice."""
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as doubts:
            remarks = self._obey(cursor, command)
        said = [as_written(str(one.message)) for one in doubts if one.category is UserWarning]
        if remarks is None or not said:
            return remarks
        new = (text for text in said if text not in (remarks.notice or ""))
        return remarks._replace(notice=" ".join(filter(None, (remarks.notice, *new))))

    def _obey(self, cursor: Cursor, command: dict[str, Any]) -> Remarks | None:
        record = cursor.record
        match command:
            case {"action": "search", "text": str(text)}:
                self._listed, self._query = _LISTED_AT_A_TIME, text
                return Remarks()
            case {"action": "study saved", "name": str(name)}:
                return unkept_work(record, command) or self._switch_to(
                    saved_matches.named(name).record
                )
            case {"action": "open sheet", "name": str(name)}:
                return unkept_work(record, command) or self._switch_to(kept_sheet(name))
            case {"action": "upload", "name": str(name), "data": str(data)}:
                return unkept_work(record, command) or self._switch_to(_uploaded(name, data))
            case {"action": "paste", "text": str(text)}:
                return self._paste(cursor, loads(text))
            case {"action": "open", "name": str(name)}:
                return unkept_work(record, command) or self._switch_to(load(folder.path_for(name)))
            case {"action": "open draft", "name": str(name)}:
                return unkept_work(record, command) or self._open_draft(name)
            case {"action": "discard draft", "name": str(name)}:
                return _discard(record, name, command)
            case {"action": "list more"}:
                self._listed *= 2
                return Remarks()
            case {"action": "save", "name": str(name)}:
                path = _target(record, name)
                return _objection(record, path, name) or _save(record, path)
            case {"action": "keep both", "name": str(name)}:
                return _save(record, free_name(_target(record, name)))
            case {"action": "replace", "name": str(name)}:
                record.document.forget(path := _target(record, name))  # so it becomes a draft
                return _save(record, path)
        return None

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


def _uploaded(name: str, data: str) -> Record:
    try:
        return loads(b64decode(data))
    except GinError as error:
        raise GinError(f"{as_written(name)}: {error}") from None


def _target(record: Record, typed: str) -> Path:
    """A file that Python opened from another folder is saved where it is."""
    own, name = record.document.path, folder.file_name(typed)
    if own and own.name in (typed.strip(), name):
        return own
    check_name_suits_windows(name)
    return folder.path_for(name)


def _objection(record: Record, path: Path, name: str) -> Remarks | None:
    both, replace = (
        reply("Keep both", "keep both", name=name),
        reply("Replace", "replace", name=name),
    )
    if record.document.has_changed(path):
        text = f"Keep both saves yours as {as_written(free_name(path).name)}."
        question = callout(
            f"{as_written(path.name)} has been changed elsewhere.",
            text,
            both,
            replace,
            reply("Cancel"),
        )
    elif path.exists() and not (record.document.knows(path) and path == record.document.path):
        question = callout(
            f"{as_written(path.name)} exists.",
            "Replace it with this record?",
            replace,
            both,
            reply("Cancel"),
        )
    else:
        return None
    return Remarks(callout=question)


def _save(record: Record, path: Path) -> Remarks:
    record.save(path)
    return Remarks(notice=f"Saved as {as_written(path.name)}.")


def unkept_work(record: Record, command: dict[str, Any]) -> Remarks | None:
    record.document.keep()
    if not record.document.error or command.get("sure"):
        return None
    anyway = reply(
        "Go on anyway",
        command["action"],
        name=command.get("name"),
        data=command.get("data"),
        sure=True,
    )
    text = "They will be lost unless you save them first."
    return Remarks(callout=callout("Your changes are not stored.", text, reply("Cancel"), anyway))


def _discard(record: Record, name: str, command: dict[str, Any]) -> Remarks:
    earlier_work.listed(name)
    if not command.get("sure"):
        sure = reply("Discard", "discard draft", name=name, sure=True)
        text = f"{as_written(earlier_work.description(name))}. This cannot be undone."
        return Remarks(callout=callout("Discard this draft?", text, reply("Cancel"), sure))
    if (drafter := record.document.drafter) and drafter.key == name:
        drafter.key = None  # so that it is not written again until there is more to keep
    DRAFTS.delete(name)
    return Remarks(notice="The draft is discarded.")
