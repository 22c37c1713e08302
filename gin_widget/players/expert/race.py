"""The race to the target, between equal players whose hands score as usual."""

from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]

FURTHEST = 250  # a player who needs more points is taken to need this many
_MOST_HANDS = 45
_USUAL_EXCESS = 15  # points past the target


@cache
def usual_wins() -> Table:
    """The chance of each score for the winner of a hand, roughly as between strong players."""
    points = np.arange(FURTHEST + 1)
    knocks = np.where(points > 0, np.exp(-points / 16), 0)
    with_bonus = np.where(points >= 25, np.exp(-points / 11), 0)
    chances: Table = 0.45 * knocks / knocks.sum() + 0.55 * with_bonus / with_bonus.sum()
    return chances


@cache
def _still_short() -> Table:
    """By the hands won and the points needed, the chance that those hands are not enough."""
    total, short = np.eye(FURTHEST + 1)[0], []
    for _ in range(_MOST_HANDS):
        short.append(np.concatenate([[0], total.cumsum()[:-1]]))
        total = np.convolve(total, usual_wins())[: FURTHEST + 1]
    return np.array([*short, np.zeros(FURTHEST + 1)])


def _wins_needed() -> Table:
    """By the hands and the points needed, the chance that it takes just so many."""
    return -np.diff(_still_short(), axis=0, prepend=1)


@cache
def match_chances() -> Table:
    """The chance of getting there first, by the points that I need and that they need."""
    race = np.zeros((_MOST_HANDS + 1, _MOST_HANDS + 1))
    race[0] = 1
    for mine in range(1, len(race)):
        for theirs in range(1, len(race)):
            race[mine, theirs] = (race[mine - 1, theirs] + race[mine, theirs - 1]) / 2
    return _wins_needed().T @ race @ _wins_needed()


@lru_cache(maxsize=128)
def upset_chances(line_bonus: int, game_bonus: int, hands_ahead: int) -> Table:
    """The chance that I get there first and yet lose on line bonuses, by the same two needs."""
    short, needs = _still_short(), np.arange(FURTHEST + 1)
    theirs = np.arange(len(short))[:, None]
    by_my_wins = np.zeros_like(short)
    for mine in range(1, len(short)):
        orders = np.array(
            [[comb(mine - 1 + won, won) / 2 ** (mine + won)] for won in range(len(short))]
        )
        # They win if they end less than this short of the target.
        reach = (
            line_bonus * (theirs.astype(float) - mine - hands_ahead) - game_bonus - _USUAL_EXCESS
        )
        too_short = short[theirs, (needs + 1 - reach.clip(1)).clip(0).astype(int)]
        by_my_wins[mine] = (orders * (short - too_short)).sum(axis=0)
    return _wins_needed().T @ by_my_wins
