"""Carries the host's seat of a match by link to a table's widget."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.scoreboard import Pair, mine_first, read_score
from gin_widget.engine.text.cards import as_written
from gin_widget.engine.text.moves import read_move
from gin_widget.live.commands.board import BoardCommand, Dismiss, NextRound, Play, StudyCommand
from gin_widget.live.commands.linked import CloseTable, GiveUp, Invite, ShowLink
from gin_widget.live.commands.study import Download
from gin_widget.live.commands.table import LeaveStudy, OpenReview, Resume
from gin_widget.live.link import Link
from gin_widget.live.linked.host_saves import Unfinished
from gin_widget.live.linked.host_screen import HostScreen
from gin_widget.live.linked.state import Terms
from gin_widget.live.linked.worker import Worker
from gin_widget.live.scenes.callouts import Callout, callout, reply
from gin_widget.live.scenes.linked import LinkCard
from gin_widget.live.seats import is_person
from gin_widget.live.study.controller import StudyController
from gin_widget.live.study.exports import as_file
from gin_widget.records.record import Record
from gin_widget.server.hosted_table import HostedTable
from gin_widget.widgets.attendance import Attendance
from gin_widget.widgets.local_play import table_description, table_picture
from gin_widget.widgets.study import RENDERERS


class Hosting:
    """The server's thread only sets a flag here. Another thread then draws and tells observers.

    So a slow observer holds up nobody but the host.
    """

    def __init__(
        self,
        hosted: HostedTable,
        link: Link,
        on_shown: Callable[[], None],
        send_card: Callable[[LinkCard], None],
    ) -> None:
        self.hosted, self._link = hosted, link
        self._on_shown, self._send_card = on_shown, send_card
        self._courier = Worker("gin-widget host")
        self._is_attached, self._is_behind = True, False
        self._shown = ""  # the last scene, as text
        self._moment = ""  # of the scene on show
        self._notice: str | None = None
        self._study: StudyController | None = None  # while the review is open
        self._reported: BaseException | None = None
        self.screen = HostScreen(hosted.entrance)
        self.attendance = Attendance(lambda is_here: self.screen.attend(is_here))
        hosted.want_saving(link.prefers("save"))
        self.screen.open(self._on_change)

    @property
    def view(self) -> View:
        return self.hosted.table.state.match.position.view(self.hosted.seat)

    @property
    def outlook(self) -> tuple[View, Pair, bool]:
        """The host's view, their score and whether they may play, all from one moment."""
        state, seat = self.hosted.table.state, self.hosted.seat
        return state.match.position.view(seat), mine_first(state.match.score, seat), state.is_full

    @property
    def match(self) -> Match:
        state = self.hosted.table.state
        if not state.is_over:
            raise GinError(
                "That would show your friend's cards, so it waits until the match is over. "
                "table.view has what you can see, and table.record has the finished hands."
            )
        return state.match

    @property
    def position(self) -> Position:
        return self.match.position

    @property
    def record(self) -> Record:
        return self.hosted.record()

    def picture(self, remark: str) -> str:
        return table_picture(self.view, self.hosted.table.state.seats, remark)

    def describe(self) -> str:
        state, seat = self.hosted.table.state, self.hosted.seat
        if not state.is_full:
            return f"of {state.names[seat]}, with a seat open for a friend"
        return table_description(self.view, state.seats, seat, state.match.score)

    def detach(self) -> HostedTable | None:
        """Stop showing the table, and return it, unless that has been done already."""
        with self._link.lock:
            was_attached, self._is_attached = self._is_attached, False
            self._close_study()
            self.attendance.stop()
            self.screen.close()
            return self.hosted if was_attached else None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A change by the host is on show by the time that it returns."""
        with self._link.lock:
            if not self._is_attached:
                raise GinError("This table is closed.")
            self._notice = None
            self.attendance.note_action()
            yield
            self.show()

    def play(self, move: Move | str) -> None:
        self.send(Play(str(read_move(move))))

    def next_round(self) -> None:
        self.send(NextRound())

    def step(self) -> NoReturn:
        raise GinError("Two people are playing, so there is no thinking to step through.")

    def send(self, command: BoardCommand) -> None:
        """Carry out a command from Python, which answers the cards as they are now."""
        with self.changing(), self.hosted.table.lock:
            self.screen.obey(command, self.hosted.table.state.moment)

    def new_match(
        self, opponent: object, rules: Rules | None, score: object, names: object
    ) -> None:
        if not (opponent is None or is_person(opponent)):
            raise GinError("This table is for a friend. To play the computer, call gin.play.")
        if names is not None:
            raise GinError("In a match by link, each player gives their own name.")
        last, seat = self.hosted.table.state.terms, self.hosted.seat
        head_start = last.head_start if score is None else mine_first(read_score(score), seat)
        with self.changing():
            rules = last.rules if rules is None else as_rules(rules)
            self.screen.offer(Terms(rules, head_start=head_start))

    def resume(self) -> None:
        with self.changing():
            self.hosted.resume()
            self.screen.close()
            self.screen = HostScreen(self.hosted.entrance)
            self.screen.open(self._on_change)

    def obey(self, command: BoardCommand) -> None:
        """Carry out a command from the browser."""
        if self._study and isinstance(command, StudyCommand):
            self._study.obey(command)
        elif self._study and isinstance(command, LeaveStudy):
            if self._study.may_close(command):
                self._close_study()
                self.show()
        elif isinstance(command, Resume):
            self.resume()
        elif isinstance(command, ShowLink):  # a view asks by itself, so no notice is cleared
            self._send_card(self.hosted.entrance.card())
            self.show()
        else:
            with self.changing():
                self._obey_at_table(command)

    def _obey_at_table(self, command: BoardCommand) -> None:
        if isinstance(command, GiveUp):
            self.hosted.give_up_unfinished()
            return
        self.screen.obey(command, self._moment)
        match command:
            case Dismiss():
                self.hosted.decline_unfinished()
            case Download():
                self._link.deliver(as_file(self.hosted.record()))
            case OpenReview():
                record = self.hosted.record()
                self._study = StudyController(record, self._link, RENDERERS, at_table=True)
                self._study.open_review(whole=True)

    def _close_study(self) -> None:
        if self._study:
            self._study.close()
        self._study, self._shown = None, ""

    def _on_change(self) -> None:
        if not self._is_behind:
            self._is_behind = True
            self._courier.add(self._catch_up)

    def _catch_up(self) -> None:
        try:
            with self._link.lock:
                if self._is_behind:
                    self.show(only_news=True)
        except Exception as error:  # an observer's, which has no caller to go to
            self._link.report(error)

    def show(self, only_news: bool = False) -> None:
        with self._link.lock:
            self._is_behind = False
            if self._is_attached:  # the observers of a closed table still hear of its last move
                self._draw(only_news)
            self._on_shown()

    def _draw(self, only_news: bool) -> None:
        hosted, scene = self.hosted, self.screen.shown().scene
        if (error := hosted.table.error) is not self._reported and error:
            self._link.report(error)
            self._reported = error
        moment = scene["linked"]["moment"] if scene["linked"] else ""
        if moment != self._moment:
            self._moment, self._notice = moment, None
            self._close_study()
        self._notice, hosted.notice = hosted.notice or self._notice, None
        scene["notice"], scene["saves"] = scene["notice"] or self._notice, hosted.can_save
        if (news := hosted.table.notice) and news.is_about_saving and news.moment == moment:
            scene["notice"] = f"{news.text} To play on unsaved, switch saving off in Options."
        if (unfinished := hosted.unfinished) and not hosted.table.state.is_full:
            scene["callout"] = _offer_to_resume(unfinished)
        if self._study:
            if not only_news:
                self._study.redraw()
        elif not (only_news and repr(scene) == self._shown):
            self._shown = repr(scene)
            self._link.show(scene)


def _offer_to_resume(unfinished: Unfinished) -> Callout:
    state, seat = unfinished.state, unfinished.seat
    friend, (mine, theirs) = as_written(state.names[1 - seat]), mine_first(state.match.score, seat)
    if state.is_over:
        return callout(
            "Your last table by link was left open",
            f"Resume it to let {friend} have their review, or a rematch. You can also send this "
            "new link.",
            reply("Resume", Resume(unfinished.key)),
            reply("Not now"),
            reply("Close it", GiveUp()),
        )
    return callout(
        "Your last match by link is unfinished",
        f"It stands at {mine} to {theirs} against {friend}. You can also send this new link.",
        reply("Resume", Resume(unfinished.key)),
        reply("Not now"),
        reply("Give it up", GiveUp()),
    )


def way_back_to(hosted: HostedTable) -> Callout:
    """Return what a new table says of a match by link that its cell's last run left open."""
    state = hosted.table.state
    friend = as_written(state.names[1 - hosted.seat])
    text = f"{friend} still has a seat there." if state.is_full else "Its link still works."
    replies = reply("Go back to it", Invite()), reply("Close it", CloseTable())
    return callout("Your table by link is still open", text, *replies)
