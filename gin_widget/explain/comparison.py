"""The last step: the candidates in order, and the verdict."""

from gin_widget.explain.attribution import main_difference
from gin_widget.explain.sentences import capitalised, doing, signed
from gin_widget.explain.steps import Bar, Bars, Step
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate
from gin_widget.players.expert.judgement import Judgement

_MOST_BARS = 7


def is_near_tie(best: Candidate, other: Candidate) -> bool:
    return best.value - other.value < max(NEAR_TIE, other.gap_margin or 0)


def _named(candidate: Candidate, rival: Candidate | None = None) -> str:
    name = doing(candidate.move, is_gin=candidate.deadwood == 0)
    if rival and candidate.move.kind == "discard" and rival.move.kind != "discard":
        return f"playing on ({name})"
    return name


def comparison(judgement: Judgement | None, better: Candidate, worse: Candidate) -> str:
    """One sentence on two moves."""
    first = capitalised(_named(better, worse))
    second = _named(worse, better)
    gap = better.value - worse.value
    if judgement is None and better.points == worse.points:
        return f"{first} and {second} come to the same: {better.deadwood} deadwood."
    if judgement and is_near_tie(better, worse):
        both = f"{_named(better, worse)} and {second}"
        return f"It is a near tie between {both}, {gap:.1f} points apart."
    why = main_difference(judgement, better, worse)
    return f"{first} beats {second} by {gap:.1f} points, mainly because {why}."


def verdict(judgement: Judgement | None, candidates: list[Candidate]) -> list[str]:
    """A sentence on the runner-up, and after a near tie another on the first clearly worse move."""
    best, *others = candidates
    if not others:
        return [f"{capitalised(_named(best))} is the only move."]
    if judgement is None:  # among layoffs, the order does not matter
        others = [one for one in others if one.points < best.points] or others
    sentences = [comparison(judgement, best, others[0])]
    clearly_worse = next((one for one in others if not is_near_tie(best, one)), others[0])
    if judgement and clearly_worse is not others[0]:
        sentences.append(comparison(judgement, best, clearly_worse))
    return sentences


def the_choice(judgement: Judgement | None, candidates: list[Candidate]) -> Step:
    best, *others = candidates
    bars = [
        Bar(
            f"{one.move}, {one.then}" if one.then else str(one.move),
            one.value,
            signed(one.value) + (f" ± {one.interval[1] - one.value:.1f}" if one.interval else ""),
            one is best,
        )
        for one in candidates[:_MOST_BARS]
    ]
    data = {
        "candidates": candidates,
        "gap": best.value - others[0].value if others else None,
        "near_tie": bool(others) and is_near_tie(best, others[0]),
        "shares": judgement.shares_of_gap(best, others[0]) if judgement and others else {},
    }
    return Step("The choice", " ".join(verdict(judgement, candidates)), data, Bars(bars))
