"""The reason of a rated player for a move that is not Expert's: it owns up."""

from gin_widget.engine.play.moves import Move
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.reasons import Reason, move_marks
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate, Plan


def reason_for_slip(played: Candidate, best: Candidate, rating: int) -> Reason:
    view, move, gap = played.view, played.move, best.value - played.value
    better = {
        "discard": f"throwing {best.move.card}",
        "knock": f"throwing {best.move.card} to knock",  # this and the next only in an exact tie
        "big gin": "Big Gin",
        "take": f"taking {view.upcard}",
        "draw": "drawing",
        "pass": "passing",
    }[best.move.kind]
    is_knock = move.kind == "knock" and not best.plan.knocks
    if is_knock:
        better = "playing on" if best.plan is Plan.DISCARD else named(best, played)
    if gap < NEAR_TIE:
        cost = f"{better} is about as good"
        cause = "I like to knock early" if is_knock else "I leave such close calls to chance"
    else:
        cost = f"{better} is better, by about {gap:.1f} points"
        fault = "I knock too eagerly" if is_knock else "I misjudge a move now and then"
        cause = f"to play at {rating}, {fault}"
    facts = [Fact(Kind.ESTIMATE, cost), Fact(Kind.HABIT, cause)]
    return Reason(view, _deed(played), facts, move_marks(view, move, best.move), against=best.move)


def _deed(played: Candidate) -> str:
    move: Move = played.move
    if move.kind == "knock" and not played.deadwood:
        return f"I go gin, throwing {move.card}."
    return {
        "big gin": "I declare Big Gin.",
        "knock": f"I knock with {played.deadwood} deadwood, throwing {move.card}.",
        "discard": f"I throw {move.card}.",
        "take": f"I take {played.view.upcard}.",
        "draw": "I draw.",
        "pass": f"I pass {played.view.upcard}.",
    }[move.kind]
