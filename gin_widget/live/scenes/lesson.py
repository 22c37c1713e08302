"""The scenes of a lesson, and of the list of the course's lessons."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from gin_widget.coaching.course import LessonStatus, lesson_of
from gin_widget.coaching.lesson_attempt import LessonAttempt, Progress
from gin_widget.explain.principles import Principle
from gin_widget.explain.wording.sentences import counted
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.live.scenes.exercise import ExerciseScene, RowScene, exercise_scene

_START_PAGE = "../start.ipynb"


class TaughtRule(TypedDict):
    name: str
    text: str


class LessonPage(TypedDict):
    heading: str
    html: str
    rules: list[TaughtRule]
    rows: list[RowScene]
    picture: str  # as HTML
    excuse: str  # why there is nothing to show yet


class StepScene(TypedDict):
    heading: str
    progress: Progress


class LessonEnd(TypedDict):
    verdict: str
    firstUndone: int | None
    nextLesson: str | None  # the path of its notebook
    startPage: str | None


class LessonScene(TypedDict):
    widget: Literal["lesson"]
    label: str
    title: str
    steps: list[StepScene]
    step: int
    page: LessonPage
    exercise: ExerciseScene | None
    mayGoOn: bool
    end: LessonEnd | None
    notice: str


class CourseEntry(TypedDict):
    number: int
    title: str
    part: str
    path: str
    state: Literal["new", "begun", "done"]
    detail: str


class CourseScene(TypedDict):
    widget: Literal["course"]
    lessons: list[CourseEntry]
    hasAnswers: bool
    handedIn: str  # as HTML


def taught(rules: Sequence[Principle]) -> list[TaughtRule]:
    return [{"name": rule.name, "text": rule.text} for rule in rules]


def _end(attempt: LessonAttempt, next_lesson: str | None) -> LessonEnd:
    progress, undone = attempt.progress, attempt.undone
    is_in_course = any(lesson_of(quiz.name or "") for quiz in attempt.quizzes)
    right, missed = progress.count(Progress.RIGHT), progress.count(Progress.MISSED)
    if undone:
        verdict = f"You have {counted(len(undone), 'step')} still to do."
    elif right:
        verdict = f"You got {right} of {right + missed} right at the first try."
    elif missed:
        verdict = "That was a hard one. To try it afresh, press Start again."
    else:
        verdict = ""
    return {
        "verdict": verdict,
        "firstUndone": undone[0] if undone else None,
        "nextLesson": next_lesson,
        "startPage": _START_PAGE if is_in_course else None,
    }


def lesson_scene(
    attempt: LessonAttempt,
    title: str,
    headings: Sequence[str],
    page: LessonPage,
    next_lesson: str | None,
) -> LessonScene:
    step = attempt.step
    return {
        "widget": "lesson",
        "label": "" if attempt.name == title else attempt.name,
        "title": title,
        "steps": [
            {"heading": headings[one.page], "progress": progress}
            for one, progress in zip(attempt.steps, attempt.progress, strict=True)
        ],
        "step": attempt.number,
        "page": page,
        "exercise": exercise_scene(step.quiz, is_quiz=False) if step and step.quiz else None,
        "mayGoOn": attempt.may_go_on,
        "end": None if step else _end(attempt, next_lesson),
        "notice": not_saved("Your answers", attempt.not_kept) if attempt.not_kept else "",
    }


def _entry(status: LessonStatus, folder: str) -> CourseEntry:
    lesson = status.lesson
    state: Literal["new", "begun", "done"] = "new"
    detail = ""
    if status.is_done:
        state, detail = "done", "Done"
    elif status.answered:
        is_midway = status.answered < lesson.questions
        state = "begun"
        detail = f"{status.answered} of {lesson.questions}" if is_midway else "Begun"
    return {
        "number": status.number,
        "title": lesson.title,
        "part": lesson.part,
        "path": f"{folder}/{lesson.notebook}",
        "state": state,
        "detail": detail,
    }


def course_scene(
    statuses: Sequence[LessonStatus], folder: str, has_answers: bool, handed_in: str
) -> CourseScene:
    return {
        "widget": "course",
        "lessons": [_entry(status, folder) for status in statuses],
        "hasAnswers": has_answers,
        "handedIn": handed_in,
    }
