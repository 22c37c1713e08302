"""What each outcome is worth: in hand points, and in points adjusted for the match score.

The adjusted value is the change in the chance of reaching the target first, scaled so that an
ordinary hand is worth as much as it is in points. Far from the target the two are nearly equal.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.hand_score import points_for
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Floats, Ints

FURTHEST = 250  # a player who needs more points is taken to need this many
_MOST_HANDS = 45


class Stakes(NamedTuple):
    points: Floats
    values: Floats


@cache
def _usual_wins() -> NDArray[np.float64]:
    """The chance of each score for the winner of a hand, roughly as between strong players."""
    points = np.arange(FURTHEST + 1)
    knocks = np.where(points > 0, np.exp(-points / 16), 0)
    with_bonus = np.where(points >= 25, np.exp(-points / 11), 0)
    chances: NDArray[np.float64] = (
        0.45 * knocks / knocks.sum() + 0.55 * with_bonus / with_bonus.sum()
    )
    return chances


@cache
def match_chances() -> NDArray[np.float64]:
    """The chance of getting there first, by the points that I need and that they need."""
    total, short = np.eye(FURTHEST + 1)[0], []
    for _ in range(_MOST_HANDS):
        short.append(np.concatenate([[0], total.cumsum()[:-1]]))
        total = np.convolve(total, _usual_wins())[: FURTHEST + 1]
    wins_needed = -np.diff([np.ones(FURTHEST + 1), *short, np.zeros(FURTHEST + 1)], axis=0)
    race = np.zeros((_MOST_HANDS + 1, _MOST_HANDS + 1))
    race[0] = 1
    for mine in range(1, len(race)):
        for theirs in range(1, len(race)):
            race[mine, theirs] = (race[mine - 1, theirs] + race[mine, theirs - 1]) / 2
    chances: NDArray[np.float64] = wins_needed.T @ race @ wins_needed
    return chances


def adjusted(points: Ints, my_need: int, their_need: int) -> NDArray[np.float64]:
    """Points won, or lost if negative, adjusted for the score."""
    mine = min(my_need, FURTHEST)
    theirs = min(their_need, FURTHEST)
    chances = match_chances()
    usual = _usual_wins()
    steps = np.arange(FURTHEST + 1)
    winning = chances[np.maximum(mine - steps, 0), theirs] - chances[mine, theirs]
    losing = chances[mine, np.maximum(theirs - steps, 0)] - chances[mine, theirs]
    scale = 2 * (usual @ steps) / (usual @ (winning - losing))
    size = np.minimum(abs(points), FURTHEST)
    values: NDArray[np.float64] = scale * np.where(points > 0, winning[size], losing[size])
    return values


def exact_worth(view: View, points: int) -> float:
    """Hand points for this seat, adjusted for the match score."""
    mine, theirs = (view.rules.target - view.score[seat] for seat in (view.seat, 1 - view.seat))
    return float(adjusted(np.array(points), mine, theirs))


@lru_cache(maxsize=64)
def payoffs(rules: Rules) -> Ints:
    """What the engine pays the winner, by the simulator's ending and margin."""
    margins = range(outcomes.WIDEST_MARGIN + 1)
    return np.array([[points_for(rules, kind, margin) for margin in margins] for kind in t.KINDS])


@cache
def _nearby_margins() -> NDArray[np.float64]:
    """For each outcome, the weight of each margin that it stands for."""
    margins = np.arange(outcomes.WIDEST_MARGIN + 1)
    lost = (outcomes.SIGN < 0).astype(int)
    shares = outcomes.SHARES[outcomes.ENDING, lost, :, np.arange(outcomes.COUNT)]
    weights = shares * np.exp(-margins / 15)
    weights[outcomes.ENDING == t.UNDERCUT, 11:] = weights[outcomes.ENDING == t.KNOCKED, 0] = 0
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float64)


@lru_cache(maxsize=16384)
def stakes(rules: Rules, my_need: int, their_need: int) -> Stakes:
    nearby = _nearby_margins()
    exact = outcomes.SIGN[:, None] * payoffs(rules)[outcomes.ENDING]
    points = exact[np.arange(outcomes.COUNT), outcomes.MARGIN]
    # Averaged over nearby margins, since the value jumps at the target.
    curve = adjusted(exact, my_need, their_need)
    return Stakes(points.astype(np.float32), (nearby * curve).sum(axis=1).astype(np.float32))
