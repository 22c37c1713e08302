"""The scale of ratings: from a player's mistakes to a number, and from a number to a player.

Its figures are in rating_scale.json, which `make rating` fits to Expert's weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

STANDARD = 1500
WEAKEST_BOT = 1000
LOWEST = 800  # the scale was fitted on no weaker play
FILE = "rating_scale.json"
USUAL_SHORTFALL = 100  # added to a shortfall, since even perfect play does not fix a rating

_Z = 1.96
# Where early knocks are nearly all of a shortfall, results show it to be about three times as
# large. The lower end allows for that. The rating does not, or another fault could raise it.
_DOUBT_OF_KNOCKS = 2.5
_TRUST_IN_THE_USUAL = 4  # in matches, against how much the player's own matches vary


class Evidence(NamedTuple):
    """One match, and how much it counts."""

    weight: float
    moves: int
    tally: Sequence[float]


class Estimate(NamedTuple):
    value: int
    low: int
    high: int


def rates(tallies: Array, counts: Array | None = None) -> tuple[Array, Array]:
    """Return the rate of each kind of loss, and by how much each match pulls each rate its way."""
    losses, risks = np.hsplit(tallies if counts is None else counts[:, None] * tallies, 2)
    found = losses.sum(axis=0) / risks.sum(axis=0)
    return found, (losses - found * risks) / risks.sum(axis=0)


class Scale(NamedTuple):
    """The fitted figures of the rating scale. A shortfall is how far a rating is below Expert's."""

    expert: str  # the version of the weights that it was fitted to
    tally: int  # and of the tallies
    levels: dict[str, int]
    weights: dict[str, float]  # the shortfall for each kind of loss, at a rate of 1
    chance: float  # the variance from luck is chance * shortfall / moves
    style: float  # the variance between styles of play is style * (shortfall + USUAL_SHORTFALL)
    blurs: list[tuple[int, float]]  # ratings, and the blur at which a rated player has each

    @property
    def top(self) -> int:
        return self.levels["expert"]

    def blur_for(self, rating: int) -> float:
        ratings, blurs = np.array(self.blurs).T
        return float(np.interp(rating, ratings, blurs))

    def estimate(self, matches: Sequence[Evidence]) -> Estimate:
        counts, moves, tallies = (np.array(one, float) for one in zip(*matches, strict=True))
        found, pulls = rates(tallies, counts)
        weights = np.array([*self.weights.values()])
        shortfall = float(found @ weights)

        # The variance from luck, for each point of shortfall: as is usual, and as seen here.
        shares = counts * moves / (counts @ moves)
        usual = self.chance * float((shares**2 / moves).sum())
        freedom = 1 / float(shares @ shares) - 1
        seen = float(((pulls @ weights) ** 2).sum()) * (freedom + 1) / max(shortfall, 1)
        luck = (_TRUST_IN_THE_USUAL * usual + seen) / (_TRUST_IN_THE_USUAL + freedom)

        # As in Wilson's interval, each end has the variance that would hold at that end.
        slope, base = _Z**2 * (luck + self.style), _Z**2 * self.style * USUAL_SHORTFALL
        middle, margin = shortfall + slope / 2, sqrt(slope * (shortfall + slope / 4) + base)
        knocks = float(found[[*self.weights].index("early knock")]) * self.weights["early knock"]
        doubt = _DOUBT_OF_KNOCKS * knocks**2 / max(shortfall, 1)
        ends = shortfall, middle + hypot(margin, doubt), max(middle - margin, 0)
        return Estimate(*(max(round(self.top - one), LOWEST) for one in ends))


@cache
def shipped_scale() -> Scale:
    return Scale(**json.loads(files(__package__).joinpath(FILE).read_bytes()))
