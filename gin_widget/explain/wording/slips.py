"""The reason that a rated player gives for a move that is not Expert's, which admits the slip."""

from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.wording.moves import deed, named
from gin_widget.explain.wording.reasons import Reason, move_marks
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate


def reason_for_slip(played: Candidate, best: Candidate, rating: int) -> Reason:
    view, move, gap = played.view, played.move, best.value - played.value
    better, is_knock = named(best, played), move.kind == "knock" and not best.plan.knocks
    if gap < NEAR_TIE:
        cost = f"{better} is about as good"
        cause = "I like to knock early" if is_knock else "I leave such close calls to chance"
    else:
        cost = f"{better} is better, by about {gap:.1f} points"
        fault = "I knock too eagerly" if is_knock else "I misjudge a move now and then"
        cause = f"to play at {rating}, {fault}"
    facts = [Fact(Kind.ESTIMATE, cost), Fact(Kind.HABIT, cause)]
    marks = move_marks(view, move, best.move)
    return Reason(view, f"{deed(played)}.", facts, marks, against=best.move)
