"""The commands of an exercise or a quiz, and of an inspector."""

from typing import Literal, TypeAlias

from gin_widget.live.commands.board import RuleChanges
from gin_widget.live.protocol import Command

Which: TypeAlias = Literal["hand", "defender"]


class ExerciseCommand(Command):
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


class StartAgain(ExerciseCommand, action="start again"):
    """Forget the answers so far."""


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
