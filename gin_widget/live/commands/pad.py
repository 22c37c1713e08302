"""The commands of a score pad. A `hand` is counted from 1.

A hand that is entered goes at the end, or corrects `hand`, or is inserted `before` another.
"""

from typing import Literal

from gin_widget.engine.scoring.hand_score import OutcomeKind
from gin_widget.live.commands.board import RuleChanges
from gin_widget.live.protocol import Command
from gin_widget.records.rescoring import Scope


class PadCommand(Command):
    """A command that live/pad/controller.py obeys."""


class EnterResult(PadCommand, action="result"):
    """Enter a hand by its points. With no winner it is void."""

    winner: Literal[0, 1] | None
    points: int
    kind: OutcomeKind | None
    hand: int | None = None
    before: int | None = None


class EnterCounts(PadCommand, action="counts"):
    """Enter a hand by its deadwood, the knocker's first."""

    knocker: Literal[0, 1]
    counts: tuple[int, int]
    big_gin: bool = False
    doubled: bool = False
    hand: int | None = None
    before: int | None = None


class SwapLine(PadCommand, action="swap"):
    """Give a hand to the other player."""

    hand: int


class DeleteLine(PadCommand, action="delete"):
    """Delete a hand."""

    hand: int


class UndoEntry(PadCommand, action="undo"):
    """Take back the last change."""


class RedoEntry(PadCommand, action="redo"):
    """Make the change that was last taken back."""


class SetUpSheet(PadCommand, action="set up", timeless=True):
    """Change the rules, the names, the head start or the first dealer.

    Once the sheet has a hand, a change of rules needs its `scope`.
    """

    rules: RuleChanges
    names: tuple[str, str]
    score: tuple[int, int]
    dealer: Literal[0, 1]
    scope: Scope | None = None


class NewSheet(PadCommand, action="new sheet"):
    """Start a new sheet, and keep this one."""


class OpenEarlierSheet(PadCommand, action="open"):
    """Turn to an earlier sheet."""

    name: str
