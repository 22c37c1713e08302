"""`gin.classroom`, and the teacher's widget."""

import threading
import time
from typing import Any

from gin_widget.coaching.classroom.standings import Standings
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.live.classroom.opponents import planned_room
from gin_widget.live.classroom.roster import Pupil
from gin_widget.live.classroom.scene import pupil_row, request_rows, terms_of
from gin_widget.live.commands import classroom as commands
from gin_widget.live.linked.worker import Worker
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.progress_bar import progress_bar
from gin_widget.records.record import Record
from gin_widget.server.addresses import choose_address
from gin_widget.server.hosted_class import HostedClass
from gin_widget.server.teachers_desk import TeachersDesk
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.reruns import left_by_last_run, successor_of
from gin_widget.widgets.secret_link import SecretLink
from gin_widget.widgets.study import RENDERERS

_DRAWING = Worker("gin-widget classrooms")
_SECONDS_BETWEEN_DRAWINGS = 0.2
_SECONDS_FOR_A_REVIEW = 60


class Classroom(SceneWidget[commands.TeacherCommand]):
    """A classroom is the teacher's widget for a class that plays the same deals by link.

    `gin.classroom` makes one. It shows the link, who has joined and how far they are, and no card,
    so it can be projected. Once the room is closed, it shows the standings.

    Attributes:
        error: The last exception raised by a bot or by a click, or None.
    """

    _esm = bundled("room.js")
    _css = bundled("room.css")
    _COMMANDS = commands.TeacherCommand

    def __init__(self, hosted: HostedClass) -> None:
        super().__init__()
        self._is_due, self._is_handed_on = threading.Event(), False
        self._desk = TeachersDesk(hosted, self._link, RENDERERS, self._draw_soon)
        with self._lock:
            self._desk.redraw()

    @property
    def link(self) -> str:
        """The link for the pupils. A cell that ends in it shows it live, and does not save it."""
        return SecretLink(self._desk.hosted.link)

    @property
    def joining(self) -> bool:
        """Whether new pupils may join. Set it to False once everyone is in."""
        settings = self._desk.hosted.room.settings
        return settings.is_joining and not settings.is_closed

    @joining.setter
    def joining(self, allowed: bool) -> None:
        if not isinstance(allowed, bool):
            raise GinError(f"joining must be True or False, not {quoted(allowed)}.")
        self._order(commands.SetJoining(allowed))

    @property
    def records(self) -> list[Record]:
        """The record of each table, in the order in which the pupils joined.

        While the room is open, they hold only the finished hands, and a table that has none is left
        out. Once it is closed, they also hold what the pupil had seen of a hand that was cut short.
        """
        if results := self._desk.hosted.results:
            return list(results.records)
        pupils = self._desk.hosted.room.pupils
        tables = dict.fromkeys(one.table for one in pupils if one.hands_finished)
        return [table.record(0) for table in tables]

    @property
    def standings(self) -> Standings:
        """The ranking of the pupils who finished a hand. It is refused until the room is closed."""
        results = self._desk.results()
        with progress_bar(len(results.compared), "matches") as progress:
            return results.standings(progress.update)

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each pupil, with how far they are, ready for pandas.

        The keys are `player`, `opponent`, `connected`, `status`, `hand`, `score`, `their_score` and
        `asks_to_move`. The status is "waiting" for a partner, "playing", "won", "lost" or "shared".
        Once a match is over, its scores include the bonuses. `asks_to_move` is True while someone
        on another device is asking for that pupil's match: see `allow`.
        """
        room = self._desk.hosted.room
        asked = {pupil for request in request_rows(room) for pupil in request["pupils"]}
        return [
            {
                "player": row["name"],
                "opponent": row["opponent"],
                "connected": row["isHere"],
                "status": row["status"],
                "hand": row["hand"],
                "score": row["score"][0],
                "their_score": row["score"][1],
                "asks_to_move": row["id"] in asked,
            }
            for row in map(pupil_row, room.pupils)
        ]

    def allow(self, name: str) -> None:
        """Move this pupil's match to the other device from which they are asking for it."""
        pupil = self._pupil(name)
        requests = request_rows(self._desk.hosted.room)
        if not (numbers := [one["id"] for one in requests if pupil.id in one["pupils"]]):
            raise GinError(f"Nobody is asking for {pupil.name}'s match.")
        self._order(commands.AnswerRequest(numbers[0], pupil.id))

    def remove(self, name: str) -> None:
        """Take a pupil out of the room, and delete their match. A partner waits for another."""
        self._order(commands.RemovePupil(self._pupil(name).id))

    def resume(self) -> None:
        """Go on with the class that was left open today, in the place of this new one.

        It is for after a restart. The pupils' link and their matches are as they were.
        """
        left = [one.key for one in self._desk.hosted.earlier if one.is_interrupted]
        if not left:
            raise GinError("No class was left open today, so there is none to resume.")
        self._order(commands.ResumeRoom(left[0]))

    def close(self) -> None:
        """Close the room, and stop its link. The widget stays, and shows the standings.

        Every match ends. This returns once each pupil who is connected has been sent their record
        and review. For any others, the widget has a button that starts the link again.
        """
        if "_desk" not in vars(self) or successor_of(self):
            return self._close_widget()
        hosted = self._desk.hosted
        self._order(commands.CloseRoom())
        self._wait_for_reviews()
        hosted.stop_link()
        return self._draw()

    def __del__(self) -> None:
        """ipywidgets would call `close`, and the end of a kernel must not end the matches."""

    def _close_widget(self) -> None:
        if "_desk" in vars(self):
            with self._lock:
                self._desk.leave()
        super().close()

    def _wait_for_reviews(self) -> None:
        """A pupil is sent away once they have their review."""
        waiting = [one for one in self._desk.hosted.room.pupils if one.is_here]
        with progress_bar(len(waiting), "reviews") as progress:
            deadline = time.monotonic() + _SECONDS_FOR_A_REVIEW
            while waiting and time.monotonic() < deadline:
                time.sleep(0.02)
                still = [one for one in waiting if one.is_here]
                if len(still) < len(waiting):
                    progress.update(len(waiting) - len(still))
                    waiting, deadline = still, time.monotonic() + _SECONDS_FOR_A_REVIEW

    def _pupil(self, name: str) -> Pupil:
        for one in self._desk.hosted.room.pupils:
            if same_for_any_spelling(one.name) == same_for_any_spelling(str(name)):
                return one
        raise GinError(f"No pupil in this room is called {quoted(name)}.")

    def _order(self, command: commands.TeacherCommand) -> None:
        with self._lock:
            self._desk.obey(command)

    def _obey(self, command: commands.TeacherCommand) -> None:
        if isinstance(command, commands.ShowRoomLink):
            self.send({"sender": self._asker, "card": self._desk.hosted.card()})
        self._desk.obey(command)

    def _draw_soon(self) -> None:
        if not self._is_due.is_set():
            self._is_due.set()
            _DRAWING.add(self._draw_and_rest)

    def _draw_and_rest(self) -> None:
        self._is_due.clear()
        try:
            self._draw()
        except Exception as error:  # as from an observer of the widget's traits
            self.error = error
        time.sleep(_SECONDS_BETWEEN_DRAWINGS)

    def _draw(self) -> None:
        with self._lock:
            if self.comm is not None:
                self._desk.redraw()

    def _still_picture(self, remark: str) -> str:
        results = self._desk.hosted.results
        if results and results.found:
            return picture(results.found)
        rows = [(one["player"], one["status"], one["hand"]) for one in self.rows()]
        caption = f"A classroom. {terms_of(self._desk.hosted.room.settings)}"
        tables = [(caption, ["Pupil", "Match", "Hand"], rows)] if rows else []
        return filled("tables", tables=tables, notes=[remark] if rows else [caption, remark])

    def __repr__(self) -> str:
        room = self._desk.hosted.room
        count, state = len(room.pupils), "closed" if room.settings.is_closed else "open"
        return f"<Classroom of {count} pupil{'' if count == 1 else 's'}, {state}>"

    def _hand_on(self) -> HostedClass | None:
        """Return its room if that is open, but only once: a cell may make several rooms."""
        hosted, was_handed_on, self._is_handed_on = self._desk.hosted, self._is_handed_on, True
        is_open = hosted.listener and not hosted.room.settings.is_closed
        return hosted if is_open and not was_handed_on else None


