"""Judges one move on what its player knew."""

from functools import lru_cache
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from gin_widget.engine.hand import Layout
from gin_widget.engine.hand_score import showdown
from gin_widget.engine.legality import shown_layout
from gin_widget.engine.moves import Move
from gin_widget.engine.view import View
from gin_widget.explain.analysis import Analysis, analyse
from gin_widget.explain.comparison import comparison, verdict
from gin_widget.explain.sentences import capitalised, doing
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.defence import layoff_candidate
from gin_widget.players.expert.match_equity import exact_worth

# In points. The judge's own error is about half a point on a gap, and now and then three times it.
MISTAKE, BLUNDER = 2.0, 6.0
_SAMPLED_HANDS = 60

Grade: TypeAlias = Literal["best", "close", "mistake", "blunder"]
Topic: TypeAlias = Literal["draw", "discard", "knock", "layoff"]
TOPICS: tuple[Topic, ...] = ("draw", "discard", "knock", "layoff")


class Verdict(NamedTuple):
    topic: Topic
    played: Candidate
    best: Candidate
    reason: str

    @property
    def loss(self) -> float:
        return max(self.best.value - self.played.value, 0.0)

    @property
    def grade(self) -> Grade:
        if self.loss == 0:
            return "best"
        # A layoff is counted exactly, so there any loss is real.
        if self.loss < MISTAKE and self.topic != "layoff":
            return "close"
        return "mistake" if self.loss < BLUNDER else "blunder"

    @property
    def is_mistake(self) -> bool:
        return self.grade in ("mistake", "blunder")


@lru_cache(maxsize=2048)
def judge_move(view: View, move: Move) -> Verdict | None:
    """None for a forced move. The move must be legal."""
    if len(view.legal_moves) == 1:
        return None
    analysis = analyse(view)
    best = analysis.candidates[0]
    played = _listed(analysis, move)
    if played is None:
        played, reason = _unlisted_knock(analysis, move)
    elif played.value < best.value:
        reason = comparison(analysis.judgement, best, played)
    else:
        reason = verdict(analysis.judgement, analysis.candidates)[0]
    return Verdict(_topic(view, move, best.move), played, best, reason)


def _topic(view: View, *moves: Move) -> Topic:
    if view.phase != "discard":
        return "layoff" if view.phase == "layoff" else "draw"
    return "discard" if all(move.kind == "discard" for move in moves) else "knock"


def _listed(analysis: Analysis, move: Move) -> Candidate | None:
    view = analysis.view
    if view.phase == "layoff":
        return layoff_candidate(view, move)
    if move.kind != "knock":
        return next(one for one in analysis.candidates if one.move == move)
    # Runs that touch may be shown as one or as two, and it comes to the same.
    knocks = (
        one
        for one in analysis.candidates
        if one.move.kind == "knock" and one.move.card is move.card
    )
    left = shown_layout(view.hand, move).unmatched
    return next(
        (one for one in knocks if shown_layout(view.hand, one.move).unmatched == left), None
    )


def _unlisted_knock(analysis: Analysis, move: Move) -> tuple[Candidate, str]:
    """A layout that the judge would not consider is set beside the best one on sampled hands."""
    view, judgement = analysis.view, analysis.judgement
    assert judgement is not None
    usual = next(one for one in analysis.candidates if one.move == Move("knock", move.cards))
    hands = judgement.sampled_hands(_SAMPLED_HANDS)

    def scores(layout: Layout) -> list[int]:
        outcomes = (showdown(layout, hand, view.rules) for hand in hands)
        return [-one.points if one.winner else one.points for one in outcomes]

    shown = shown_layout(view.hand, move)
    pairs = list(zip(scores(shown), scores(shown_layout(view.hand, usual.move)), strict=True))
    points = usual.points + fmean(mine - other for mine, other in pairs)
    value = usual.value + fmean(exact_worth(view, a) - exact_worth(view, b) for a, b in pairs)
    reason = (
        f"{capitalised(doing(move))} leaves {shown.deadwood} deadwood, "
        f"where the same cards can be laid out with {usual.deadwood}."
    )
    return Candidate(move, points, value, shown.deadwood, Plan.KNOCK, shown), reason
