"""What each part of Expert is worth, in points a hand. Name some rows to run only those.

python -m benchmarks.expert_parts [HANDS] [ROW ...]
"""

import sys
from functools import partial

import numpy as np

from benchmarks.duel import STAKES, Side, duel, expert
from benchmarks.last_release import released_brain
from benchmarks.measure import with_interval
from gin_widget.players.expert.evaluation import Reading, evaluate, read_again
from gin_widget.players.expert.network import Brain, shipped_brain
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.training.search import can_be_searched, search

SEED = 2  # nothing was tuned on these deals
CLOSE, LAST_TURNS = 1, 6  # points between two moves; cards in the stock


def searching(brain: Brain, stock: int, known: np.ndarray, _: np.random.Generator) -> np.ndarray:
    """Expert's moves if it searched its two best, when they are close and the stock is this low."""
    reading = read_again(brain, known, 0 * known[:, 0], Reading.blank(len(known)))
    judged = evaluate(brain, known, odds=reading.odds)
    best = judged.best(worth := judged.chances @ STAKES.values)
    rest = worth - 1e4 * np.isin(np.arange(len(worth)), best)
    pairs = np.stack([best, judged.best(rest)], axis=1)
    is_close = (worth[best] - rest[pairs[:, 1]] < CLOSE) & (known[:, k.STOCK] <= stock)
    close = np.flatnonzero(is_close & can_be_searched(judged.moves[pairs]).all(axis=1))
    for at in range(0, len(close), 16):
        seats = close[at : at + 16]
        own, stakes = Reading(*(a[seats] for a in reading)), np.tile(STAKES.values, (16, 1))
        _, changes = search(brain, known[seats], own, judged.moves[pairs[seats]], stakes)
        searched = worth[pairs[seats]] + (changes @ STAKES.values).reshape(-1, 2)
        best[seats] = pairs[seats, searched.argmax(axis=1)]
    return judged.moves[best]


def rows() -> dict[str, tuple[Side, Side]]:
    now, released = shipped_brain(), released_brain()
    with_grid = now._replace(judge=released.judge)
    return {
        "readers": (expert(with_grid), expert(released)),
        "judge": (expert(now), expert(with_grid)),
        "both": (expert(now), expert(released)),
        "search": (partial(searching, now, 52), expert(now)),
        "last-turns": (partial(searching, now, LAST_TURNS), expert(now)),
    }


def main() -> None:
    from benchmarks import expert_parts  # by name, so that the workers can import it

    hands, *names = sys.argv[1:] or ["100000"]
    for name, sides in expert_parts.rows().items():
        if name in names or not names:
            points = duel(*sides, int(hands), SEED)
            print(f"{name}: {with_interval(points, '+.2f')} (n = {2 * len(points):,})", flush=True)


if __name__ == "__main__":
    main()
