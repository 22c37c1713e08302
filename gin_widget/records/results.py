"""A round's result: as its moves give it, or as somebody states it."""

from collections.abc import Set
from typing import NamedTuple, get_args

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import OutcomeKind, boxes_for
from gin_widget.engine.scoring.possible_results import VOID, possible_results, results_under
from gin_widget.engine.scoring.scoreboard import Line, line_of
from gin_widget.records.notation import result_text
from gin_widget.records.partial_position import PartialPosition

_BY_THE_RULES = "That result is impossible under these rules"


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
    if given := worked_out(board):
        if line in (given, given._replace(kind=None)):
            return None
        return f"The moves give another result: {result_text(given, board.names())}."
    if public.shown is None or public.knocker is None:
        return _why_not_among(possible_results(public, None), line, public.rules, _BY_THE_RULES)
    defender = board.views[1 - public.knocker]
    possible = possible_results(public, defender.hand if defender else None)
    against = f" against {defender.hand.deadwood}" if defender else ""
    showed = f"{board.names()[public.knocker]} showed {public.shown.deadwood} deadwood{against}"
    return _why_not_among(possible, line, public.rules, f"{showed}, so that result is impossible")


def why_not_under(rules: Rules, line: Line) -> str | None:
    """Why no hand can have this result under these rules; None if one can."""
    return _why_not_among(results_under(rules), line, rules, _BY_THE_RULES)


def _why_not_among(possible: Set[Line], line: Line, rules: Rules, cause: str) -> str | None:
    kinds = [line.kind] if line.kind else get_args(OutcomeKind)
    if fitting := [kind for kind in kinds if line._replace(kind=kind) in possible]:
        if not line.kind and any(boxes_for(rules, kind) for kind in fitting):
            return "Say how the hand ended, since gin or an undercut brings extra boxes."
        return None
    alike = [one.points for one in possible if one.winner == line.winner and one.kind in kinds]
    span = (
        f": such a hand scores from {min(alike)} to {max(alike)} points" if len(alike) > 1 else ""
    )
    return f"{cause}{span}."
