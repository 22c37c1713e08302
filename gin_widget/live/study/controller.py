"""Carries out a study's commands, and draws it after each."""

import time
from itertools import count
from typing import Any

from gin_widget.coaching.review import Decision, Findings, known_seats, reviewed
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import analyse
from gin_widget.library.earlier_work import start_studying
from gin_widget.library.match_notes import troubles_with_notes
from gin_widget.live.link import Link
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.callouts import not_saved, reply
from gin_widget.live.study import entry, scene
from gin_widget.live.study.advice import Inquiry, advice, mistake_reasoning
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.edits import edit
from gin_widget.live.study.exports import delivery_for
from gin_widget.live.study.file_tab import Filing, unkept_work
from gin_widget.records.record import Record
from gin_widget.records.tree import Point
from gin_widget.situations.views import what_if_of
from gin_widget.storage.drafts import DRAFTS

TABS = ("moves", "expert", "review", "enter", "file", "share")
# Each names what it acts on, or is typed ahead on purpose.
TIMELESS = frozenset({
    "go", "visit", "round", "seat", "tab", "leave study",
    "comment", "mark", "highlight", "name", "enter", "save", "search",
})  # fmt: skip
_NAMES_OF_EDITS = {"computer plays": "the computer's moves", "best layoffs": "the layoffs"}


