"""Plays candidates out to the end, each on the same deals of the unseen cards."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gin_widget.players.expert import outcomes
from gin_widget.players.expert.candidates import Candidate, parts_of
from gin_widget.players.expert.encoding import opponents_knowledge
from gin_widget.players.expert.evaluation import evaluate
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Ints
from gin_widget.players.expert.match_equity import adjusted, payoffs, stakes, wager_of
from gin_widget.players.expert.move_values import MoveValues
from gin_widget.players.expert.parallel_rounds import ParallelRounds
from gin_widget.players.expert.sampling import sample_deals

_DEALS_AT_A_TIME = 20


class Tally:
    def __init__(self, valued: MoveValues, candidates: list[Candidate]) -> None:
        self.deals = 0
        self._valued, self._candidates = valued, candidates
        self._batches: list[Ints] = []

    def add(self, results: Ints) -> None:
        """By deal and candidate. The judging seat is seat 0 in them."""
        self._batches.append(results)
        self.deals += len(results)

    def ranked(self) -> list[Candidate]:
        """The candidates as the rollouts value them, best first."""
        valued, results = self._valued, np.concatenate(self._batches)
        view, endings, margins = valued.view, results[..., t.ENDING], results[..., t.MARGIN]
        signs = np.where(results[..., t.WINNER] == 0, 1, -1) * (endings != t.VOIDED)
        points = signs * payoffs(view.rules, view.doubled)[endings, margins]
        values = adjusted(wager_of(view), signs, endings, margins)
        means = values.mean(axis=0)
        margins, gap_margins = (
            1.96 * spread.std(axis=0, ddof=1) / len(values) ** 0.5
            for spread in (values, values - values[:, [means.argmax()]])
        )
        summed = [
            replace(
                one,
                points=float(points[:, at].mean()),
                value=float(means[at]),
                parts=parts_of(
                    outcomes.certainty(results[:, at], 0).mean(axis=0), valued.stakes.points
                ),
                interval=(float(means[at] - margins[at]), float(means[at] + margins[at])),
                gap_margin=float(gap_margins[at]),
            )
            for at, one in enumerate(self._candidates)
        ]
        return sorted(summed, key=lambda one: -one.value)


def play_out(
    valued: MoveValues, candidates: list[Candidate], deals: int, rng: np.random.Generator
) -> Iterator[Tally]:
    """The one tally, after every few deals."""
    tally, rows = Tally(valued, candidates), [one.row for one in candidates]
    pair = np.stack([valued.known, opponents_knowledge(valued.view)])
    mine = wager_of(valued.view)
    values = np.stack([stakes(one).values for one in (mine, mine._replace(seat=1 - mine.seat))])
    for done in range(0, deals, _DEALS_AT_A_TIME):
        hands, stocks = sample_deals(valued, min(_DEALS_AT_A_TIME, deals - done), rng)
        seats = np.tile(pair, (len(hands) * len(rows), 1, 1))
        seats[:, 1, k.HAND] = hands.repeat(len(rows))
        rounds = ParallelRounds(
            seats, stocks.repeat(len(rows), axis=0), np.zeros(len(seats), np.int64)
        )
        rounds.play(rounds.unfinished, np.tile(valued.evaluation.moves[rows], (len(hands), 1)))
        while len(tables := rounds.unfinished):
            judged = evaluate(valued.brain, rounds.movers(tables), likely_only=True)
            rounds.play(
                tables, judged.moves[judged.best(judged.worth(values[rounds.turns[tables]]))]
            )
        tally.add(rounds.results.reshape(len(hands), len(rows), t.RESULT_SIZE))
        yield tally
