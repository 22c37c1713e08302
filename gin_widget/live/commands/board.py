"""The groups of commands that come from the board, and those that tables and studies share."""

from typing import Literal, TypeAlias

from gin_widget.live.protocol import Command

RuleChanges: TypeAlias = dict[str, bool | int | float | str]
# The answer to a study's question about an entry that does not fit the record.
How: TypeAlias = Literal["correct", "variation", "cut", "swap", "insert"]


class BoardCommand(Command):
    """A command from the board, which shows either a table or a study."""


class TableCommand(BoardCommand):
    """A command that live/table/controller.py obeys."""


class MatchCommand(TableCommand):
    """A command that a seat gives to a `LiveMatch`."""


class StudyCommand(BoardCommand):
    """A command that live/study/controller.py obeys."""


class PlayoutCommand(TableCommand, StudyCommand):
    """A table's command that a study also obeys, while one of its positions is played out."""


class Play(MatchCommand, StudyCommand, action="play"):
    """Make a move. With `then_done`, it is a layoff that also ends the layoffs."""

    move: str
    then_done: bool = False
    how: How | None = None


class BestLayoffs(MatchCommand, StudyCommand, action="best layoffs"):
    """Make all the layoffs that leave the least deadwood."""


class Undo(MatchCommand, StudyCommand, action="undo"):
    """Take back a move in practice, or an edit in a study."""


class NextRound(MatchCommand, action="next round"):
    """Deal the next hand."""


class WhyNot(TableCommand, StudyCommand, action="why not", moves_no_card=True):
    """Compare a move, or the throw of a card, with Expert's choice."""

    move: str


class Dismiss(TableCommand, StudyCommand, action="dismiss", timeless=True):
    """Close a callout or a reason."""


class StudySaved(TableCommand, StudyCommand, action="study saved"):
    """Open a saved match in a study. With `sure`, even if that loses work."""

    name: str
    sure: bool = False
