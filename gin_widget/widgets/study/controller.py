"""Carries out a study's commands, keeps its draft and its undos, and draws it after each."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from gin_widget.coaching.review import Decision, Review, known_seats, reviewed
from gin_widget.engine.errors import GinError
from gin_widget.explain.analysis import analyse
from gin_widget.records.edits import copy_content, snapshot
from gin_widget.records.formats.gin.lexer import load
from gin_widget.records.record import Record
from gin_widget.records.tree import Point
from gin_widget.storage.drafts import entered_drafts, find_draft, keep_draft, open_draft
from gin_widget.widgets.scenes.board import Remarks
from gin_widget.widgets.scenes.callouts import callout, not_saved, reply
from gin_widget.widgets.scenes.reasoning import reasoning_scene
from gin_widget.widgets.study import entry, folder, scene
from gin_widget.widgets.study.cursor import Cursor
from gin_widget.widgets.study.editing import edit

TABS = ("moves", "expert", "review", "enter", "file")
# Each names what it acts on, or is typed ahead on purpose.
TIMELESS = frozenset({
    "go", "visit", "round", "seat", "tab", "leave study",
    "comment", "mark", "highlight", "name", "enter", "save",
})  # fmt: skip
_MOST_UNDOS = 200


class _Undo(NamedTuple):
    restore: Callable[[], None]
    point: Point | None = None
    comment_id: int | None = None  # a comment arrives as it is typed, and is undone whole
    is_of_draft: bool = False


class StudyController:
    def __init__(
        self,
        record: Record,
        show: Callable[[dict[str, Any]], None],
        lock: AbstractContextManager[object],
        seat: int = 0,
        at_table: bool = False,
    ) -> None:
        self._show = show
        self._lock = lock
        self._at_table = at_table
        self._obeying = self._changed = False
        self._open(record, seat)

    def _open(self, record: Record, seat: int, file_name: str = "") -> None:
        self.cursor = Cursor(record, seat)
        self._file_name = file_name
        self._undos = deque[_Undo](maxlen=_MOST_UNDOS)
        self._remarks = Remarks()
        if draft := find_draft(record):
            self._undos.append(_Undo(snapshot(record), is_of_draft=True))
            copy_content(draft, record)
            self._remarks = Remarks(
                notice="Your earlier work on this record is back. Undo takes it off."
            )
        elif not record.rounds and entered_drafts():
            self._remarks = Remarks(notice="The hands that you entered before are under File.")
        self._as_drawn = snapshot(record)
        record.watch(self._on_change)

    def _on_change(self) -> None:
        with self._lock:
            self._changed = True
            if not self._obeying:  # a change from Python, which gets an undo of its own
                self._undos.append(_Undo(self._as_drawn))
                self.redraw()

    def redraw(self) -> None:
        if self._changed:
            self._changed = False
            self._as_drawn = snapshot(self.cursor.record)
            try:
                keep_draft(self.cursor.record)
            except OSError as error:
                notice = not_saved("A draft of your work", error)
                self._remarks = self._remarks._replace(notice=notice)
        content = self._tab_content()
        remarks, self._remarks = self._remarks, Remarks()
        self._draw(remarks, content)

    def _draw(self, remarks: Remarks, content: object) -> None:
        study = scene.outline(self.cursor) | {
            "tab": {"name": self.cursor.tab, "content": content},
            "atTable": self._at_table,
        }
        self._show(
            scene.board_scene(self.cursor, remarks) | {"study": study, "canUndo": bool(self._undos)}
        )

    def _tab_content(self) -> object:
        cursor = self.cursor
        match cursor.tab:
            case "expert":
                return scene.expert_tab(cursor.point)
            case "review":
                return scene.review_tab(cursor, self._review()) if cursor.point else None
            case "enter":
                return entry.entry_scene(cursor.point, cursor.record.names)
            case "file":
                return {
                    "files": folder.listed(),
                    "drafts": entered_drafts(),
                    "name": self._file_name,
                }
        return scene.moves_tab(cursor)

    def _review(self) -> Review:
        due = time.monotonic() + 0.4

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                self._draw(Remarks(notice=f"Reviewing: {done} of {total} moves."), None)
                due = time.monotonic() + 0.4

        return reviewed(self.cursor.record, known_seats(self.cursor.record), report)

    def open_review(self, whole: bool) -> None:
        """Of the whole match, or with the last hand in front."""
        rounds = self.cursor.record.rounds
        self.cursor.go_to(rounds[0] if whole else rounds[-1].end)
        self.cursor.tab = "review"
        self.redraw()

    def obey(self, command: dict[str, Any]) -> None:
        self._obeying = True
        try:
            if command.get("action") == "undo":
                self._undo()
            elif not (self._look(command) or self._file(command)):
                self._edit(command)
        finally:
            self._obeying = False
        self.redraw()

    def _look(self, command: dict[str, Any]) -> bool:
        """Returns whether it was a command that changes only what is shown."""
        cursor = self.cursor
        match command:
            case {"action": "go", "way": str(way)}:
                cursor.step(way)
            case {"action": "visit", "id": int(number)}:
                cursor.go_to(cursor.numbered(number))
                cursor.trying = None
            case {"action": "round", "number": int(number)} if (
                0 < number <= len(cursor.record.rounds)
            ):
                cursor.go_to(cursor.record.rounds[number - 1])
            case {"action": "seat", "seat": 0 | 1 as seat, "bothOpen": bool(both_open)}:
                cursor.preferred_seat = int(seat)
                cursor.both_open = both_open
                cursor.trying = None
            case {"action": "tab", "tab": str(tab)} if tab in TABS:
                cursor.tab = tab
            case {"action": "explain"} if view := cursor.here.board.mover:
                analysis = analyse(view)
                self._remarks = Remarks(
                    reasoning=reasoning_scene("Expert's reasoning", analysis.steps, analysis.notes)
                )
            case {"action": "mistake", "id": int(number)}:
                node = cursor.numbered(number)
                self._show_mistake(
                    next((one for one in self._review().mistakes if one.node is node), None)
                )
            case {"action": "try again"}:
                cursor.trying = cursor.view.seat
                cursor.both_open = False
                self._remarks = Remarks(notice="Play on from here. The computer will answer.")
            case {"action": "play", "move": "draw"} if cursor.here.board.needs_card_drawn:
                cursor.tab = "enter"
            case {"action": "dismiss"}:
                pass
            case _:
                return False
        return True

    def _show_mistake(self, mistake: Decision | None) -> None:
        if mistake is None:
            raise GinError("That move is no longer among the mistakes.")
        self.cursor.go_to(mistake.node.parent)
        self.cursor.preferred_seat = mistake.seat
        self.cursor.trying = None
        title = f"Played: {mistake.move}, a {mistake.grade}"
        replies = reply("Try again", "try again"), reply("Steps", "explain")
        self._remarks = Remarks(
            callout=callout(title, mistake.reason, *replies, cards=mistake.move.cards)
        )

    def _file(self, command: dict[str, Any]) -> bool:
        """Returns whether it was a command to do with files."""
        try:
            match command:
                case {"action": "open", "name": str(name)}:
                    path = folder.path_for(name)
                    self._open(load(path), self.cursor.preferred_seat, path.name)
                case {"action": "open draft", "name": str(name)}:
                    self._open(open_draft(name), self.cursor.preferred_seat)
                case {"action": "save" | "replace" as action, "name": str(name)}:
                    self._save(name, action == "replace")
                case _:
                    return False
        except GinError:
            raise
        except OSError as error:
            raise GinError(f"{command['name']}: {error.strerror}.") from None
        return True

    def _save(self, name: str, replacing: bool) -> None:
        path = folder.path_for(name)
        if path.exists() and path.name != self._file_name and not replacing:
            replies = reply("Replace", "replace", name=name), reply("Cancel")
            self._remarks = Remarks(
                callout=callout("That file exists", "Replace it with this record?", *replies)
            )
            return
        self.cursor.record.save(path)
        self._file_name, self._changed = path.name, True
        self._remarks = Remarks(notice="Saved.")

    def _undo(self) -> None:
        if not self._undos:
            raise GinError("There is nothing to undo.")
        undo = self._undos.pop()
        undo.restore()
        if undo.is_of_draft:  # which stays on disk until the next edit
            self._changed = False
            self._as_drawn = snapshot(self.cursor.record)
        if undo.point:
            self.cursor.go_to(undo.point)

    def _edit(self, command: dict[str, Any]) -> None:
        comment_id = command.get("id") if command.get("action") == "comment" else None
        undo = _Undo(snapshot(self.cursor.record), self.cursor.point, comment_id)
        try:
            if command.get("action") == "annotate" and self.cursor.point:
                self._review().annotate()
                self.cursor.tab = "moves"
            else:
                self._remarks = Remarks(notice=edit(self.cursor, command))
        except GinError:
            undo.restore()
            self._changed = False
            raise
        still_typing = comment_id and self._undos and self._undos[-1].comment_id == comment_id
        if self._changed and not still_typing:
            self._undos.append(undo)
