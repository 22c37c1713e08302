"""Timings and their intervals."""

import time
from collections.abc import Callable, Sequence

import numpy as np


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def with_interval(numbers: Sequence[float], form: str = ".2f") -> str:
    """The mean, with its 95% margin."""
    margin = 1.96 * np.std(numbers, ddof=1) / len(numbers) ** 0.5
    return f"{np.mean(numbers):{form}} ± {margin:{form.lstrip('+')}}"


def ratio(ours: Sequence[float], peers: Sequence[float]) -> str:
    """Of the medians, with a 95% bootstrap interval."""
    rng = np.random.default_rng(0)
    tops, bottoms = (np.median(rng.choice(s, (2000, len(s))), axis=1) for s in (ours, peers))
    low, high = np.percentile(tops / bottoms, [2.5, 97.5])
    return f"{np.median(ours) / np.median(peers):.2f} ({low:.2f} to {high:.2f}, n = {len(ours)})"
