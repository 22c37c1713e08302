"""Narrows the gaps between moves that play on, which the judge overstates.

The judge values each move alone, with an error of its own, and the move that comes out best is
partly the luckiest. So each move's chances are moved part of the way towards those of the best move
that plays on. No move overtakes that one. A move that ends the hand is nearly exact, and is left.
"""

import numpy as np

from gin_widget.players.expert.evaluation import Evaluation
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints

# A gap of x points loses MOST * (1 - exp(-x / REACH)) of them. benchmarks/gaps.py checks the fit.
MOST, REACH = 1.4, 8.0


def leaders(evaluation: Evaluation, worth: Floats) -> Ints:
    """Return each seat's best row that plays on, or its first if every row ends the hand."""
    return evaluation.best(np.where(evaluation.moves[:, c.KIND] <= c.DISCARD, worth, -np.inf))


def narrowed(evaluation: Evaluation, stakes: Floats) -> Evaluation:
    """Return the evaluation with its gaps narrowed, given a row of stakes for each seat."""
    worth, chances = evaluation.worth(stakes), evaluation.chances
    towards = leaders(evaluation, worth)[evaluation.moves[:, c.SEAT]]
    gaps = np.maximum(worth[towards] - worth, 1e-6)
    shares = -MOST * np.expm1(-gaps / REACH) / gaps * (evaluation.moves[:, c.KIND] <= c.DISCARD)
    return evaluation._replace(chances=chances + shares[:, None] * (chances[towards] - chances))
