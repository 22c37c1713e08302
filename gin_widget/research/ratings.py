"""Elo ratings by the Bradley-Terry model, with intervals by a Bayesian bootstrap of the deals."""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.research.arena_matches import Results
from gin_widget.research.intervals import every_deal_is_split

Array = NDArray[np.float64]

_MIDDLE, _SCALE = 1500, 400 / log(10)
_PRIOR = 0.5  # wins that each is given over each other, so that a clean sweep has a rating
_SAMPLES = 1000
_STEPS = 60


class Rating(NamedTuple):
    """One bot's Elo rating, with its 95% interval."""

    name: str
    rating: float
    low: float
    high: float


def _fitted(wins: Array) -> tuple[Array, Array]:
    """Fit each table of wins by row over column. Return the strengths, and how sure each is."""
    games, size = wins + wins.transpose(0, 2, 1), wins.shape[1]
    strengths = np.zeros(wins.shape[:2])
    for _ in range(_STEPS):  # Newton's method, with short steps
        chances = 1 / (1 + np.exp(strengths[:, None, :] - strengths[:, :, None]))
        spread = games * chances * (1 - chances)
        curvature = spread.sum(axis=2)[:, :, None] * np.eye(size) - spread + 1 / size
        step = np.linalg.solve(curvature, (wins - games * chances).sum(axis=2)[:, :, None])[..., 0]
        strengths += step / np.maximum(abs(step).max(axis=1, keepdims=True), 1)
        if abs(step).max() < 1e-6:
            break
    return strengths, spread.sum(axis=2)


def ratings(results: Results) -> list[Rating]:
    """Return the ratings, best first.

    They are centred on the bots whose strength is surest, so that one that loses every match does
    not blur the rest.
    """
    names = sorted({name for pairing in results for name in pairing})
    rng, size = np.random.default_rng(0), len(names)
    seeds = dict.fromkeys(match.seed for played in results.values() for match in played)
    deals = {seed: at for at, seed in enumerate(seeds)}
    by_deal = np.zeros((len(deals), size, size))
    is_split = np.zeros((size, size), bool)
    for pairing, played in results.items():
        first, second = map(names.index, pairing)
        is_split[first, second] = is_split[second, first] = every_deal_is_split(played)
        for match in played:
            by_deal[deals[match.seed], first, second] += match.won
            by_deal[deals[match.seed], second, first] += 1 - match.won
    others, totals = 1 - np.eye(size), by_deal.sum(axis=0)
    (best,), (sureness,) = _fitted((totals + _PRIOR * others)[None])
    # The matches of one deal share their luck, so they are weighted together.
    wins = np.array(
        [np.tensordot(rng.exponential(size=len(deals)), by_deal, 1) for _ in range(_SAMPLES)]
    )
    # No weighting moves a pairing that split every deal, so there each deal counts as one match.
    wins = np.where(is_split, 2 * rng.gamma(totals / 2, size=wins.shape), wins)
    samples, _ = _fitted(wins + rng.gamma(_PRIOR, size=wins.shape).clip(1e-4) * others)
    best, samples = (
        _MIDDLE + _SCALE * (one - np.average(one, axis=-1, weights=sureness, keepdims=True))
        for one in (best, samples)
    )
    lows, highs = np.percentile(samples, [2.5, 97.5], axis=0).tolist()
    found = map(Rating, names, best.tolist(), lows, highs)
    return sorted(found, key=lambda one: -one.rating)
