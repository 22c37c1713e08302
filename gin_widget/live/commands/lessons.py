"""The commands of a lesson, an exercise or a quiz, the list of lessons, and an inspector."""

from typing import Literal, TypeAlias

from gin_widget.live.commands.board import RuleChanges
from gin_widget.live.protocol import Command

Which: TypeAlias = Literal["hand", "defender"]


class LessonCommand(Command):
    """A command that a lesson obeys. Those include all that an exercise obeys."""


class TurnTo(LessonCommand, action="turn to", timeless=True):
    """Open one of the lesson's steps. They are numbered from 0, and the end comes last."""

    step: int


class ExerciseCommand(LessonCommand):
    """A command that an exercise or a quiz obeys."""


class Answer(ExerciseCommand, action="answer"):
    """Answer the question."""

    text: str


class AskForHint(ExerciseCommand, action="hint"):
    """Show the question's hint."""


class AnswerAgain(ExerciseCommand, action="again"):
    """Have another try at the question."""


class ShowSolution(ExerciseCommand, action="solution"):
    """Show the right answer."""


class NextQuestion(ExerciseCommand, action="next"):
    """Go on to the next question."""


class PreviousQuestion(ExerciseCommand, action="back"):
    """Go back to the question before this one."""


class StartAgain(ExerciseCommand, action="start again"):
    """Forget the answers so far."""


class CourseCommand(Command):
    """A command that the list of lessons obeys."""


class LookAgain(CourseCommand, action="look again", timeless=True):
    """Read the saved answers again, since the lessons run in other kernels."""


class HandIn(CourseCommand, action="hand in", timeless=True):
    """Make the text that takes a pupil's answers to their teacher."""

    name: str


class InspectorCommand(Command):
    """A command that an inspector obeys."""


class TypeHand(InspectorCommand, action="type", timeless=True):
    """Replace a hand with the cards in some text."""

    which: Which
    text: str


class PickCard(InspectorCommand, action="pick", timeless=True):
    """Put a card into a hand, or take it out."""

    which: Which
    card: str


class DealHand(InspectorCommand, action="deal", timeless=True):
    """Replace a hand with ten random cards."""

    which: Which


class TurnPage(InspectorCommand, action="page", timeless=True):
    """Show the layout before this one, or after it."""

    step: Literal[-1, 1]


class GroupCards(InspectorCommand, action="groups", timeless=True):
    """Lay the hand out in the person's own groups."""

    groups: list[str]


class ChangeRules(InspectorCommand, action="rules", timeless=True):
    """Change the rules by which the showdown is scored."""

    rules: RuleChanges
