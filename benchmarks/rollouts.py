"""The gaps that Expert states beside those that rollouts find, and how quiet the rollouts are.

Each decision is one of self-play whose runner-up is within 2.5 points. Both moves are played out.
"""

import sys

import loky
import numpy as np

import gin_widget as gin
from benchmarks.measure import with_interval
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.rollouts import lines_of_play

CLOSE, DEALS, SHARE = 2.5, 100, 0.25


def close_decisions(seed: int) -> list[list[float]]:
    """The gap stated; the gap found, to the end and by default; and three variances of a deal."""
    gin.wait_for_compiler()
    rng, position, rows = np.random.default_rng(seed), gin.deal(seed=f"benchmark {seed}"), []
    while position.phase in ("offer", "draw", "discard"):
        judgement = Judgement(view := position.view(position.turn))
        pair = judgement.candidates()[:2]
        position = position.play(pair[0].move)
        stated = pair[0].value - pair[-1].value
        if len(pair) < 2 or stated > CLOSE or rng.random() > SHARE:
            continue
        gaps, variances = [], []
        for to_the_end in (True, False):
            *_, tally = judgement.rollouts(pair, DEALS, seed, to_the_end)
            first, second = sorted(tally.ranked(), key=lambda one: one.move != pair[0].move)
            gaps.append(first.value - second.value)
            variances.append(DEALS * (max(first.gap_margin, second.gap_margin) / 1.96) ** 2)
        valued = value_moves(view, shipped_brain())
        plain = lines_of_play(valued, [one.row for one in pair], DEALS // 4, None, rng).values
        rows.append([stated, *gaps, np.var(plain[:, 0] - plain[:, 1], ddof=1), *variances])
    return rows


def ratio_of_means(tops: np.ndarray, bottoms: np.ndarray) -> str:
    ratio = tops.mean() / bottoms.mean()
    return with_interval(ratio + (tops - ratio * bottoms) / bottoms.mean())


def main() -> None:
    from benchmarks import rollouts  # by name, so that the workers can import it

    gin.wait_for_compiler()
    hands = range(int(sys.argv[1]) if sys.argv[1:] else 500)
    found = loky.get_reusable_executor().map(rollouts.close_decisions, hands)
    stated, whole, cut, plain, *quiet = np.array([row for rows in found for row in rows]).T
    print(f"{len(stated):,} decisions, {DEALS} deals each. Gap stated: {with_interval(stated)}")
    for name, gaps, variances in zip(
        ("to the end", "by default"), (whole, cut), quiet, strict=True
    ):
        print(
            f"{name}: gap found {with_interval(gaps)}, or {ratio_of_means(gaps, stated)} of that; "
            f"deals needed, over plain results, {ratio_of_means(variances, plain)}"
        )


if __name__ == "__main__":
    main()
