"""How far a pupil is in each lesson. Their answers are kept apart, with those to quizzes."""

from dataclasses import dataclass, field

from gin_widget.storage.store import Store


@dataclass
class LessonPlace:
    """A pupil's place in one lesson.

    Attributes:
        name: The name of the lesson.
        step: The step that they last had open, from 0.
        seen: Each step that they have had open.
        is_done: Whether they have been through every step and reached the end.
    """

    name: str
    step: int = 0
    seen: list[int] = field(default_factory=list)
    is_done: bool = False


PLACES = Store(LessonPlace, "lessons")
