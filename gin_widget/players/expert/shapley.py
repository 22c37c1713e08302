"""Shares out the gap between two candidates among the groups of features, as Shapley values."""

from enum import StrEnum
from math import comb

import numpy as np

from gin_widget.players.expert.evaluation import outcome_chances
from gin_widget.players.expert.move_values import MoveValues
from gin_widget.simulator.kernel import move_features as features
from gin_widget.simulator.kernel import move_list as c


class Factor(StrEnum):
    """The keys of a step's `shares`. Each equals its text, which never changes."""

    TURN = "the turn"
    CARD_GIVEN = "the card given"
    LAYOFFS = "layoffs"
    DEADWOOD = "deadwood"
    DRAWS = "draws"

    __repr__ = str.__repr__


_SPANS = {
    Factor.TURN: slice(features.KIND, features.THROW),
    Factor.CARD_GIVEN: slice(features.THROW, features.LAYOFFS),
    Factor.LAYOFFS: slice(features.LAYOFFS, features.HOLDING),
    Factor.DEADWOOD: slice(features.HOLDING, features.ONE_DRAW),
    Factor.DRAWS: slice(features.ONE_DRAW, features.MOVE_FEATURES),
}
_NO_GAP = 0.01  # points


def shares_of_gap(valued: MoveValues, better: int, worse: int) -> dict[Factor, float]:
    """Return each factor's share of the gap, by judging every mix of the two moves' features."""
    shown = valued.evaluation.features
    kinds = valued.evaluation.moves[[better, worse], c.KIND]
    if kinds.max() > c.DISCARD and not (kinds == c.KNOCK).all():
        return {}
    size = len(_SPANS)
    mixtures = np.tile(shown[worse], (2**size, 1))
    members = np.arange(2**size)[:, None] >> np.arange(size) & 1 == 1
    for group, span in enumerate(_SPANS.values()):
        mixtures[members[:, group], span] = shown[better, span]
    chances = outcome_chances(valued.brain.judge(mixtures), kinds[:1])
    values, shares = chances @ valued.stakes.values, {}
    if abs(judged := values[-1] - values[0]) > _NO_GAP:  # so that they add up to the narrowed gap
        values *= (valued.values[better] - valued.values[worse]) / judged
    for group, factor in enumerate(_SPANS):
        without = np.flatnonzero(~members[:, group])
        weights = [
            1 / (size * comb(size - 1, int(others))) for others in members[without].sum(axis=1)
        ]
        shares[factor] = float(weights @ (values[without + 2**group] - values[without]))
    return shares
