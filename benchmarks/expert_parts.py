"""What each part of Expert is worth, in points a hand. Name some rows to run only those.

python -m benchmarks.expert_parts [HANDS] [ROW ...]
"""

import sys
from functools import partial

import numpy as np

from benchmarks.duel import Side, duel, expert, level
from benchmarks.last_release import released_brain
from benchmarks.measure import with_interval
from benchmarks.search import searching
from gin_widget.players.expert.network import shipped_brain

SEED = 2  # nothing was tuned on these deals
LAST_TURNS = 6  # cards in the stock
LEVELS = ("greedy", "standard")


def rows() -> dict[str, tuple[Side, Side]]:
    now, released = shipped_brain(), released_brain()
    with_grid = now._replace(judge=released.judge)
    return {
        "readers": (expert(with_grid), expert(released)),
        "both": (expert(now), expert(released)),
        "search": (partial(searching, now, 52), expert(now)),
        "last-turns": (partial(searching, now, LAST_TURNS), expert(now)),
    }


def report(name: str, points: np.ndarray) -> None:
    print(f"{name}: {with_interval(points, '+.2f')} (n = {2 * len(points):,})", flush=True)


def main() -> None:
    from benchmarks import expert_parts  # by name, so that the workers can import it

    hands, *names = sys.argv[1:] or ["100000"]
    for name, sides in expert_parts.rows().items():
        if name in names or not names:
            points = duel(*sides, int(hands), SEED)
            report(name, points)
    for name in (one for one in LEVELS if one in names or not names):
        now, released = (
            duel(expert(brain), level(name), int(hands), SEED)
            for brain in (shipped_brain(), released_brain())
        )
        report(f"against {name}, less the last release", now - released)


if __name__ == "__main__":
    main()
