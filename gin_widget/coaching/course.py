"""The course in notebooks/lessons, and how far a pupil is. A test holds it to the notebooks."""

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


# The names under which each lesson saves answers. A teacher's own "Lesson 2: fractions" is not one.
_TOPICS = {
    1: ("melds", "deadwood", "layouts"),
    2: ("take or draw", "discarding", "the first turn"),
    3: ("the limit", "the score", "gin"),
    4: ("laying off", "what to keep", "undercuts"),
    5: ("a hand", "a match", "Oklahoma"),
    6: ("combinations", "high cards", "harder discards"),  # only version 0.2 asked the last
    7: ("knock or wait", "on your own"),
    8: ("what they showed", "ways"),
    9: ("the score",),
    10: ("outs and chances",),
    11: ("warming up",),
}
_LESSON_OF_QUIZ = {
    f"Lesson {number}: {topic}": number for number, topics in _TOPICS.items() for topic in topics
}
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
    is_done: bool


def lesson_of(quiz: str) -> int | None:
    """Return the number of the course's lesson that has this quiz, such as "Lesson 3: gin"."""
    return _LESSON_OF_QUIZ.get(quiz)


def first_answers(quizzes: Sequence[QuizAnswers], number: int) -> list[bool]:
    """Return whether each first answer was right, for the questions that this lesson asks."""
    own = (work for quiz in quizzes if lesson_of(quiz.name) == number for work in quiz.work)
    return [work.scores for work in own if work.answers and work.key not in _RETIRED]


def course_status() -> list[LessonStatus]:
    """Return how far the pupil is in each lesson, from what they have saved."""
    quizzes, ended = ANSWERS.all(), {place.name for place in PLACES.all() if place.is_done}
    found = []
    for number, lesson in enumerate(LESSONS, start=1):
        answered = len(first_answers(quizzes, number))
        # The last lesson is done by playing a match, and any other by answering its questions.
        is_answered = answered >= lesson.questions and lesson.part != _MATCH
        is_done = is_answered or (answered > 0 and f"Lesson {number}" in ended)
        found.append(LessonStatus(number, lesson, answered, is_done))
    return found