def classroom(
    rules: Rules | None = None,
    *,
    opponent: Level | Bot = "standard",
    host: str | None = None,
    port: int | None = None,
    url: str | None = None,
    seed: Seed | None = None,
) -> Classroom:
    """Return a classroom: one link, and a table with the same deals for each pupil who opens it.

    This starts a small web server in your Python process. Running the same cell again keeps the
    room and its pupils. Every move is saved, and after a restart the new room offers to resume the
    class. Pupils get their records and reviews when you close the room. Their matches never count
    as yours.

    Args:
        rules: The rules of every match. By default they are the classic rules, to 100.
        opponent: A level ("easy", "standard" or "expert"), a rating like 1200, a bot of your own,
            or "person" to pair the pupils as they arrive.
        host: The IP address to listen on. By default it is this computer's address on its private
            network, or else "127.0.0.1", which only this computer can reach.
        port: The port to listen on. By default it is any that is free.
        url: The public address of a proxy or tunnel that you run. The link then starts with it, and
            the server listens on "127.0.0.1".
        seed: A number or some text that fixes the deals, as in `gin.play`. Pupils are told that you
            chose it. By default it is fresh and secret.

    >>> room = classroom(gin.Rules(target=50), opponent="easy")
    >>> seat = gin.join(room.link, name="Ana")
    >>> room
    <Classroom of 1 pupil, open>
    >>> room.close()
    """
    address = choose_address(host, port, url)
    settings, computer = planned_room(rules, opponent, seed)
    for widget in left_by_last_run():
        if isinstance(widget, Classroom) and (earlier := widget._hand_on()):
            return Classroom(earlier.asked_again(settings, computer, address))
    return Classroom(HostedClass(settings, computer, address))
