"""Carries out a study's commands, and draws it after each."""

import time
from dataclasses import replace
from itertools import count

from gin_widget.coaching.review import Decision, Findings, known_seats, reviewed
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import analyse
from gin_widget.library.earlier_work import start_studying
from gin_widget.library.match_notes import troubles_with_notes
from gin_widget.live.commands import study as commands
from gin_widget.live.commands.board import (
    BestLayoffs,
    Dismiss,
    Play,
    PlayoutCommand,
    StudyCommand,
    StudySaved,
    Undo,
    WhyNot,
)
from gin_widget.live.commands.table import EndPractice, LeaveStudy
from gin_widget.live.link import Link
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.callouts import not_saved, reply
from gin_widget.live.scenes.reasoning import advice_of, page, switch
from gin_widget.live.scenes.study import Tab
from gin_widget.live.study import entry, scene
from gin_widget.live.study.advice import Inquiry, advice, mistake_reasoning
from gin_widget.live.study.choices import choices_scene, still_to_play
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.edits import edit
from gin_widget.live.study.exports import Renderers, delivery_for
from gin_widget.live.study.file_tab import FileTab, unkept_work
from gin_widget.live.study.insertion import Insertion
from gin_widget.live.study.move_list import hand_scene
from gin_widget.live.study.playout import Playout, level_opposite
from gin_widget.records.record import Record
from gin_widget.records.tags import ANNOTATOR
from gin_widget.records.tree import Point, SheetEntry
from gin_widget.situations.views import what_if_of
from gin_widget.storage.drafts import DRAFTS

_MISTAKES_LISTED = 20
_NAMES_OF_EDITS = {commands.ComputerPlays: "Expert's moves", BestLayoffs: "the layoffs"}


