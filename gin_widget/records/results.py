"""A round's result: as its moves give it, or as somebody tells it."""

from collections.abc import Set
from typing import NamedTuple

from gin_widget.engine.scoring.hand_score import boxes_for
from gin_widget.engine.scoring.possible_results import VOID, possible_results
from gin_widget.engine.scoring.scoreboard import Line, line_of
from gin_widget.records.notation import result_text
from gin_widget.records.partial_position import SEATS, PartialPosition


class Told(NamedTuple):
    """A result that the moves do not give. It counts for as long as they allow it."""

    line: Line
    trusted_after: int | None = None  # moves; here it counts even if they do not allow it


def worked_out(board: PartialPosition) -> Line | None:
    view = board.any_view
    if view.outcome:
        return line_of(view.outcome)
    return VOID if view.public.void_reason else None


def why_not(board: PartialPosition, line: Line) -> str | None:
    """Why a round that has come this far cannot have had this result; None if it can."""
    public = board.public
    possible: Set[Line]
    if given := worked_out(board):
        possible, cause = (
            {given},
            f"The moves give another result: {result_text(given)}",
        )
    elif public.shown is None or public.knocker is None:
        possible, cause = (
            possible_results(public, None),
            "That result cannot be under these rules",
        )
    else:
        defender = board.views[1 - public.knocker]
        possible = possible_results(public, defender.hand if defender else None)
        against = f" against {defender.hand.deadwood}" if defender else ""
        showed = f"{SEATS[public.knocker]} showed {public.shown.deadwood} deadwood{against}"
        cause = f"{showed}, so that result cannot be"
    if fitting := [one for one in possible if line in (one, one._replace(kind=None))]:
        hides_boxes = not line.kind and any(boxes_for(public.rules, one.kind) for one in fitting)
        return (
            "Say how the hand ended, since gin or an undercut brings extra boxes."
            if hides_boxes and not given
            else None
        )
    alike = [
        one.points
        for one in possible
        if one.winner == line.winner and line.kind in (None, one.kind)
    ]
    span = f": it would score from {min(alike)} to {max(alike)} points" if len(alike) > 1 else ""
    return f"{cause}{span}."
