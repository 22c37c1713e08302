"""Carries out a study's commands, and draws it again after each."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from gin_widget.coaching.grading import judge_move
from gin_widget.coaching.review import Decision, Review, known_seats, reviewed
from gin_widget.engine.cards import Card
from gin_widget.engine.errors import GinError
from gin_widget.explain.analysis import analyse
from gin_widget.players.levels import bot
from gin_widget.records.board import SEATS
from gin_widget.records.drafts import entered_drafts, find_draft, keep_draft, open_draft
from gin_widget.records.reading import load
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point
from gin_widget.widgets.base import UNKNOWN_COMMAND
from gin_widget.widgets.callouts import callout, reply
from gin_widget.widgets.desk import entry, scene, shelf
from gin_widget.widgets.desk.cursor import Cursor
from gin_widget.widgets.game import best_layoffs
from gin_widget.widgets.keeper import trouble
from gin_widget.widgets.reasoning_scene import reasoning_scene
from gin_widget.widgets.table_scene import Remarks

TABS = ("moves", "expert", "review", "enter", "file")
# Each names what it acts on, or is typed ahead on purpose.
TIMELESS = frozenset(
    {
        "go",
        "visit",
        "round",
        "seat",
        "tab",
        "comment",
        "mark",
        "highlight",
        "name",
        "enter",
        "save",
        "leave study",
    }
)
_MOST_UNDOS = 200
_RESTORING = "restoring a draft"


class Desk:
    def __init__(
        self,
        record: Record,
        show: Callable[[dict[str, Any]], None],
        lock: AbstractContextManager[object],
        seat: int = 0,
        at_table: bool = False,
    ) -> None:
        self._show, self._lock, self._at_table = show, lock, at_table
        self._obeying = self._changed = False
        self._open(record, seat)

    def _open(self, record: Record, seat: int, file_name: str = "") -> None:
        self.cursor, self._file_name = Cursor(record, seat), file_name
        self._undos = deque[tuple[Callable[[], None], Point | None, object]](maxlen=_MOST_UNDOS)
        self._trying: int | None = None  # the seat that the computer answers, after "Try again"
        self._remarks = Remarks()
        if draft := find_draft(record):
            self._undos.append((record.snapshot(), None, _RESTORING))
            record.take_content(draft)
            self._remarks = Remarks(
                notice="Your earlier work on this record is back. Undo takes it off."
            )
        elif not record.rounds and entered_drafts():
            self._remarks = Remarks(notice="The hands that you entered before are under File.")
        self._tab = "moves" if record.rounds else "enter"
        self._as_drawn = record.snapshot()
        record.watch(self._on_change)

    def _on_change(self) -> None:
        with self._lock:
            self._changed = True
            if not self._obeying:  # a change from Python, which gets an undo of its own
                self._undos.append((self._as_drawn, None, None))
                self.redraw()

    def redraw(self) -> None:
        if self._changed:
            self._changed = False
            try:
                keep_draft(self.cursor.record)
            except OSError as error:
                self._remarks = self._remarks._replace(
                    notice=trouble("A draft of your work", error)
                )
        self._as_drawn = self.cursor.record.snapshot()
        content = self._tab_content()
        remarks, self._remarks = self._remarks, Remarks()
        self._draw(remarks, content)

    def _draw(self, remarks: Remarks, content: object) -> None:
        study = scene.outline(self.cursor) | {
            "tab": {"name": self._tab, "content": content},
            "atTable": self._at_table,
        }
        self._show(
            scene.board_scene(self.cursor, remarks) | {"study": study, "canUndo": bool(self._undos)}
        )

    def _tab_content(self) -> object:
        cursor = self.cursor
        match self._tab:
            case "expert":
                return scene.expert_tab(cursor.point)
            case "review":
                return scene.review_tab(cursor, self._review()) if cursor.point else None
            case "enter":
                return entry.entry_scene(cursor.point, cursor.record.names)
            case "file":
                return {
                    "files": shelf.listed(),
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
        self._tab = "review"
        self.redraw()

    def obey(self, command: dict[str, Any]) -> None:
        self._obeying = True
        try:
            if not (self._look(command) or self._file(command)):
                self._edit_with_undo(command)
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
                self._trying = None
            case {"action": "round", "number": int(number)} if (
                0 < number <= len(cursor.record.rounds)
            ):
                cursor.go_to(cursor.record.rounds[number - 1])
            case {"action": "seat", "seat": 0 | 1 as seat, "bothOpen": bool(both_open)}:
                cursor.preferred_seat, cursor.both_open, self._trying = int(seat), both_open, None
            case {"action": "tab", "tab": str(tab)} if tab in TABS:
                self._tab = tab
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
                self._trying, cursor.both_open = cursor.view.seat, False
                self._remarks = Remarks(notice="Play on from here. The computer will answer.")
            case {"action": "dismiss"}:
                pass
            case _:
                return False
        return True

    def _show_mistake(self, mistake: Decision | None) -> None:
        if mistake is None:
            raise GinError("That move is no longer among the mistakes.")
        self.cursor.go_to(mistake.node.parent)
        self.cursor.preferred_seat, self._trying = mistake.seat, None
        title = f"Played: {mistake.move}, a {mistake.grade}"
        replies = reply("Try again", "try again"), reply("Steps", "explain")
        self._remarks = Remarks(
            callout=callout(title, mistake.reason, *replies, card=mistake.move.card)
        )

    def _file(self, command: dict[str, Any]) -> bool:
        """Returns whether it was a command to do with files."""
        try:
            match command:
                case {"action": "open", "name": str(name)}:
                    path = shelf.path_for(name)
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
        path = shelf.path_for(name)
        if path.exists() and path.name != self._file_name and not replacing:
            replies = reply("Replace", "replace", name=name), reply("Cancel")
            self._remarks = Remarks(
                callout=callout("That file exists", "Replace it with this record?", *replies)
            )
            return
        self.cursor.record.save(path)
        self._file_name, self._changed = path.name, True
        self._remarks = Remarks(notice="Saved.")

    def _edit_with_undo(self, command: dict[str, Any]) -> None:
        if command.get("action") == "undo":
            if not self._undos:
                raise GinError("There is nothing to undo.")
            restore, point, what = self._undos.pop()
            restore()
            self._changed = what != _RESTORING  # that draft stays on disk until the next edit
            if point:
                self.cursor.go_to(point)
            return
        restore, point = self.cursor.record.snapshot(), self.cursor.point
        try:
            self._edit(command)
        except GinError:
            restore()
            self._changed = False
            raise
        # A comment arrives as it is typed, and one undo takes back the whole of it.
        typing = command.get("id") if command["action"] == "comment" else None
        if self._changed and not (typing and self._undos and self._undos[-1][2] == typing):
            self._undos.append((restore, point, typing))

    def _edit(self, command: dict[str, Any]) -> None:
        cursor = self.cursor
        match command:
            case {"action": "play", "move": "draw"} if cursor.here.board.needs_card_drawn:
                self._tab = "enter"
            case {"action": "play", "move": str(move)}:
                self._play(move)
            case {"action": "best layoffs"}:
                for layoff in best_layoffs(cursor.here.board.mover):
                    cursor.go_to(cursor.here.play(layoff))
            case {"action": "computer plays", "toTheEnd": bool(to_the_end)}:
                self._let_computer_play(
                    until_seat=None if to_the_end else 1 - (cursor.here.board.public.turn or 0)
                )
            case {"action": "enter", "text": str(text)}:
                cursor.go_to(entry.enter(cursor.here, text))
            case {"action": "deal", "text": str(text), "dealer": 0 | 1 as dealer}:
                cursor.go_to(entry.enter_deal(cursor.record, text, int(dealer)))
            case {"action": "comment", "id": int(number), "text": str(text)}:
                cursor.numbered(number).comment = text
            case {"action": "mark", "id": int(number), "mark": str(mark)}:
                node = self._move(number)
                node.mark = None if node.mark == mark else mark
            case {"action": "highlight", "id": int(number), "card": str(card)}:
                point = cursor.numbered(number)
                point.highlights = {*point.highlights} ^ {Card(card)}
            case {"action": "promote", "id": int(number)}:
                self._move(number).promote()
            case {"action": "delete", "id": int(number)}:
                node = self._move(number)
                cursor.go_to(node.parent)
                node.delete()
            case {"action": "name", "seat": 0 | 1 as seat, "text": str(text)}:
                cursor.record.tags[SEATS[int(seat)]] = text.strip() or SEATS[int(seat)]
            case {"action": "annotate"} if cursor.point:
                self._review().annotate()
                self._tab = "moves"
            case _:
                raise GinError(UNKNOWN_COMMAND)

    def _move(self, number: int) -> Node:
        node = self.cursor.numbered(number)
        if not isinstance(node, Node):
            raise GinError("That is done to a move, and this is the deal.")
        return node

    def _play(self, move: str) -> None:
        node = self.cursor.here.play(move)
        self.cursor.go_to(node)
        if self._trying == node.seat and node.view:
            if verdict := judge_move(node.view, node.move):
                praise = {"best": "That is the best move.", "close": "That is close to the best."}
                self._remarks = Remarks(
                    notice=praise.get(verdict.grade, f"That loses {verdict.loss:.1f} points.")
                )
            if node.board.mover:
                self._let_computer_play(until_seat=node.seat)

    def _let_computer_play(self, until_seat: int | None) -> None:
        point = self.cursor.here
        if point.board.mover is None:
            raise GinError("The computer can play only a hand that is known, when its move is due.")
        while (view := point.board.mover) and view.seat != until_seat:
            move = bot("expert")(view)
            if move == "draw" and point.board.needs_card_drawn:
                self._remarks = Remarks(notice="Expert would draw, but the stock is not known.")
                break
            point = point.play(move)
        self.cursor.go_to(point)