class StudyController:
    def __init__(
        self, record: Record, link: Link, seat: int | None = None, at_table: bool = False
    ) -> None:
        self._link = link
        self._at_table = at_table
        self._counter = count(1)  # one for all its records, so a late comment finds no stranger
        self._filing = Filing(self._switch_to)
        self._obeying = False
        self._remarks = self._open(record, record.own_seat if seat is None else seat)

    def close(self) -> None:
        self.cursor.record.document.unwatch(self._on_change)

    def may_close(self, command: dict[str, Any]) -> bool:
        """If not, it asks."""
        if question := unkept_work(self.cursor.record, command):
            self._remarks = question
            self.redraw()
        return question is None

    def _switch_to(self, record: Record) -> Remarks:
        self.close()
        self._filing.note_leaving(self.cursor.record)
        return self._open(record, record.own_seat or self.cursor.preferred_seat)

    def _open(self, record: Record, seat: int) -> Remarks:
        notices = [*start_studying(record), *troubles_with_notes(record)]
        if not record.rounds and DRAFTS.keys():
            notices.append("Your earlier drafts are under File.")
        self.cursor = Cursor(record, seat, self._counter)
        self._asked: Inquiry | None = None
        self._changed = False
        self._latest_review: Findings | None = None
        record.document.watch(self._on_change)
        return Remarks(notice=" ".join(notices) or None)

    def _on_change(self) -> None:
        with self._link.lock:
            self._changed, self._latest_review = True, None
            if not self._obeying:
                self.redraw()

    def redraw(self) -> None:
        document, warning = self.cursor.record.document, None
        if self._changed:
            self._changed = False
            if document.drafter and document.drafter.key and document.drafter.meets_a_rival():
                warning = "Another study is changing this record too. Both are kept under File."
        elif document.error or (document.drafter and document.drafter.is_gone):
            document.keep()
        if document.error:
            warning = not_saved("Your latest work", document.error)
        content = self._tab_content()
        remarks, self._remarks = self._remarks, Remarks()
        notice = " ".join(filter(None, (remarks.notice, warning)))
        if self.cursor.tab == "expert" and (inquiry := self._inquiry):
            remarks = remarks._replace(reasoning=advice(self.cursor, inquiry))
        self._draw(remarks._replace(notice=notice or None), self.cursor.tab, content)

    def _draw(self, remarks: Remarks, tab: str, content: object) -> None:
        history = self.cursor.record.history
        study = scene.outline(self.cursor) | {
            "tab": {"name": tab, "content": content},
            "atTable": self._at_table,
            "canRedo": bool(history.undone),
        }
        self._link.show(
            scene.board_scene(self.cursor, remarks)
            | {"study": study, "canUndo": bool(history.done)}
        )

    def _tab_content(self) -> object:
        cursor = self.cursor
        match cursor.tab:
            case "expert":
                return self._inquiry.form() if self._inquiry else None
            case "review":
                return scene.review_tab(cursor, self._review()) if cursor.point else None
            case "enter":
                return entry.entry_scene(cursor)
            case "share":
                return {"seats": known_seats(cursor.record)}
            case "file":
                return self._filing.scene(cursor.record)
        return scene.moves_tab(cursor)

    @property
    def _inquiry(self) -> Inquiry | None:
        """None unless a move is due, by a player whose cards are known."""
        view = self.cursor.mover
        asked = self._asked
        if (
            not asked
            or asked.real is not view
            or (what_if_of(asked.view) and view.seat != self.cursor.seat)
        ):
            self._asked = Inquiry(view, view) if view else None
        return self._asked

    def _review(self) -> Findings:
        due = time.monotonic() + 0.4

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                self._draw(Remarks(notice=f"Reviewing: {done} of {total} moves."), "review", None)
                due = time.monotonic() + 0.4

        record = self.cursor.record
        if self._latest_review is None:
            self._latest_review = reviewed(record, known_seats(record), report)
        return self._latest_review

    def advised_on(self, command: dict[str, Any]) -> View | None:
        """The decision that Expert is asked about, by this command or by the open tab."""
        is_asked = self.cursor.tab == "expert" or command.get("action") in (
            "explain",
            "why not",
            "computer plays",
        )
        return self.cursor.mover if is_asked else None

    def open_review(self, whole: bool) -> None:
        """Of the whole match, or with the last hand in front."""
        rounds = self.cursor.record.rounds
        self.cursor.go_to(rounds[0] if whole else rounds[-1].end)
        self.cursor.tab = "review"
        self.redraw()

    def open_decision(self, round_number: int, number: int) -> None:
        found = (
            one
            for one in self._review().decisions
            if (one.round, one.number) == (round_number, number)
        )
        self.cursor.tab = "review"
        self._show_mistake(next(found, None))
        self.redraw()

    def obey(self, command: dict[str, Any]) -> None:
        self._obeying = True
        try:
            if command.get("action") in ("undo", "redo"):
                self._step_through_history(back=command["action"] == "undo")
            elif delivery := delivery_for(self.cursor, command, self._review):
                self._link.deliver(delivery)
            elif (remarks := self._filing.obey(self.cursor, command)) is not None:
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
            case {"action": "explain", "steps": bool(in_steps)} if inquiry := self._inquiry:
                inquiry.in_steps, cursor.tab = in_steps, "expert"
            case {"action": "why not", "move": str(move)} if inquiry := self._inquiry:
                analyse(inquiry.view).candidate(move)  # refuses an illegal one
                inquiry.about, inquiry.in_steps, cursor.tab = move, False, "expert"
            case {"action": "what if", "form": dict(form)} if inquiry := self._inquiry:
                inquiry.suppose(form)
                cursor.preferred_seat = inquiry.view.seat  # only the mover has a view of it
            case {"action": "mistake", "id": int(number)}:
                node = cursor.numbered(number)
                self._show_mistake(
                    next((one for one in self._review().mistakes if one.node is node), None)
                )
            case {"action": "try again"}:
                cursor.trying = cursor.view.seat
                cursor.both_open = False
                notice = "Play on from here. The computer will answer."
                if not all(cursor.here.board.views):
                    notice = "Play another move, and Expert will say how it compares."
                self._remarks = Remarks(notice=notice)
            case {"action": "play", "move": "draw"} if cursor.here.board.needs_card_drawn:
                cursor.tab = "enter"
                self._remarks = Remarks(notice="The stock is not known, so name the card drawn.")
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
        self._remarks = Remarks(
            reasoning=mistake_reasoning(
                mistake,
                self.cursor.record.names,
                reply("Try again", "try again"),
                reply("Steps", "explain", steps=True),
                reply("Close"),
            )
        )

    def _step_through_history(self, back: bool) -> None:
        history = self.cursor.record.history
        edits = history.done if back else history.undone
        place = edits[-1].place if edits else None
        self._remarks = Remarks(notice=history.undo() if back else history.redo())
        if isinstance(place, Point):
            self.cursor.go_near(place)

    def _edit(self, command: dict[str, Any]) -> None:
        record = self.cursor.record
        dues = {round_: round_.due_to_deal for round_ in record.rounds}
        told = {round_: round_.result for round_ in record.rounds if round_.told}
        with record.history.edit(
            _NAMES_OF_EDITS.get(str(command.get("action")), ""), self.cursor.point
        ) as made:
            made.continues = command.get("action") == "comment"
            if command.get("action") == "annotate" and self.cursor.point:
                self._review().annotate()
                self.cursor.tab = "moves"
            else:
                self._remarks = edit(self.cursor, command)
        for number, round_ in enumerate(record.rounds, start=1):
            if round_.due_to_deal not in (
                None,
                dues.get(round_, round_.due_to_deal),
                round_.dealer,
            ):
                self._remarks = Remarks(
                    notice=f"Hand {number} keeps its dealer, whom its moves show."
                )
        if any(line and not round_.result for round_, line in told.items()):
            self._remarks = Remarks(notice="The result that you entered no longer fits the moves.")
