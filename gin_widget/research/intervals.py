"""95% intervals for a run of matches, in which those on the same deals share their luck."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf

import numpy as np

from gin_widget.research.arena_matches import Played

_Z = 1.96


def _by_deal(played: Sequence[Played]) -> list[list[Played]]:
    return [list(matches) for _, matches in groupby(played, lambda match: match.seed)]


def _cancels(deals: list[list[Played]], lead: Callable[[Played], float]) -> bool:
    """Return whether each mirrored pair of matches came out level, as a bot's do against itself.

    Such pairs do not vary, but that proves no certainty: each is worth a single match.
    """
    pairs = [matches for matches in deals if len(matches) == 2]
    return bool(pairs) and not any(sum(map(lead, pair)) for pair in pairs)


def every_deal_is_split(played: Sequence[Played]) -> bool:
    """Return whether the deals were mirrored, and each bot won once on each of them."""
    return _cancels(_by_deal(played), lambda match: match.won - 0.5)


def _ratio_variance(tops: list[float], bottoms: list[float]) -> float:
    """Return the variance of sum(tops) / sum(bottoms), for independent entries."""
    top, bottom = np.array(tops), np.array(bottoms)
    residuals = top - top.sum() / bottom.sum() * bottom
    return float((residuals**2).sum() / bottom.sum() ** 2 * len(top) / max(len(top) - 1, 1))


def win_interval(played: Sequence[Played]) -> tuple[float, float]:
    """Return Wilson's interval, for as many independent matches as would vary this much."""
    deals = _by_deal(played)
    wins = [sum(match.won for match in matches) for matches in deals]
    rate, size = sum(wins) / len(played), float(len(deals))
    variance = _ratio_variance(wins, [len(matches) for matches in deals])
    if variance and len(deals) < len(played) and not every_deal_is_split(played):
        # A few uneven pairs say little of the spread, so allow for one more than was seen.
        size = max(size, rate * (1 - rate) / (variance + len(played) ** -2))
    centre, shrink = rate + _Z**2 / (2 * size), 1 + _Z**2 / size
    margin = _Z * (rate * (1 - rate) / size + _Z**2 / (4 * size**2)) ** 0.5
    return max((centre - margin) / shrink, 0.0), min((centre + margin) / shrink, 1.0)


def points_margin(played: Sequence[Played]) -> float:
    """Return half the width of the interval for the first bot's points in a hand."""
    played = [match for match in played if match.rounds]  # a forfeit may come before any is over
    if len(played) <= 2:
        return inf

    def lead(match: Played) -> float:
        return match.points - match.their_points

    deals = _by_deal(played)
    if _cancels(deals, lead):
        deals = [matches[:1] for matches in deals]
    leads = [sum(map(lead, matches)) for matches in deals]
    rounds = [sum(float(match.rounds) for match in matches) for matches in deals]
    variance = _ratio_variance(leads, rounds)
    if max(map(len, deals)) == 2:  # as for the win rate, allow for one more pair that went one way
        rate = sum(leads) / sum(rounds)
        surprises = [lead(match) - rate * match.rounds for match in played]
        variance += float(np.var(surprises)) * (2 / sum(rounds)) ** 2
    return float(_Z * variance**0.5)
