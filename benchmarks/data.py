"""The rate of `gin.decisions`, as a multiple of the rate of one `gin.analyse` after another."""

import sys
import time
from collections.abc import Callable

import numpy as np

import gin_widget as gin
from benchmarks.measure import ratio

MATCHES = 4  # in each run


def microseconds(job: Callable[[], object], decisions: int) -> float:
    start = time.process_time()
    job()
    return (time.process_time() - start) / decisions * 1e6


def timed(levels: tuple[str, str], is_named: bool, seed: int) -> tuple[float, float]:
    """Time both on new matches. Each goes first in turn, since they share some caches."""
    records = list(gin.arena(*levels, MATCHES, f"data {seed}", keep=True, workers=1).records)
    for record in () if is_named else records:
        record.tags.update(South="Ana", North="Ben")
    views = [node.view for record in records for node in record.mainline]
    views = [view for view in views if len(view.legal_moves) > 1]
    jobs = [
        lambda: gin.decisions(records, workers=1, progress=False).rows(),
        lambda: [gin.analyse(view).best for view in views],
    ]
    order = -1 if seed % 2 else 1
    ours, peer = [microseconds(job, len(views)) for job in jobs[::order]][::order]
    return ours, peer


def main(runs: int) -> None:
    gin.wait_for_compiler()
    timed(("expert", "easy"), False, -1)  # warms up
    cases = {
        "Expert against Standard": (("expert", "standard"), True),
        "Standard against Easy": (("standard", "easy"), True),
        "Standard against Greedy, under other names": (("standard", "greedy"), False),
    }
    for name, case in cases.items():
        ours, peers = zip(*(timed(*case, seed) for seed in range(runs)), strict=True)
        print(
            f"{name}: {ratio(peers, ours)} times the rate; "
            f"{np.median(ours):.0f} µs a decision, against {np.median(peers):.0f}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 12)
