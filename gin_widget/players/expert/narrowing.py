"""Narrows the gaps between moves that play on, which the judge overstates.

The judge values each move alone, with an error of its own, and the move that comes out best is
partly the luckiest. So each move's chances are moved part of the way towards those of the best move
that plays on. No move overtakes that one. A move that ends the hand is nearly exact, and is left.
"""

from typing import NamedTuple

import numpy as np

from gin_widget.players.expert.evaluation import Evaluation
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints

# A gap of x points loses _MOST * (1 - exp(-x / _REACH)) of them. benchmarks/gaps.py checks the fit.
_MOST, _REACH = 1.1, 4.4


class Narrowing(NamedTuple):
    """By row, the row that it is moved towards, and the share of the way that it is moved."""

    leaders: Ints
    shares: Floats

    def applied_to(self, chances: Floats) -> Floats:
        return chances + self.shares[:, None] * (chances[self.leaders] - chances)

    def of_rows(self, rows: list[int]) -> tuple[list[int], "Narrowing"]:
        """Return these rows of one decision, then their leader if it is another, and their part."""
        leader = int(self.leaders[rows[0]])
        rows = rows if leader in rows else [*rows, leader]
        return rows, Narrowing(np.full(len(rows), rows.index(leader)), self.shares[rows])


def narrowed(evaluation: Evaluation, worth: Floats) -> tuple[Evaluation, Narrowing]:
    """Return the evaluation with its gaps narrowed, given what each row is worth in it."""
    plays_on = evaluation.moves[:, c.KIND] <= c.DISCARD
    leaders = evaluation.best(np.where(plays_on, worth, -np.inf))[evaluation.moves[:, c.SEAT]]
    gaps = np.maximum(worth[leaders] - worth, 1e-6)
    narrowing = Narrowing(leaders, -_MOST * np.expm1(-gaps / _REACH) / gaps * plays_on)
    return evaluation._replace(chances=narrowing.applied_to(evaluation.chances)), narrowing
