"""The list of the course's lessons, for the start page."""

from gin_widget.coaching.classroom.hand_in import answers
from gin_widget.coaching.course import LESSONS, course_status
from gin_widget.display.html_templates import filled
from gin_widget.engine.errors import GinError
from gin_widget.live.commands import lessons as commands
from gin_widget.live.scenes.lesson import course_scene
from gin_widget.widgets.lessons.page import some_text
from gin_widget.widgets.lessons.stand_in import WithStandIn


class Course(WithStandIn[commands.CourseCommand]):
    """The course is a widget that links to each of the lessons, and shows which you have done.

    It also has a box in which a pupil can hand in their answers without writing any code.

    Args:
        folder: The path from this notebook to the folder that holds the lessons.

    >>> Course()
    <Course: 0 of 11 lessons done>
    """

    _COMMANDS = commands.CourseCommand

    def __init__(self, folder: str = "lessons") -> None:
        self._folder = some_text(folder, "The folder", "lessons").rstrip("/")
        self._pupil: str | None = None
        super().__init__()
        self._draw()

    def _obey(self, command: commands.CourseCommand) -> None:
        match command:
            case commands.HandIn(name):
                if not name.strip():
                    raise GinError("Type your name first.")
                answers().hand_in(name)  # to refuse it now, if it will be refused
                self._pupil = name
            case commands.LookAgain():
                pass
            case _:
                raise NotImplementedError(command.action)
        self._draw()

    def _draw(self) -> None:
        saved, handed_in = answers(), ""
        # Made afresh, so that the text on screen never lacks the latest lesson.
        if (has_answers := bool(saved.rows())) and self._pupil:
            handed_in = saved.hand_in(self._pupil)._repr_mimebundle_()["text/html"]
        self._show(course_scene(course_status(), self._folder, has_answers, handed_in))

    def _still_picture(self, remark: str) -> str:
        return filled("course", lessons=self._scene["lessons"])

    def __repr__(self) -> str:
        done = sum(status.is_done for status in course_status())
        return f"<Course: {done} of {len(LESSONS)} lessons done>"
