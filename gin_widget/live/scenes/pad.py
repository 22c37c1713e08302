"""What a score pad shows. Its pairs are by seat."""

from typing_extensions import TypedDict

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.live.scenes.seat import Seat
from gin_widget.live.scenes.sheet import Sheet


class PadScene(TypedDict):
    names: tuple[str, str]
    rules: Rules
    brief: str
    knockLimit: int
    headStart: Pair
    firstDealer: Seat
    dealer: Seat | None  # of the next hand
    matches: list[Sheet]
    earlier: list[tuple[str, str]]  # a sheet's name, and its details
    canUndo: bool
    canRedo: bool
    notice: str | None
