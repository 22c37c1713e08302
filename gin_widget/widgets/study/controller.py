"""Carries out a study's commands, keeps its undos, and draws it after each."""

import time
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from gin_widget.coaching.review import Decision, Findings, known_seats, reviewed
from gin_widget.engine.errors import GinError
from gin_widget.explain.analysis import analyse
from gin_widget.records.edits import copy_content, snapshot
from gin_widget.records.record import Record
from gin_widget.records.tree import Point
from gin_widget.storage.draft_files import draft_paths
from gin_widget.storage.drafts import start_drafting
from gin_widget.storage.match_notes import troubles_with_notes
from gin_widget.widgets.link import Link
from gin_widget.widgets.scenes.board import Remarks
from gin_widget.widgets.scenes.callouts import callout, not_saved, reply
from gin_widget.widgets.scenes.reasoning import reasoning_scene
from gin_widget.widgets.study import entry, scene
from gin_widget.widgets.study.cursor import Cursor
from gin_widget.widgets.study.editing import edit
from gin_widget.widgets.study.filing import Filing, unkept_work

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
    def __init__(self, record: Record, link: Link, seat: int = 0, at_table: bool = False) -> None:
        self._link = link
        self._at_table = at_table
        self._counter = count(1)  # one for all its records, so a late comment finds no stranger
        self._filing = Filing(self._switch_to)
        self._obeying = False
        self._remarks = self._open(record, seat)

    def close(self) -> None:
        self.cursor.record.unwatch(self._on_change)

    def may_close(self, command: dict[str, Any]) -> bool:
        """If not, it asks."""
        if question := unkept_work(self.cursor.record, command):
            self._remarks = question
            self.redraw()
        return question is None

    def _switch_to(self, record: Record) -> Remarks:
        self.close()
        return self._open(record, self.cursor.preferred_seat)

    def _open(self, record: Record, seat: int) -> Remarks:
        self._undos = deque[_Undo](maxlen=_MOST_UNDOS)
        self._drafter, found = start_drafting(record)
        notices = [*found.troubles, *troubles_with_notes(record)]
        if found.draft and self._drafter:
            self._undos.append(_Undo(snapshot(record), is_of_draft=True))
            self._drafter.go_on_from(found.draft)
            copy_content(found.draft.record, record)
            notices.append("Your earlier work on this record is back. Undo takes it off.")
        if found.has_others and len(record.keepers) == 1:
            notices.append("Unsaved work on another version of this record is under File.")
        if not record.rounds and draft_paths():
            notices.append("Your earlier drafts are under File.")
        self.cursor = Cursor(record, seat, self._counter)
        self._as_drawn = snapshot(record)
        self._changed = False
        self._latest_review: Findings | None = None
        record.watch(self._on_change)
        return Remarks(notice=" ".join(notices) or None)

    def _on_change(self) -> None:
        with self._link.lock:
            self._changed, self._latest_review = True, None
            if not self._obeying:  # a change from Python, which gets an undo of its own
                self._undos.append(_Undo(self._as_drawn))
                self.redraw()

    def redraw(self) -> None:
        record, warning = self.cursor.record, None
        if self._changed:
            self._changed = False
            self._as_drawn = snapshot(record)
            if self._drafter and self._drafter.meets_a_rival():
                warning = "Another study is changing this record too. Both are kept under File."
        elif record.not_kept or (self._drafter and self._drafter.is_gone):
            record.keep()
        if record.not_kept:
            warning = not_saved("Your latest work", record.not_kept)
        content = self._tab_content()
        remarks, self._remarks = self._remarks, Remarks()
        notice = " ".join(filter(None, (remarks.notice, warning)))
        self._draw(remarks._replace(notice=notice or None), content)

    def _draw(self, remarks: Remarks, content: object) -> None:
        study = scene.outline(self.cursor) | {
            "tab": {"name": self.cursor.tab, "content": content},
            "atTable": self._at_table,
        }
        self._link.show(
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
                return self._filing.scene(cursor.record)
        return scene.moves_tab(cursor)

    def _review(self) -> Findings:
        due = time.monotonic() + 0.4

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                self._draw(Remarks(notice=f"Reviewing: {done} of {total} moves."), None)
                due = time.monotonic() + 0.4

        record = self.cursor.record
        if self._latest_review is None:
            self._latest_review = reviewed(record, known_seats(record), report)
        return self._latest_review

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
            elif (remarks := self._filing.obey(self.cursor.record, command)) is not None:
                self._remarks = remarks
            elif not self._look(command):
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

    def _undo(self) -> None:
        if not self._undos:
            raise GinError("There is nothing to undo.")
        undo = self._undos.pop()
        if undo.is_of_draft and self._drafter:
            self._drafter.let_go()
        undo.restore()
        if undo.point:
            self.cursor.go_to(undo.point)

    def _edit(self, command: dict[str, Any]) -> None:
        comment_id = command.get("id") if command.get("action") == "comment" else None
        record, self._changed = self.cursor.record, False
        undo = _Undo(snapshot(record), self.cursor.point, comment_id)
        told = [round_ for round_ in record.rounds if round_.told and round_.result]
        with record.one_change():
            try:
                if command.get("action") == "annotate" and self.cursor.point:
                    self._review().annotate()
                    self.cursor.tab = "moves"
                else:
                    self._remarks = Remarks(notice=edit(self.cursor, command))
            except GinError:
                undo.restore()
                raise
        if any(round_.result is None for round_ in told):
            self._remarks = Remarks(notice="The result that you entered no longer fits the moves.")
        still_typing = comment_id and self._undos and self._undos[-1].comment_id == comment_id
        if self._changed and not still_typing:
            self._undos.append(undo)
