"""The gaps that Expert states beside those that rollouts find, and how quiet the rollouts are.

Each decision is one of self-play whose runner-up is within 2.5 points. Both moves are played out.

Then late discards of self-play are typed in, with only the hand and the size of the stock. Their
rollouts are set beside the judge, and beside the truth: the same moves played on the real deal.
"""

import sys

import loky
import numpy as np

import gin_widget as gin
from benchmarks.calibration import play
from benchmarks.measure import with_interval
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.rollouts import TURNS, lines_from, lines_of_play
from gin_widget.simulator.kernel import knowledge as k

CLOSE, DEALS, SHARE = 2.5, 100, 0.25
LATE_STOCKS, LATE_DEALS, BATCH = (7, 9, 10, 12), 8, 500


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


def late_typed_discards(batch: int) -> list[np.ndarray]:
    """By the judge, by both kinds of rollouts, and in truth: the value of the best plain discard,
    and its lead over the best one that breaks a meld. A hand gives one position at most."""
    gin.wait_for_compiler()
    rng, late = np.random.default_rng([20_261_231, batch]), {}
    for rounds, tables, _, _ in play(BATCH, rng, likely_only=True):
        known = rounds.movers(tables)
        has_drawn = (known[:, k.PHASE] == k.DISCARDING) & (known[:, k.JUST_TAKEN] == 0)
        for table in tables[has_drawn & (known[:, k.STOCK] == np.take(LATE_STOCKS, tables % 4))]:
            seat = rounds.turns[table]
            late[table] = rounds.seats[table, [seat, 1 - seat]], rounds.stocks[table].copy()
    found = []
    for table, (seats, stock) in late.items():
        hand, size = gin.Hand.from_bits(int(seats[0, k.HAND])), int(seats[0, k.STOCK])
        view, loose = gin.situation(hand, stock_size=size), hand.layouts()[0].unmatched
        discards = [one for one in Judgement(view).candidates() if one.move.kind == "discard"]
        pair = [
            next((one for one in discards if (one.move.card in loose) == is_loose), None)
            for is_loose in (True, False)
        ]
        if None in pair:
            continue
        valued, rows = value_moves(view, shipped_brain()), [one.row for one in pair]
        rng = np.random.default_rng([batch, table])
        real = (
            np.tile(seats, (LATE_DEALS, 1, 1)),
            rng.permuted(np.tile(stock[:size], (LATE_DEALS, 1)), axis=1),
        )
        truth = lines_from(valued, rows, *real, None, rng)
        rolled = [lines_of_play(valued, rows, LATE_DEALS, turns, rng) for turns in (TURNS, None)]
        values = [valued.values[rows], *(one.values.mean(axis=0) for one in (*rolled, truth))]
        found.append(np.array([(best, best - broken) for best, broken in values]))
    return found


def report_late(found: np.ndarray) -> None:
    print(f"{len(found):,} late discards, typed in, {LATE_DEALS} deals each")
    for at, measure in enumerate(("value of the best", "cost of breaking a meld")):
        *estimates, truth = found[:, :, at].T
        print(f"{measure}: in truth {with_interval(truth)}")
        for name, said in zip(("judge", "by default", "to the end"), estimates, strict=True):
            error, size = with_interval(said - truth, "+.2f"), np.sqrt(np.mean((said - truth) ** 2))
            print(f"  {name}: {with_interval(said)}, out by {error}, root mean square {size:.1f}")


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
    batches = range(max(len(hands) // 25, 1))
    late = loky.get_reusable_executor().map(rollouts.late_typed_discards, batches)
    report_late(np.array([row for rows in late for row in rows]))


if __name__ == "__main__":
    main()
