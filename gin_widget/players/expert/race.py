"""The race to the target, between equal players whose hands score as usual."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

FURTHEST = 250  # a player who needs more points is taken to need this many
_MOST_HANDS = 45


@cache
def usual_wins() -> NDArray[np.float64]:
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
        total = np.convolve(total, usual_wins())[: FURTHEST + 1]
    wins_needed = -np.diff([np.ones(FURTHEST + 1), *short, np.zeros(FURTHEST + 1)], axis=0)
    race = np.zeros((_MOST_HANDS + 1, _MOST_HANDS + 1))
    race[0] = 1
    for mine in range(1, len(race)):
        for theirs in range(1, len(race)):
            race[mine, theirs] = (race[mine - 1, theirs] + race[mine, theirs - 1]) / 2
    chances: NDArray[np.float64] = wins_needed.T @ race @ wins_needed
    return chances
