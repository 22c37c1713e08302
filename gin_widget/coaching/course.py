"""The course in notebooks/lessons, and how far a pupil is. A test holds it to the notebooks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gin_widget.storage.lesson_places import PLACES
from gin_widget.storage.quiz_answers import ANSWERS, QuizAnswers


class CourseLesson(NamedTuple):
    title: str
    questions: int
    notebook: str
    part: str


_GAME, _SKILL, _MATCH = "The game", "Playing well", "At the table"
LESSONS = (
    CourseLesson("Cards, melds and deadwood", 7, "1-melds.ipynb", _GAME),
    CourseLesson("A turn, and the first upcard", 6, "2-a-turn.ipynb", _GAME),
    CourseLesson("Knocking, gin and Big Gin", 4, "3-knocking.ipynb", _GAME),
    CourseLesson("Layoffs and undercuts", 6, "4-layoffs.ipynb", _GAME),
    CourseLesson("Scoring", 6, "5-scoring.ipynb", _GAME),
    CourseLesson("Keeping your options", 4, "6-keeping-your-options.ipynb", _SKILL),
    CourseLesson("When to knock", 5, "7-when-to-knock.ipynb", _SKILL),
    CourseLesson("Reading their hand", 4, "8-reading-their-hand.ipynb", _SKILL),
    CourseLesson("Playing to the score", 4, "9-playing-to-the-score.ipynb", _SKILL),
    CourseLesson("Counting outs, and their chances", 6, "10-counting-outs.ipynb", _SKILL),
    CourseLesson("Your first match", 1, "11-your-first-match.ipynb", _MATCH),
)


# The keys of the questions that version 0.2 asked, and that the course no longer asks.
_RETIRED = {
    *("e5b1e1f7", "986c3dba", "83e8882e", "c2e3d1c6", "86291087", "1f23cb5e", "0f75dbee"),
    *("b91eb631", "7af7807e", "375c1b0c", "8a1eaa42", "92b6ff08", "8fe20cc4", "47125705"),
}


class LessonStatus(NamedTuple):
    """How far a pupil is in one lesson of the course."""

    number: int
    lesson: CourseLesson
    answered: int
    is_begun: bool
    is_done: bool


def lesson_of(name: str) -> int | None:
    """Return the number of the lesson that a name like "Lesson 3" or "Lesson 3: gin" belongs to."""
    found = re.match(r"Lesson ([1-9][0-9]?)(: |$)", name)
    return int(found[1]) if found and int(found[1]) <= len(LESSONS) else None


def first_answers(quizzes: Sequence[QuizAnswers], number: int) -> list[bool]:
    """Return whether each first answer was right, for the questions that this lesson asks."""
    own = (work for quiz in quizzes if lesson_of(quiz.name) == number for work in quiz.work)
    return [work.scores for work in own if work.answers and work.key not in _RETIRED]


def course_status() -> list[LessonStatus]:
    """Return how far the pupil is in each lesson, from what they have saved."""
    quizzes, places = ANSWERS.all(), {lesson_of(place.name): place for place in PLACES.all()}
    found = []
    for number, lesson in enumerate(LESSONS, start=1):
        answered, place = len(first_answers(quizzes, number)), places.get(number)
        is_begun = bool(answered or (place and place.step))
        # The last lesson is done by playing a match, and any other by answering its questions.
        is_answered = answered >= lesson.questions > 0 and lesson.part != _MATCH
        is_done = is_answered or bool(place and place.is_done)
        found.append(LessonStatus(number, lesson, answered, is_begun, is_done))
    return found
