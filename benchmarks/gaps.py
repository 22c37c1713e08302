"""The gap that Expert states between its move and another, beside the gap that play then shows.

Both moves are played on the real deal, with the stock shuffled alike, for three more turns.

python -m benchmarks.gaps [HANDS] [WEIGHTS.npz] [SEED]
"""

import sys
from functools import partial
from pathlib import Path

import loky
import numpy as np

from benchmarks.duel import STAKES, dealt, less_luck
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import evaluate
from gin_widget.players.expert.narrowing import narrowed
from gin_widget.players.expert.network import Brain, load_brain, shipped_brain
from gin_widget.players.expert.rollouts import TURNS
from gin_widget.simulator.jit import kernel, wait_for_compiler
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.luck import MEASURES
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds
from gin_widget.training.practice import first_moves

BATCH, CLOSE = 200, 2.5
BANDS = ((0, CLOSE), (CLOSE, 6), (6, np.inf))
FAR_SHARE = 0.15  # of the wider gaps, which need fewer cases


def played_on(brain: Brain, rounds: ParallelRounds, moves: np.ndarray) -> np.ndarray:
    """For each table, seat 0's value after these moves and some turns; then each seat's luck."""
    size, tables = len(moves), rounds.unfinished
    luck, turns = np.zeros((size, 2, MEASURES), np.float32), np.zeros(size, int)
    values = np.full(size, np.nan)
    while len(tables):
        kernel().note_luck(rounds.seats, rounds.stocks, rounds.turns, tables, moves, luck)
        rounds.play_keeping_step(tables, moves)
        tables = rounds.unfinished
        known = rounds.movers(tables)
        judged = evaluate(brain, known, likely_only=True)
        best = judged.best(worth := judged.chances @ STAKES.values)
        is_mine, is_drawing = rounds.turns[tables] == 0, known[:, k.PHASE] != k.DISCARDING
        turns[tables] += is_mine & is_drawing
        is_cut = is_mine & ~is_drawing & (turns[tables] >= TURNS)
        values[tables[is_cut]], rounds.turns[tables[is_cut]] = worth[best[is_cut]], t.OVER
        tables, moves = tables[~is_cut], judged.moves[best[~is_cut]]
    ended = outcomes.certainty(rounds.results, 0) @ STAKES.values
    return np.column_stack([np.where(np.isnan(values), ended, values), luck.reshape(size, -1)])


def gaps_in_self_play(brain: Brain, seed: int, batch: int) -> np.ndarray:
    """A row for each decision: its hand, the gap stated, the gap found, and the gaps in luck."""
    rng, cases = np.random.default_rng([seed, batch]), []
    rounds = dealt(rng.permuted(np.tile(CARD_BITS, (BATCH, 1)), axis=1), np.arange(BATCH) % 2)
    while len(tables := rounds.unfinished):
        known = rounds.movers(tables)
        judged = narrowed(evaluate(brain, known), np.tile(STAKES.values, (len(known), 1)))
        best = judged.best(worth := judged.chances @ STAKES.values)
        firsts = first_moves(known, judged.moves)
        is_best = firsts == firsts[best][judged.moves[:, c.SEAT]]
        second = judged.best(worth - 1e4 * is_best)
        stated = worth[best] - worth[second]
        is_kept = ~is_best[second] & ((stated < CLOSE) | (rng.random(len(tables)) < FAR_SHARE))
        kept, seats = tables[is_kept, None], rounds.turns[tables[is_kept], None] ^ np.arange(2)
        moves = judged.moves[np.stack([best, second], axis=1)[is_kept]]
        cases.append((kept[:, 0], stated[is_kept], rounds.seats[kept, seats], moves))
        rounds.play(tables, judged.moves[best])
    hands, stated, seats, moves = map(np.concatenate, zip(*cases, strict=True))
    stocks = rounds.stocks[hands]  # a draw leaves the array as it was
    for stock, size in zip(stocks, seats[:, 0, k.STOCK], strict=True):
        rng.shuffle(stock[:size])
    twins = ParallelRounds(seats.repeat(2, 0), stocks.repeat(2, 0), np.zeros(2 * len(hands), int))
    found = played_on(brain, twins, moves.reshape(-1, c.SIZE))
    return np.column_stack([batch * BATCH + hands, stated, found[::2] - found[1::2]])


def main() -> None:
    from benchmarks import gaps  # by name, so that the workers can import it

    count, weights, seed = [*sys.argv[1:], *["20000", "", "1"][len(sys.argv) - 1 :]]
    brain = load_brain(Path(weights)) if weights else shipped_brain()
    wait_for_compiler()
    workers = loky.get_reusable_executor(initializer=wait_for_compiler)
    job = partial(gaps.gaps_in_self_play, brain, int(seed))
    cases = np.vstack(list(workers.map(job, range(int(count) // BATCH))))
    for low, high in BANDS:
        band = cases[(low <= cases[:, 1]) & (cases[:, 1] < high)]
        hands, stated = band[:, 0].astype(int), band[:, 1]
        found = less_luck(band[:, 2], band[:, 3:])
        share = found.sum() / stated.sum()
        # The decisions of one hand count as one.
        margin = 1.96 * np.linalg.norm(np.bincount(hands, found - share * stated)) / stated.sum()
        print(
            f"{low} to {high}: stated {stated.mean():.2f}, found {found.mean():.2f}, "
            f"or {share:.2f} ± {margin:.2f} of that (n = {len(band):,})"
        )


if __name__ == "__main__":
    main()
