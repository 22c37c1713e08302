"""How long Expert takes to decide and explain, and how fast it plays itself."""

import os
import time
from functools import partial

import numpy as np
import pyspiel

import gin_widget as gin
from benchmarks.calibration import play
from benchmarks.measure import ratio, seconds
from gin_widget.engine.play.view import View
from gin_widget.simulator.jit import wait_for_compiler


def explain(view: View, part: str) -> object:
    return getattr(gin.analyse(view), part)


def report_times(name: str, views: list[View]) -> None:
    for part in ("best", "reason", "steps"):
        times = [1000 * seconds(partial(explain, view, part)) for view in views]
        median, worst = np.percentile(times, [50, 99])
        print(
            f"{name}, {part}: median {median:.1f} ms, 99th percentile "
            f"{worst:.1f} ms (n = {len(views)})"
        )


def simple_bots_rate(hands: int, seed: int) -> float:
    """Refereed inside C++, which is OpenSpiel's fastest way."""
    game, start = pyspiel.load_game("gin_rummy"), time.perf_counter()
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]
    for hand in range(hands):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed * hands + hand)
    return hands / (time.perf_counter() - start)


def main() -> None:
    views = []
    for seed in range(25):
        position = gin.deal(seed=seed)
        while position.turn is not None:
            views.append(position.view(position.turn))
            position = position.play(gin.bot("standard")(views[-1]))
    os.environ["GIN_WIDGET_NO_NUMBA"] = "1"
    report_times("without Numba", views)
    del os.environ["GIN_WIDGET_NO_NUMBA"]
    wait_for_compiler()
    report_times("compiled", views)

    rng, ours, peers = np.random.default_rng(1), [], []
    for seed in range(7):
        ours.append(500 / seconds(lambda: list(play(500, rng, likely_only=True))))
        peers.append(simple_bots_rate(300, seed))
    print(f"hands a second: self-play {np.median(ours):.0f}, simple bots {np.median(peers):.0f}")
    print(f"  ratio: {ratio(ours, peers)}")


if __name__ == "__main__":
    main()
