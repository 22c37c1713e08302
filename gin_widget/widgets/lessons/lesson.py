"""A lesson: pages of text, cards and questions, shown one at a time."""

from collections.abc import Iterable
from typing import Any

import ipywidgets
import traitlets
from markupsafe import Markup

from gin_widget.coaching.classroom.hand_in import work_row
from gin_widget.coaching.exercises.question import as_text
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt
from gin_widget.coaching.lesson_attempt import LessonAttempt, Progress
from gin_widget.display.html_templates import filled
from gin_widget.display.questions import question_picture, rows_picture
from gin_widget.engine.errors import GinError, quoted
from gin_widget.live.commands import lessons as commands
from gin_widget.live.protocol import refusal_for
from gin_widget.live.scenes.exercise import rows_scene
from gin_widget.live.scenes.lesson import LessonPage, lesson_scene, taught
from gin_widget.widgets.lessons.exercise import obey_in_question
from gin_widget.widgets.lessons.page import Exhibit, Page, as_html, as_markdown, some_text
from gin_widget.widgets.lessons.stand_in import WithStandIn


class Lesson(WithStandIn[commands.LessonCommand]):
    """A lesson is a widget that leads a pupil through some pages, one at a time.

    It shows how far they are, and lets them go back. It ends with what they learnt and a link to
    the next lesson. Their answers and their place are saved, so they can stop and come back.

    Args:
        title: The title, which is shown above every page.
        pages: A list of `gin.Page`.
        name: The name under which the answers are saved and handed in. By default it is the title.
        learnt: What the pupil has learnt, as a list of sentences in Markdown for the last page.
        next_lesson: The path from this notebook to the next one, such as "week-2.ipynb".

    Attributes:
        score: How many first answers were right.
        finished: Whether every page has been read and every question answered.

    >>> page = gin.Page("Runs", "A **run** is three or more in a row, in one suit.", ask="7h 8h 9h")
    >>> lesson = Lesson("Week 1", [page], learnt=["A run is all in one suit."])
    >>> lesson.answer("yes"), lesson.score, lesson.finished
    (True, 1, True)
    """

    _COMMANDS = commands.LessonCommand

    score = traitlets.Int(read_only=True, help="How many first answers were right.")
    finished = traitlets.Bool(read_only=True, help="Whether every step has been done.")

    def __init__(
        self,
        title: str,
        pages: Iterable[Page],
        *,
        name: str | None = None,
        learnt: str | Iterable[str] = (),
        next_lesson: str | None = None,
    ) -> None:
        self._title = some_text(title, "A lesson's title", "Melds")
        name = self._title if name is None else some_text(name, "A name", "Week 1")
        self._pages = _pages(pages)
        sentences = learnt if isinstance(learnt, list | tuple) else [learnt]
        self._learnt = [some_text(one, "Each thing learnt", "Aces are low.") for one in sentences]
        self._next_lesson = next_lesson and some_text(next_lesson, "next_lesson", "week-2.ipynb")
        self._attempt = LessonAttempt(
            name,
            [(f"{name}: {one.topic}" if one.topic else name, one.questions) for one in self._pages],
        )
        self._exhibit = Exhibit()
        # A widget that a page shows lies under the lesson, in this box.
        self._frame = ipywidgets.VBox().add_class("gin-lesson-frame")
        super().__init__()
        self._open_page()

    def answer(self, answer: object) -> bool:
        """Answer the question that is open, and return whether the answer is right."""
        with self._lock:
            correct = self._quiz().answer(as_text(answer))
            self._draw()
            return correct

    def next(self) -> None:
        """Go on to the next question or page. A question must be answered first."""
        self._obey_from_python(commands.NextQuestion())

    def back(self) -> None:
        """Go back to the question or page before this one."""
        self._obey_from_python(commands.PreviousQuestion())

    def start_again(self) -> None:
        """Forget this lesson's answers, saved ones included, and go back to its first page."""
        self._obey_from_python(commands.StartAgain())

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each answered question, with the same keys as `Quiz.rows` gives."""
        quizzes = self._attempt.quizzes
        return [work_row(quiz.name or "", work) for quiz in quizzes for work in quiz.answered]

    def close(self) -> None:
        """Close the widget. The answers and the pupil's place are already saved."""
        super().close()
        if frame := self.__dict__.pop("_frame", None):
            frame.layout.close()
            frame.close()

    def _obey_from_python(self, command: commands.LessonCommand) -> None:
        with self._lock:
            self._obey(command)

    def _obey(self, command: commands.LessonCommand) -> None:
        attempt = self._attempt
        match command:
            case commands.TurnTo(step):
                attempt.turn_to(step)
            case commands.NextQuestion():
                attempt.next()
            case commands.PreviousQuestion():
                attempt.turn_to(attempt.number - 1)
            case commands.StartAgain():
                attempt.start_again()
            case _:
                obey_in_question(self._quiz(), command)
                self._draw()
                return
        self._open_page()

    def _quiz(self) -> QuizAttempt:
        step = self._attempt.step
        if not (step and step.quiz):
            raise GinError("This page has no question to answer.")
        return step.quiz

    def _open_page(self) -> None:
        step = self._attempt.step
        try:
            self._exhibit = self._pages[step.page].exhibit() if step else Exhibit()
        except Exception as error:  # or a lesson that was left on this page could never open again
            self.error, self._exhibit = error, Exhibit(excuse=refusal_for(error))
        self._attempt.note_place(is_read=not self._exhibit.excuse)
        self._draw()
        if self.comm is not None:
            under = self._exhibit.widget
            self._frame.children = [self, under] if under and under.comm else [self]

    def _page_scene(self) -> LessonPage:
        if step := self._attempt.step:
            page = self._pages[step.page]
            heading, text, rules = page.heading, page.text, page.rules
        elif undone := self._attempt.undone:
            pages = dict.fromkeys(self._pages[self._attempt.steps[one].page] for one in undone)
            heading, rules = "Still to do", []
            text = "".join(f"\n- {as_markdown(page.heading)}" for page in pages)
        else:
            rules = [*dict.fromkeys(rule for page in self._pages for rule in page.rules)]
            heading = "What you learnt" if self._learnt or rules else "The end"
            text = "".join(f"\n- {sentence}" for sentence in self._learnt)
        return {
            "heading": heading,
            "html": as_html(text),
            "rules": taught(rules),
            "rows": rows_scene(self._exhibit.rows),
            "picture": self._exhibit.picture,
            "excuse": self._exhibit.excuse,
        }

    def _draw(self) -> None:
        attempt, headings = self._attempt, [page.heading for page in self._pages]
        self._show(
            lesson_scene(attempt, self._title, headings, self._page_scene(), self._next_lesson)
        )
        self._update_stand_ins()
        # Last, because an observer may answer or go on.
        with self.hold_trait_notifications():
            self.set_trait("score", attempt.progress.count(Progress.RIGHT))
            self.set_trait("finished", not attempt.undone)

    def _attempts(self) -> list[QuizAttempt]:
        return self._attempt.quizzes

    def _outermost(self) -> Any:
        return self._frame

    def _still_picture(self, remark: str) -> str:
        """Draw the first page, since a later one may give an answer away."""
        page, step = self._pages[0], self._attempt.step
        exhibit = self._exhibit if step and step.page == 0 else Exhibit()
        pictures = [
            rows_picture(exhibit.rows) if exhibit.rows else exhibit.picture,
            *map(question_picture, page.questions[:1]),
        ]
        return filled(
            "lesson",
            scene=self._scene,
            heading=page.heading,
            text=Markup(as_html(page.text)),
            rules=taught(page.rules),
            pictures=[*map(Markup, pictures)],
            closed=remark if self.comm is None else "",
        )

    def __repr__(self) -> str:
        steps = len(self._attempt.steps)
        return f"<Lesson: {self._title}, {steps - len(self._attempt.undone)} of {steps} steps done>"


def _pages(given: Any) -> list[Page]:
    pages = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not pages:
        raise GinError("A lesson needs at least one page.")
    for page in pages:
        if not isinstance(page, Page):
            raise GinError(
                f"A lesson is a list of pages, and {quoted(page)} is not one. "
                'A page is like gin.Page("Runs", "Some text.", ask="7h 8h 9h").'
            )
    return pages
