"""The rating on styles that it was not fitted on, and the rated players against their numbers.

Give it a folder to keep the matches in, and a second run plays nothing again.
"""

import sys
from pathlib import Path

import numpy as np

import gin_widget as gin
from gin_widget.coaching.rating.history import HALF_LIFE
from gin_widget.players.rating_scale import Estimate, Evidence, rates, shipped_scale
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.training.rating.fit import by_results
from gin_widget.training.rating.styles import Style, blurred, level
from gin_widget.training.rating.trials import PANEL, Trial, trial

SEED, MATCHES = "report", 900
STYLES = {
    "Expert, passing half of its good upcards": Style(misses=0.5),
    "Expert, never taking an upcard": Style(misses=1),
    "Expert, taking every lower upcard": Style(grabs=1),
    "Expert, knocking at once": Style(knock_at=10),
    "Expert, gin only": Style(knock_at=0),
    "Expert, always throwing for least deadwood": Style(highest=1),
    "Expert, with one discard in seven at random": Style(wild=0.15),
    "Standard, gin only": level("standard")._replace(knock_at=0),
    "Easy and Standard, mixed": level("easy")._replace(mixed_with=k.STANDARD, mixed_share=0.5),
    "Greedy": level("greedy"),
    "Standard": level("standard"),
}
SCALE = shipped_scale()
LEVELS = np.array([SCALE.levels[name] for name in PANEL], float)
WEIGHTS = np.array([*SCALE.weights.values()])


def twice(style: Style, folder: Path | None) -> Trial:
    """Results are noisy, and here they are the yardstick."""
    halves = (trial(style, MATCHES, seed, folder) for seed in (SEED, f"{SEED} 2"))
    return Trial(*map(np.concatenate, zip(*halves, strict=True)))


def by_moves(played: Trial) -> float:
    return SCALE.top - float(rates(played.tallies)[0] @ WEIGHTS)


def in_runs_of(size: int, played: Trial) -> list[Estimate]:
    """What `gin.rating` says after each run of so many matches against one opponent."""
    order = np.argsort(played.opponents, kind="stable")
    found = []
    for run in order[: len(order) // size * size].reshape(-1, size):
        moves = played.moves[run]
        counts = 0.5 ** ((moves.sum() - moves.cumsum()) / HALF_LIFE)
        found.append(SCALE.estimate([*map(Evidence, counts, moves, played.tallies[run])]))
    return found


def styles(folder: Path | None) -> None:
    print("Style | By results | By moves | Error | Against each level | Spread | Inside, %")
    inside: dict[int, list[bool]] = {1: [], 10: [], 50: []}
    for name, style in STYLES.items():
        played = twice(style, folder)
        (truth, variance), said = by_results(played, LEVELS), by_moves(played)
        each = [SCALE.top - played.rates_against(at) @ WEIGHTS for at in range(len(PANEL))]
        held = {
            size: [low <= truth <= high for _, low, high in in_runs_of(size, played)]
            for size in inside
        }
        print(
            f"{name} | {truth:.0f} ± {1.96 * variance**0.5:.0f} | {said:.0f} | {said - truth:+.0f}",
            f"| {', '.join(f'{one:.0f}' for one in each)} | {np.ptp(each):.0f}",
            f"| {100 * np.mean(held[10]):.0f}",
            flush=True,
        )
        for size, seen in inside.items():
            seen += held[size]
    for size, seen in inside.items():
        print(f"After {size}, the interval is right in {np.mean(seen):.1%} of {len(seen)}")
    values, lows, highs = np.array(in_runs_of(10, twice(level("standard"), folder))).T
    print(
        f"Standard, {len(values)} runs of ten: ± {1.96 * values.std(ddof=1):.0f} from sampling,",
        f"and the interval is ± {np.mean(highs - lows) / 2:.0f}",
    )


def rated_players(folder: Path | None) -> None:
    print("Asked for | By results | By moves | Won against each level, %")
    for rating in (1000, 1200, 1400, 1600):
        played = trial(blurred(SCALE.blur_for(rating)), MATCHES, SEED, folder)
        found, variance = by_results(played, LEVELS)
        won = (played.won[played.opponents == at].mean() for at in range(len(PANEL)))
        print(
            f"{rating} | {found:.0f} ± {1.96 * variance**0.5:.0f} | {by_moves(played):.0f} |",
            ", ".join(f"{100 * one:.0f}" for one in won),
            flush=True,
        )


def other_rules(folder: Path | None) -> None:
    for name in ("traditional", "oklahoma", "hollywood", "straight"):
        played = trial(level("standard"), 90, SEED, folder, gin.Rules.named(name))
        print(f"Standard's moves under {name}: {by_moves(played):.0f}", flush=True)


if __name__ == "__main__":
    for part in (styles, rated_players, other_rules):
        part(Path(sys.argv[1]) if sys.argv[1:] else None)
