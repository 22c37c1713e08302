"""Two sets of weights on mirrored hands at 0 to 0, in the simulator: the measure for tuning.

python -m benchmarks.duel FIRST.npz [SECOND.npz] [HANDS] [SEED]; the second is else the shipped one.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import loky
import numpy as np

import gin_widget as gin
from benchmarks.measure import with_interval
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import best_moves, moves_by_rule
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.players.expert.network import Brain, load_brain, shipped_brain
from gin_widget.simulator.encoding import match_knowledge
from gin_widget.simulator.jit import kernel, wait_for_compiler
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.luck import MEASURES
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds

LEVEL = Wager(starting_at(gin.Rules()), doubled=False, seat=0)
STAKES = stakes(LEVEL)
BATCH = 500

Side = Callable[[np.ndarray, np.random.Generator], np.ndarray]  # from seats to their moves


def expert(brain: Brain, told: str = "expert") -> Side:
    def moves(known: np.ndarray, _: np.random.Generator) -> np.ndarray:
        known[:, k.OPPONENT] = k.OPPONENTS.index(told)
        return best_moves(brain, known, np.tile(STAKES.values, (len(known), 1)), likely_only=False)

    return moves


def level(name: str) -> Side:
    return lambda known, rng: moves_by_rule(
        known, np.full(len(known), k.OPPONENTS.index(name)), rng
    )


def dealt(decks: np.ndarray, dealers: np.ndarray) -> ParallelRounds:
    seats = np.tile(match_knowledge(*LEVEL), (len(decks), 2, 1))
    seats[:, :, k.LIMIT] = gin.Rules().knock_limit
    return ParallelRounds.dealt(seats, decks, dealers)


def _mirrored(sides: tuple[Side, Side], rng: np.random.Generator) -> np.ndarray:
    decks = rng.permuted(np.tile(CARD_BITS, (BATCH, 1)), axis=1)
    rounds = dealt(np.tile(decks, (2, 1)), np.zeros(2 * BATCH, np.int64))
    first_seat = np.arange(2 * BATCH) // BATCH
    luck = np.zeros((2 * BATCH, 2, MEASURES), np.float32)
    while len(tables := rounds.unfinished):
        moves = np.empty((len(tables), c.SIZE), np.int64)
        is_first = rounds.turns[tables] == first_seat[tables]
        for side, its_turn in zip(sides, (is_first, ~is_first), strict=True):
            moves[its_turn] = side(rounds.movers(tables[its_turn]), rng)
        kernel().note_luck(rounds.seats, rounds.stocks, rounds.turns, tables, moves, luck)
        rounds.play_keeping_step(tables, moves)
    points = outcomes.certainty(rounds.results, first_seat) @ STAKES.points
    edge = (luck[:, 0] - luck[:, 1]) * (1 - 2 * first_seat[:, None])
    return np.column_stack([points, edge]).reshape(2, BATCH, -1).mean(axis=0)


def less_luck(results: np.ndarray, luck: np.ndarray) -> np.ndarray:
    """Take out what the luck of the draws explains. That averages zero, so it adds no bias."""
    return results - luck @ np.linalg.lstsq(luck, results - results.mean(), rcond=None)[0]


def duel(first: Side, second: Side, hands: int, seed: int) -> np.ndarray:
    """The first side's points a hand, for each pair of mirrored hands."""
    wait_for_compiler()
    rngs = np.random.default_rng(seed).spawn(hands // (2 * BATCH))
    workers = loky.get_reusable_executor(initializer=wait_for_compiler)
    found = np.vstack(list(workers.map(partial(_mirrored, (first, second)), rngs)))
    return less_luck(found[:, 0], found[:, 1:])


def main() -> None:
    first, second, hands, seed = [*sys.argv[1:], *["", "", "100000", "1"][len(sys.argv) - 1 :]]
    sides = (expert(load_brain(Path(one)) if one else shipped_brain()) for one in (first, second))
    points = duel(*sides, int(hands), int(seed))
    print(f"{with_interval(points, '+.2f')} points a hand (n = {2 * len(points):,})")


if __name__ == "__main__":
    main()
