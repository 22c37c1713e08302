"""Carries out a teacher's commands, and draws the class after each."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple, cast

from gin_widget.engine.errors import GinError
from gin_widget.live.classroom.results import Results
from gin_widget.live.classroom.scene import pupil_row, request_rows, standing_groups, terms_of
from gin_widget.live.commands import classroom as commands
from gin_widget.live.commands.board import BoardCommand, StudyCommand
from gin_widget.live.commands.table import LeaveStudy
from gin_widget.live.link import Link
from gin_widget.live.protocol import Revisions, unknown_command
from gin_widget.live.scenes.board import Scene
from gin_widget.live.scenes.classroom import EarlierRoom, OpenStudy, RoomScene
from gin_widget.live.study.controller import StudyController
from gin_widget.live.study.exports import Renderers
from gin_widget.server.hosted_class import HostedClass

_studies = count(1)


class _Studying(NamedTuple):
    controller: StudyController
    revisions: Revisions


class TeachersDesk:
    """One teacher's screen. Hold the link's lock for every call.

    `on_change` is called on any thread when the class has changed. It must not wait, and should
    have `redraw` called soon.
    """

    def __init__(
        self, hosted: HostedClass, link: Link, renderers: Renderers, on_change: Callable[[], object]
    ) -> None:
        self.hosted, self._link, self._renderers = hosted, link, renderers
        self._on_change = on_change
        self._studying: _Studying | None = None
        self._study: OpenStudy | None = None
        self._drawn: RoomScene | None = None
        hosted.room.watchers.append(on_change)

    def leave(self) -> None:
        """Stop showing the class. If no other screen shows it, it is put aside."""
        self._close_study()
        watchers = self.hosted.room.watchers
        if self._on_change in watchers:
            watchers.remove(self._on_change)
            if not watchers:
                self.hosted.put_aside()

    def resume(self, key: str) -> None:
        found = self.hosted.resumed(key)
        self.leave()
        self.hosted = found
        found.room.watchers.append(self._on_change)

    def results(self) -> Results:
        if not (results := self.hosted.results):
            raise GinError("That would give the deals away, so it waits until the room is closed.")
        return results

    def obey(self, command: commands.TeacherCommand) -> None:
        hosted = self.hosted
        match command:
            case commands.InStudy(message):
                return self._pass_to_study(message)
            case commands.StudyPupil(pupil):
                return self._open_study(pupil)
            case commands.ShowRoomLink():
                pass  # the widget sends it as a message
            case commands.SetJoining(allowed):
                hosted.room.change(is_joining=allowed)
            case commands.CloseRoom():
                hosted.close_room()
            case commands.SetCollecting(True):
                hosted.let_collect()
            case commands.SetCollecting(False):
                self.results()  # an open room's link stops only with the room
                hosted.stop_link()
            case commands.Rank():
                self.results().rank_soon()
            case commands.ResumeRoom(key):
                self.resume(key)
            case _:
                self._change_roster(command)
        return self.redraw(even_if_same=True)

    def _change_roster(self, command: commands.TeacherCommand) -> None:
        room = self.hosted.room
        with room.lock:
            if room.settings.is_closed:
                raise GinError("The room is closed.")
            roster = room.roster
            match command:
                case commands.AnswerRequest(number, pupil):
                    room.answer(number, roster.pupil(pupil) if pupil else None)
                case commands.RenamePupil(pupil, name):
                    roster.rename(roster.pupil(pupil), name)
                case commands.RemovePupil(pupil):
                    roster.remove(roster.pupil(pupil))
                case commands.SeatComputer(pupil):
                    roster.seat_computer(roster.pupil(pupil))
                case _:
                    raise NotImplementedError(command.action)

    def _open_study(self, id_: str) -> None:
        results, number, revisions = self.results(), next(_studies), Revisions()
        pupil = self.hosted.room.roster.pupil(id_)
        if pupil not in results.pupils:
            raise GinError(f"{pupil.name} never had a partner, so there is no match to study.")
        record = results.record_of(pupil)
        title = f"{pupil.name} against {record.names[1 - pupil.seat]}"

        def show(scene: Mapping[str, object]) -> None:
            numbered = cast(Scene, revisions.numbered(scene))
            self._study = {"number": number, "title": title, "scene": numbered}
            self.redraw()

        self._close_study()
        link = self._link._replace(show=show)
        controller = StudyController(record, link, self._renderers, pupil.seat)
        self._studying = _Studying(controller, revisions)
        controller.redraw()

    def _pass_to_study(self, message: dict[str, Any]) -> None:
        if not self._studying:
            raise GinError("No study is open.")
        controller, revisions = self._studying

        def obey(command: BoardCommand) -> None:
            if isinstance(command, StudyCommand):
                controller.obey(command)
            elif not isinstance(command, LeaveStudy):
                raise unknown_command(command.action)
            elif controller.may_close(command):
                self._close_study()
                self.redraw()

        revisions.carry_out(message, BoardCommand, obey)

    def _close_study(self) -> None:
        if self._studying:
            self._studying.controller.close()
        self._studying = self._study = None

    def redraw(self, even_if_same: bool = False) -> None:
        """Most moves change nothing that the teacher sees, and then nothing is sent."""
        scene = self.scene()
        if even_if_same or scene != self._drawn:
            self._drawn = scene
            self._link.show(scene)

    def scene(self) -> RoomScene:
        hosted = self.hosted
        room, results, listener = hosted.room, hosted.results, hosted.listener
        settings, pupils = room.settings, room.pupils
        is_ranking = results and results.compared and not (results.found or results.error)
        played = [one for one in pupils if one.hands_finished]
        # A pupil is sent away once they have their review.
        owed = [one for one in played if one.is_here or one.id not in settings.collected]
        return {
            "terms": terms_of(settings),
            "isPaired": settings.opponent is None,
            "isJoining": settings.is_joining,
            "isClosed": settings.is_closed,
            "card": hosted.card_number if listener else None,
            "reach": listener.reach if listener else "",
            "pupils": [pupil_row(one) for one in pupils],
            "requests": request_rows(room),
            "reviewing": (results.reviewed, len(played)) if results and is_ranking else None,
            "standings": standing_groups(results) if results else [],
            "unranked": [one.name for one in pupils if results and one not in played],
            "uncollected": [one.name for one in owed] if results else [],
            "earlier": self._earlier() if results or not pupils else [],
            "notice": self._trouble() or hosted.notice,
            "study": self._study,
        }

    def _trouble(self) -> str | None:
        """An error's own text may name a card, so it is left for Python to show."""
        errors: dict[str, BaseException | None]
        if results := self.hosted.results:
            errors = {"The standings could not be worked out": results.error}
        else:
            pupils = self.hosted.room.pupils
            errors = {f"Something failed at {one.name}'s table": one.table.error for one in pupils}
        for what, error in errors.items():
            if error:
                self._link.report(error)
                return f"{what} ({type(error).__name__}). See room.error."
        return None

    def _earlier(self) -> list[EarlierRoom]:
        return [
            {"key": one.key, "summary": one.summary, "isInterrupted": one.is_interrupted}
            for one in self.hosted.earlier
        ]