class StudyController:
    def __init__(
        self,
        record: Record,
        link: Link,
        renderers: Renderers,
        seat: int | None = None,
        at_table: bool = False,
    ) -> None:
        self._link, self._renderers = link, renderers
        self._at_table = at_table
        self._counter = count(1)  # one for all its records, so a late comment finds no stranger
        self._file_tab = FileTab(self._switch_to)
        self._obeying = False
        self._remarks = self._open(record, record.own_seat if seat is None else seat)

    def close(self) -> None:
        self.cursor.record.document.unwatch(self._on_change)

    def may_close(self, command: LeaveStudy) -> bool:
        """Returns whether the study can close with no work lost. If not, it asks the person."""
        if question := unkept_work(self.cursor.record, command):
            self._remarks = question
            self.redraw()
        return question is None

    def _switch_to(self, record: Record) -> Remarks:
        self.close()
        self._file_tab.note_leaving(self.cursor.record)
        return self._open(record, record.own_seat or self.cursor.preferred_seat)

    def _open(self, record: Record, seat: int) -> Remarks:
        notices = [*start_studying(record), *troubles_with_notes(record)]
        if not record.rounds and DRAFTS.keys():
            notices.append("Your earlier drafts are under File.")
        self.cursor = Cursor(record, seat, self._counter)
        self._asked: Inquiry | None = None
        self._playout: Playout | None = None
        self._changed = False
        self._latest_review: Findings | None = None
        self._hand_reviews: dict[tuple[SheetEntry, tuple[int, ...]], Findings] = {}
        record.document.watch(self._on_change)
        return Remarks(notice=" ".join(notices) or None)

    def _on_change(self) -> None:
        with self._link.lock:
            self._changed, self._latest_review = True, None
            self._hand_reviews.clear()
            if not self._obeying:
                self.cursor.mending = None
                self.redraw()

    def show(self, point: Point) -> None:
        self.cursor.go_to(point)
        self._playout = None
        self.redraw()

    def redraw(self) -> None:
        if self._playout:
            self._link.show(self._playout.scene)
            return
        document, warning = self.cursor.record.document, None
        if self._changed:
            self._changed = False
            if document.drafter and document.drafter.key and document.drafter.meets_a_rival():
                warning = "Another study is changing this record too. Both are kept under File."
        elif document.error or (document.drafter and document.drafter.is_gone):
            document.keep()
        if document.error:
            warning = not_saved("Your latest work", document.error)
        tab = self._tab()
        remarks, self._remarks = self._remarks, Remarks()
        notice = " ".join(filter(None, (remarks.notice, warning)))
        if self.cursor.tab == "expert" and (inquiry := self._inquiry):
            remarks = remarks._replace(reasoning=advice(self.cursor, inquiry))
        self._draw(remarks._replace(notice=notice or None), tab)

    def _draw(self, remarks: Remarks, tab: Tab) -> None:
        cursor, record = self.cursor, self.cursor.record
        review = self._review_of_hand() if cursor.point else None
        here = scene.here_scene(cursor, choices_scene(cursor, review)) if review else None
        board = scene.board_scene(cursor, remarks)
        board["canUndo"] = bool(record.history.done or cursor.mending)
        board["study"] = {
            "players": record.names,
            "annotator": record.tags.get(ANNOTATOR, ""),
            "rounds": len(record.rounds),
            "bothOpen": cursor.both_open,
            "here": here,
            "hand": hand_scene(cursor, review) if here else None,
            "tab": tab,
            "atTable": self._at_table,
            "canRedo": bool(record.history.undone),
        }
        self._link.show(board)

    def _tab(self) -> Tab:
        cursor = self.cursor
        match cursor.tab:
            case "moves":
                return {"name": "moves", "content": None}
            case "expert":
                inquiry = self._inquiry
                return {"name": "expert", "content": inquiry.form() if inquiry else None}
            case "review":
                if cursor.point is None:
                    return {"name": "review", "content": None}
                review = self._review()
                mistakes = {one.node: one for one in review.mistakes}
                summary = scene.review_summary(cursor, review, mistakes, _MISTAKES_LISTED)
                return {"name": "review", "content": summary}
            case "enter":
                return {"name": "enter", "content": entry.entry_scene(cursor)}
            case "share":  # the first seat is the one chosen
                return {
                    "name": "share",
                    "content": {
                        "seats": sorted(
                            known_seats(cursor.record), key=cursor.record.own_seat.__ne__
                        )
                    },
                }
            case "file":
                return {"name": "file", "content": self._file_tab.scene(cursor.record)}

    @property
    def _inquiry(self) -> Inquiry | None:
        """What has been asked about the move that is due, if its player's cards are known."""
        view = self.cursor.mover
        asked = self._asked
        if (
            not asked
            or asked.real is not view
            or (what_if_of(asked.view) and view.seat != self.cursor.seat)
        ):
            self._asked = Inquiry(view, view) if view else None
        return self._asked

    def _open_inquiry(self) -> Inquiry:
        if (inquiry := self._inquiry) is None:
            raise GinError(
                "Expert has no move to advise on here. Go to a turn of a player whose cards are "
                "known."
            )
        return inquiry

    def _review(self) -> Findings:
        due = time.monotonic() + 0.4

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                progress = Remarks(notice=f"Reviewing: {done} of {total} moves.")
                self._draw(progress, {"name": "review", "content": None})
                due = time.monotonic() + 0.4

        record = self.cursor.record
        if self._latest_review is None:
            self._latest_review = reviewed(record, known_seats(record), report)
        return self._latest_review

    def _review_of_hand(self) -> Findings:
        """Return a review of only the hand on the board, so that a long record opens at once."""
        round_, seats = key = self.cursor.here.round, self.cursor.open_seats
        if key not in self._hand_reviews:
            review = reviewed(record := self.cursor.record, seats, only=round_)
            made = [one for one in review.decisions if not still_to_play(record, one.node.parent)]
            self._hand_reviews[key] = replace(review, decisions=made)
        return self._hand_reviews[key]

    def advised_on(self, command: StudyCommand) -> View | None:
        """Returns the decision that Expert is asked about, by this command or the open tab."""
        asks = isinstance(
            command, commands.Explain | WhyNot | commands.ComputerPlays | commands.PlayOut
        )
        is_asked = asks or self.cursor.tab == "expert"
        return self.cursor.mover if is_asked else None

    def open_review(self, whole: bool) -> None:
        """Opens the review at the start of the match, or else at the end of the last hand."""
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

    def obey(self, command: StudyCommand) -> None:
        self._obeying = True
        try:
            self._carry_out(command)
        finally:
            self._obeying = False
        self.redraw()

    def _carry_out(self, command: StudyCommand) -> None:
        cursor = self.cursor
        match command:
            case EndPractice() if self._playout:
                self._playout = None
            case _ if self._playout:
                self._playout.obey(command)
            case PlayoutCommand():
                raise GinError("That can be done only while a position is being played out.")
            case commands.PlayOut():
                self._play_out()
            case Undo() if isinstance(cursor.mending, Insertion) and cursor.mending.nodes:
                cursor.mending.take_back()
            case Undo() | commands.StopMending() if cursor.mending:
                cursor.go_to(cursor.mending if isinstance(cursor.mending, Point) else cursor.here)
            case Undo() | commands.Redo():
                self._step_through_history(back=isinstance(command, Undo))
            case commands.ExportCommand():
                self._link.deliver(delivery_for(cursor, command, self._review, self._renderers))
            case commands.FileCommand() | StudySaved():
                self._remarks = self._file_tab.obey(cursor, command)
            case commands.Go(way):
                cursor.step(way)
            case commands.Visit(number):
                cursor.go_to(cursor.numbered(number))
                cursor.trying = None
            case commands.GoToRound(number):
                if not 0 < number <= len(cursor.record.rounds):
                    raise GinError(f"This record has no hand {number}.")
                cursor.go_to(cursor.record.rounds[number - 1])
            case commands.TakeSeat(seat, both_open):
                cursor.preferred_seat, cursor.both_open, cursor.trying = seat, both_open, None
            case commands.OpenTab(tab):
                cursor.tab, cursor.mending = tab, cursor.mending if tab == cursor.tab else None
            case commands.Explain(in_steps):
                self._open_inquiry().in_steps, cursor.tab = in_steps, "expert"
            case WhyNot(move):
                inquiry = self._open_inquiry()
                analyse(inquiry.view).candidate(move)  # refuses an illegal one
                inquiry.about, inquiry.in_steps, cursor.tab = move, False, "expert"
            case commands.Compare(number, move):
                cursor.go_to(cursor.numbered(number))
                self._carry_out(WhyNot(move))
            case commands.Suppose(form):
                inquiry = self._open_inquiry()
                inquiry.suppose(form)
                cursor.preferred_seat = inquiry.view.seat  # only the mover has a view of it
            case commands.ShowMistake(number, in_steps):
                node = cursor.numbered(number)
                self._show_mistake(
                    next((one for one in self._review().mistakes if one.node is node), None),
                    in_steps,
                )
            case commands.TryAgain():
                cursor.trying = cursor.view.seat
                cursor.both_open = False
                notice = "Play on from here. The computer will answer."
                if not all(cursor.here.board.views):
                    notice = "Play another move, and Expert will say how it compares."
                self._remarks = Remarks(notice=notice)
            case Play("draw") if cursor.on_board.board.needs_card_drawn:
                cursor.tab = "enter"
                self._remarks = Remarks(notice="The stock is not known, so name the card drawn.")
            case Dismiss() | commands.StopMending():
                pass
            case _:
                self._edit(command)

    def _play_out(self) -> None:
        """Play the position out. Under the Expert tab, play as the mover, with any what-if."""
        cursor = self.cursor
        inquiry = self._inquiry if cursor.tab == "expert" else None
        view = inquiry.view if inquiry else cursor.here.views[cursor.seat]
        if view is None:
            raise GinError("The cards of this hand are not known, so it cannot be played out.")
        self._playout = Playout(view, level_opposite(cursor.record, view.seat))

    def _show_mistake(self, mistake: Decision | None, in_steps: bool = False) -> None:
        if mistake is None:
            raise GinError("That move is no longer among the mistakes.")
        self.cursor.go_to(mistake.node.parent)
        self.cursor.preferred_seat = mistake.seat
        self.cursor.trying = None
        again = reply("Try again", commands.TryAgain())
        shown = mistake_reasoning(mistake, self.cursor.record.names, again)
        number, analysis = self.cursor.number_of(mistake.node), mistake.verdict.analysis
        shown["switch"] = switch(in_steps, commands.ShowMistake(number, not in_steps))
        shown["advice"], shown["closable"] = advice_of(analysis.view, analysis.best), True
        if in_steps:
            shown["pages"] = [*map(page, analysis.steps)]
        self._remarks = Remarks(reasoning=shown)

    def _step_through_history(self, back: bool) -> None:
        self.cursor.mending = None
        history = self.cursor.record.history
        edits = history.done if back else history.undone
        place = edits[-1].place if edits else None
        self._remarks = Remarks(notice=history.undo() if back else history.redo())
        if isinstance(place, Point):
            self.cursor.go_near(place)

    def _edit(self, command: StudyCommand) -> None:
        record = self.cursor.record
        dues = {round_: round_.due_to_deal for round_ in record.rounds}
        told = {round_: round_.result for round_ in record.rounds if round_.told}
        with record.history.edit(_NAMES_OF_EDITS.get(type(command), ""), self.cursor.point) as made:
            made.continues = isinstance(command, commands.SetComment)
            if isinstance(command, commands.Annotate):
                if not record.rounds:
                    raise GinError("There is no hand to annotate yet.")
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
                    notice=f"Hand {number} keeps its dealer, since its moves show who dealt."
                )
        if any(line and not round_.result for round_, line in told.items()):
            self._remarks = Remarks(notice="The result that you entered no longer fits the moves.")
