"""The commands of a classroom: a pupil's at its door, and the teacher's.

A `pupil` is the id that the teacher's scene gives. It never comes to mean another pupil.
"""

from typing import Any, Literal

from gin_widget.live.protocol import Command


class PupilCommand(Command):
    """A command that live/classroom/room.py obeys, from a pupil who has no seat yet."""


class Join(PupilCommand, action="claim"):
    """Ask for a table. `namesake` says who this is, if a pupil of that name has one already.

    With "ask", the pupil is asked. With "me", they wait for the teacher to move their match.
    """

    name: str
    key: str = ""
    namesake: Literal["ask", "me", "other"] = "other"


class TeacherCommand(Command):
    """A command that the teacher's widget obeys."""


class ShowRoomLink(TeacherCommand, action="show link", timeless=True):
    """Send the link and its QR code to the view that asks. They are in no scene."""


class SetJoining(TeacherCommand, action="joining", timeless=True):
    """Let new pupils join, or stop them."""

    allowed: bool


class AnswerRequest(TeacherCommand, action="answer request", timeless=True):
    """Move a pupil's match to the device that asks for it. With no pupil, turn that away."""

    request: int
    pupil: str | None


class RenamePupil(TeacherCommand, action="rename", timeless=True):
    """Change a pupil's name."""

    pupil: str
    name: str


class RemovePupil(TeacherCommand, action="remove", timeless=True):
    """Take a pupil out of the room."""

    pupil: str


class SeatComputer(TeacherCommand, action="seat computer", timeless=True):
    """Give a pupil who has no partner the computer to play."""

    pupil: str


class CloseRoom(TeacherCommand, action="close room", timeless=True):
    """End every match, and let the pupils have their records and reviews."""


class SetCollecting(TeacherCommand, action="collecting", timeless=True):
    """Start or stop the link of a closed room, from which pupils collect their reviews."""

    allowed: bool


class Rank(TeacherCommand, action="rank", timeless=True):
    """Start to work out the standings. A view asks, since a script may never want them."""


class ResumeRoom(TeacherCommand, action="resume", timeless=True):
    """Show an earlier class in the place of this one."""

    room: str


class StudyPupil(TeacherCommand, action="study", timeless=True):
    """Open a pupil's match in the study, once the room is closed."""

    pupil: str


class InStudy(TeacherCommand, action="in study", timeless=True):
    """Pass a message on to the open study, which numbers its scenes itself."""

    message: dict[str, Any]
