"""Expert's chances and values beside what then happens, against each opponent, told of it."""

import sys
from collections import defaultdict
from collections.abc import Iterator

import loky
import numpy as np

import gin_widget as gin
from benchmarks.duel import STAKES, dealt, level
from benchmarks.measure import with_interval
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import Evaluation, evaluate
from gin_widget.players.expert.network import shipped_brain
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Ints
from gin_widget.simulator.kernel.card_features import HELD
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds

HANDS, BATCH = 30_000, 1000
PLACES = np.log2(CARD_BITS).astype(int)


def play(
    hands: int, rng: np.random.Generator, opponent: str = "expert", likely_only: bool = False
) -> Iterator[tuple[ParallelRounds, Ints, Evaluation, Ints]]:
    """Before each of Expert's moves: the rounds, its tables, their evaluation and the best rows."""
    decks = rng.permuted(np.tile(CARD_BITS, (hands, 1)), axis=1)
    rounds = dealt(decks, np.arange(hands) % 2)
    rounds.seats[:, 0, k.OPPONENT] = k.OPPONENTS.index(opponent)
    while len(tables := rounds.unfinished):
        by_rule = (rounds.turns[tables] == 1) & (opponent != "expert")
        rounds.play(tables[by_rule], level(opponent)(rounds.movers(tables[by_rule]), rng))
        tables = tables[~by_rule]
        judged = evaluate(shipped_brain(), rounds.movers(tables), likely_only)
        best = judged.best(judged.chances @ STAKES.values)
        yield rounds, tables, judged, best
        rounds.play(tables, judged.moves[best])


def observe(opponent: str, batch: int) -> dict[str, np.ndarray]:
    """For each estimate, three rows: what was said, what happened, and in which hand."""
    gin.wait_for_compiler()
    rng, found, said = np.random.default_rng([20_261_225, batch]), defaultdict(list), []
    for rounds, tables, judged, best in play(BATCH, rng, opponent):
        seats, known, hands = rounds.turns[tables], rounds.movers(tables), batch * BATCH + tables
        theirs = rounds.seats[tables, 1 - seats, k.HAND]
        said.append((tables, seats, judged.chances[best] @ STAKES.points))
        seen = known[:, k.HAND] | known[:, k.PILE] | known[:, k.THEY_TOOK]
        unseen = (seen[:, None] & CARD_BITS == 0) & (rng.random((len(seen), 52)) < 0.1)
        held, odds = theirs[:, None] & CARD_BITS != 0, judged.odds[:, PLACES, HELD]
        found["card held"].append([odds[unseen], held[unseen], hands[unseen.nonzero()[0]]])
        knocks = np.flatnonzero(judged.moves[:, c.KIND] == c.KNOCK)
        results, by = np.empty((len(knocks), t.RESULT_SIZE), np.int64), judged.moves[knocks, c.SEAT]
        kernel().score_all(judged.moves[knocks], theirs[by], results)
        undercuts = judged.chances[knocks] @ (outcomes.ENDING == t.UNDERCUT)
        found["undercut"].append([undercuts, results[:, t.ENDING] == t.UNDERCUT, hands[by]])
    for tables, seats, points in said:
        scored = outcomes.certainty(rounds.results[tables], seats) @ STAKES.points
        found["points"].append([points, scored, batch * BATCH + tables])
    return {name: np.hstack(parts) for name, parts in found.items()}


def error_of(cases: np.ndarray) -> tuple[float, float]:
    """What happened less what was said, and its margin. The cases of one hand count as one."""
    said, happened, hands = cases
    errors = happened - said
    by_hand = np.bincount(hands.astype(int), errors - errors.mean())
    return errors.mean(), 1.96 * np.linalg.norm(by_hand) / len(errors)


def report(name: str, cases: np.ndarray) -> None:
    tenths = np.array_split(cases[:, np.argsort(cases[0])], 10, axis=1)
    worst = max(map(error_of, tenths), key=lambda error: abs(error[0]))
    overall, worst = ("{:+.3f} ± {:.3f}".format(*one) for one in (error_of(cases), worst))
    print(f"{name}: overall {overall}, worst tenth {worst} (n = {cases.shape[1]:,})", flush=True)


def sampled_hands(seed: int) -> tuple[list[tuple], list[tuple]]:
    """Their deadwood as sampled, with and without the history, and as it is; and likely melds."""
    gin.wait_for_compiler()
    position, deadwood, melds = gin.deal(seed=f"benchmark {seed}"), [], []
    while position.phase in ("offer", "draw", "discard"):
        view = position.view(position.turn)
        if view.phase == "draw" and view.stock_size in (27, 20, 13) and "take" in view.legal_moves:
            typed = gin.situation(view.hand, upcard=view.upcard, stock_size=view.stock_size)
            analyses, theirs = [*map(gin.analyse, (view, typed))], position.hands[1 - view.seat]
            # With one seed for all, every position would be given the same four draws.
            samples = (one.sample_hands(4, f"{seed} {view.stock_size}") for one in analyses)
            means = (np.mean([hand.deadwood for hand in hands]) for hands in samples)
            deadwood.append((view.stock_size, *means, theirs.deadwood))
            melds += [(said, meld in theirs, seed) for meld, said in analyses[0].likely_melds]
        position = position.play(gin.bot("expert")(view))
    return deadwood, melds


def main() -> None:
    from benchmarks import calibration  # by name, so that the workers can import it

    gin.wait_for_compiler()
    workers, hands = loky.get_reusable_executor(), int(sys.argv[1]) if sys.argv[1:] else HANDS
    for opponent in k.OPPONENTS:
        count = hands // BATCH
        batches = list(workers.map(calibration.observe, [opponent] * count, range(count)))
        for name in batches[0]:
            report(f"{opponent}, {name}", np.hstack([batch[name] for batch in batches]))
    found = list(workers.map(calibration.sampled_hands, range(1000), chunksize=20))
    deadwood, melds = (np.array([row for one in found for row in one[at]]) for at in (0, 1))
    report("likely meld", melds.T)
    for stock in (27, 20, 13):
        rows = deadwood[deadwood[:, 0] == stock, 1:]
        sampled, typed, true = (with_interval(column, ".1f") for column in rows.T)
        print(
            f"deadwood at {stock}: sampled {sampled}, typed {typed}, true {true} (n = {len(rows)})"
        )


if __name__ == "__main__":
    main()
