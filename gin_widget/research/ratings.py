"""Elo ratings by the Bradley-Terry model, with intervals by a Bayesian bootstrap of the deals."""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.research.league_file import Results

Array = NDArray[np.float64]

_MIDDLE, _SCALE = 1500, 400 / log(10)
_PRIOR = 0.5  # wins that each is given over each other, so that a clean sweep has a rating
_SAMPLES = 1000
_STEPS = 60


class Rating(NamedTuple):
    name: str
    rating: float
    low: float
    high: float


def _fitted(wins: Array) -> tuple[Array, Array]:
    """For each table of wins by row over column: the strengths, and how surely each is known."""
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
    """Best first. They are centred on the players whose strength is surest, so that one who loses
    every match does not blur the rest."""
    names = sorted({name for pairing in results for name in pairing})
    rng, size = np.random.default_rng(0), len(names)
    deals = max(len(played) + 1 for played in results.values()) // 2
    by_deal = np.zeros((deals, size, size))
    for pairing, played in results.items():
        first, second = map(names.index, pairing)
        for match in played:
            by_deal[match.match // 2, first, second] += match.won
            by_deal[match.match // 2, second, first] += 1 - match.won
    others = 1 - np.eye(size)
    (best,), (sureness,) = _fitted((by_deal.sum(axis=0) + _PRIOR * others)[None])
    # The matches of one deal share their luck, so they are weighted together.
    wins = np.array(
        [np.tensordot(rng.exponential(size=deals), by_deal, 1) for _ in range(_SAMPLES)]
    )
    samples, _ = _fitted(wins + rng.gamma(_PRIOR, size=wins.shape).clip(1e-4) * others)
    best, samples = (
        _MIDDLE + _SCALE * (one - np.average(one, axis=-1, weights=sureness, keepdims=True))
        for one in (best, samples)
    )
    lows, highs = np.percentile(samples, [2.5, 97.5], axis=0).tolist()
    found = map(Rating, names, best.tolist(), lows, highs)
    return sorted(found, key=lambda one: -one.rating)
