"""Finds the candidate for any legal move, even one that Expert would not have listed."""

from dataclasses import replace
from statistics import fmean

from gin_widget.engine.cards.hand import Layout
from gin_widget.engine.play.legality import shown_layout
from gin_widget.engine.play.moves import Move
from gin_widget.engine.scoring.hand_score import showdown
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.defence import layoff_candidate
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.match_equity import exact_worth

_SAMPLED_HANDS = 60


def candidate_for(
    judgement: Judgement | None, candidates: list[Candidate], move: Move
) -> Candidate:
    view = candidates[0].view
    if judgement is None:
        return layoff_candidate(view, move)
    if move.kind != "knock":
        return _among(judgement, candidates, move)
    # Runs that touch may be shown as one or as two, and it comes to the same.
    shown = shown_layout(view.hand, move)
    for one in sorted((*candidates, *judgement.candidates()), key=lambda one: one.move != move):
        if (one.move.kind, one.move.card, one.kept.unmatched) == (
            "knock",
            move.card,
            shown.unmatched,
        ):
            return one
    return _poor_knock(judgement, _among(judgement, candidates, Move("knock", move.cards)), move)


def _among(judgement: Judgement, candidates: list[Candidate], move: Move) -> Candidate:
    """Return a move's candidate, even if uncompiled rollouts have dropped it from the list."""
    return next((one for one in candidates if one.move == move), None) or next(
        one for one in judgement.candidates() if one.move == move
    )


def _poor_knock(judgement: Judgement, usual: Candidate, move: Move) -> Candidate:
    """Value a knock whose layout Expert never lists, against the best layout on sampled hands."""
    view, hands = judgement.view, judgement.sampled_hands(_SAMPLED_HANDS, seed=0)

    def points_and_value(layout: Layout) -> tuple[float, float]:
        outcomes = [showdown(layout, hand, view.rules, doubled=view.doubled) for hand in hands]
        return (
            fmean(-one.points if one.winner else one.points for one in outcomes),
            fmean(exact_worth(view, one, not one.winner) for one in outcomes),
        )

    shown = shown_layout(view.hand, move)
    (points, value), (best_points, best_value) = map(points_and_value, (shown, usual.kept))
    return replace(
        usual,
        move=move,
        points=usual.points + points - best_points,
        value=usual.value + value - best_value,
        deadwood=shown.deadwood,
        plan=Plan.KNOCK,
        kept=shown,
    )
