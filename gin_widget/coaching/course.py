"""The course in notebooks/lessons. A test holds this list to the notebooks."""

import re
from typing import NamedTuple


class Lesson(NamedTuple):
    title: str
    questions: int


LESSONS = (
    Lesson("Cards, melds and deadwood", 7),
    Lesson("A turn, and the first upcard", 4),
    Lesson("Knocking, gin and Big Gin", 4),
    Lesson("Layoffs and undercuts", 5),
    Lesson("Scoring", 6),
    Lesson("Keeping your options", 4),
    Lesson("When to knock", 5),
    Lesson("Reading their hand", 4),
    Lesson("Playing to the score", 4),
)


def lesson_of(quiz_name: str) -> int | None:
    """Return the lesson that a quiz belongs to, from a name like "Lesson 3: gin"."""
    found = re.match(r"Lesson ([1-9]): ", quiz_name)
    return int(found[1]) if found else None
