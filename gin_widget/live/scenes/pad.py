"""What a score pad shows. Its pairs are by seat."""

from typing_extensions import TypedDict

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.live.scenes.seat import Seat
from gin_widget.live.scenes.sheet import Sheet
from gin_widget.records.rescoring import Scope


class PadMatch(TypedDict):
    sheet: Sheet
    rules: Rules
    brief: str
    doubtful: list[int]  # the hands whose points cannot be under these rules, counted from 1


class ScopeChoice(TypedDict):
    """One answer to what a change of rules is for."""

    scope: Scope
    label: str
    effect: str


class PadScene(TypedDict):
    sheetName: str
    names: tuple[str, str]
    rules: Rules  # of the next hand
    brief: str
    nextRules: Rules  # of the next match
    nextBrief: str
    scopes: list[ScopeChoice]  # none while the sheet is blank
    headStart: Pair
    firstDealer: Seat
    dealer: Seat | None  # of the next hand
    matches: list[PadMatch]
    earlier: list[tuple[str, str]]  # a sheet's name, and its details
    canUndo: bool
    canRedo: bool
    notice: str | None
