"""Gradient descent for the two networks."""

from itertools import pairwise

import numpy as np

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import deadwood_chances, outcome_chances
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.players.expert.network import Network, sigmoid
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats
from gin_widget.simulator.kernel.move_features import MOVE_NAMES
from gin_widget.training.examples import CardExamples, MoveExamples

# The chances teach the judge how rounds go, but it is their mean that picks a move.
POINTS_WEIGHT = 4 / 20**2
GAP_WEIGHT = 2  # over the variance of the pair's luck
_MELDS, _GINS, _MY_GIN, _MY_GAIN = map(
    MOVE_NAMES.index,
    ("throw: melds", "throw: gins", "one draw: gin again", "one draw: cards melded"),
)
_TURNS_NOT_SEEN = MOVE_NAMES.index("context: turns not seen")
DEADWOOD_WEIGHT = 0.1
WEIGHT_DECAY = 0.02

POINTS = stakes(Wager(starting_at(Rules()), False, 0)).points
DEADWOOD_SHARES = outcomes.shares_of_marks(outcomes.DEADWOOD_MARKS)


def new_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    weights = [
        rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in pairwise(sizes)
    ]
    weights[-1] *= 0.1
    return Network(weights, [np.zeros(size, np.float32) for size in sizes[1:]])


def widened(network: Network, new: Network) -> Network:
    """Return the network with the extra hidden units of `new`, but with the same answers."""
    weights, biases = [], []
    for old, bias, fresh in zip(network.weights, network.biases, new.weights, strict=True):
        inputs, units = old.shape
        grown: Floats = np.zeros(np.maximum(old.shape, fresh.shape), np.float32)
        grown[: len(fresh), : fresh.shape[1]] = fresh
        grown[:, :units] = 0
        grown[:inputs, :units] = old
        weights.append(grown)
        biases.append(np.pad(bias, (0, grown.shape[1] - units)))
    return Network(weights, biases)


def _orthogonalised(matrix: Floats) -> Floats:
    """Return a matrix with its singular values evened out, by a Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return np.asarray(matrix)


def card_gradients(reader: Network, examples: CardExamples) -> list[Floats]:
    """Return the reader's gradients, for the cross-entropy of each answer."""
    layers = reader.activations(examples.features)
    return _backpropagated(reader, layers, sigmoid(layers[-1]) - examples.answers)


def luck_in_gaps(examples: MoveExamples, pairs: int) -> Floats:
    """The variance of each pair's target, as fitted to self-play. It spans a factor of twenty."""
    kinds = examples.kinds[: 2 * pairs].reshape(pairs, 2)
    melds, gins, my_gin, my_gain = (
        examples.features[: 2 * pairs, at].reshape(pairs, 2).T
        for at in (_MELDS, _GINS, _MY_GIN, _MY_GAIN)
    )
    my_draw = 10 + 120 * abs(my_gin[0] - my_gin[1]) + 30 * abs(my_gain[0] - my_gain[1])
    their_turn = (32 * melds + 80 * gins + 50 * my_gin).sum(axis=0) * (kinds.max(axis=1) > c.DRAW)
    unlike = 20 * (kinds[:, 0] != kinds[:, 1]) + 150 * (kinds.max(axis=1) >= c.KNOCK)
    # A typed position's targets are the judge's own values, with no draw in them.
    is_typed = examples.features[: 2 * pairs : 2, _TURNS_NOT_SEEN] > 0
    return np.asarray((my_draw + their_turn + unlike) / (1 + 3 * is_typed), np.float32)


def move_gradients(
    judge: Network, examples: MoveExamples, pairs: int
) -> tuple[list[Floats], float]:
    """Return the judge's gradients, and the mean squared error in the gaps between paired moves.

    The loss is the two cross-entropies, plus half the squared errors in points and in each pair's
    gap. The examples begin with `pairs` pairs, side by side.
    """
    layers = judge.activations(examples.features)
    chances = outcome_chances(layers[-1], examples.kinds)
    errors = chances - examples.chances
    miss, expected = errors @ POINTS, chances @ POINTS
    gap_miss = miss[: 2 * pairs : 2] - miss[1 : 2 * pairs : 2]
    pull = POINTS_WEIGHT * miss
    gap_pull = GAP_WEIGHT * gap_miss / luck_in_gaps(examples, pairs)
    pull[: 2 * pairs : 2] += gap_pull
    pull[1 : 2 * pairs : 2] -= gap_pull
    errors += pull[:, None] * chances * (POINTS - expected[:, None])
    deadwood = deadwood_chances(layers[-1]) - DEADWOOD_SHARES[examples.their_deadwood]
    gradients = _backpropagated(judge, layers, np.hstack([errors, DEADWOOD_WEIGHT * deadwood]))
    return gradients, float(gap_miss @ gap_miss / max(pairs, 1))


def _backpropagated(network: Network, layers: list[Floats], errors: Floats) -> list[Floats]:
    """The mean gradient for each of the weights, and then for each of the biases."""
    by_weight, by_bias = [], []
    errors = errors / np.float32(len(errors))
    for depth in reversed(range(len(network.weights))):
        by_weight.append(layers[depth].T @ errors)
        by_bias.append(errors.sum(axis=0))
        if depth:
            errors = (errors @ network.weights[depth].T) * (layers[depth] > 0)
    return by_weight[::-1] + by_bias[::-1]


class Learner:
    """Changes a network in place: the hidden layers' weights by Muon, and the rest by Adam."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.parameters = [*network.weights, *network.biases]
        self.means = [np.zeros_like(array) for array in self.parameters]
        self.squares = [np.full_like(array, 1e-4) for array in self.parameters]

    def descend(self, gradients: list[Floats], rate: float) -> None:
        for at, gradient in enumerate(gradients):
            self._step(at, gradient, rate)

    def _step(self, at: int, gradient: Floats, rate: float) -> None:
        array = self.parameters[at]
        mean = self.means[at]
        square = self.squares[at]
        mean += 0.1 * (gradient - mean)
        if at < len(self.network.weights) - 1:
            array -= rate * 0.25 * max(array.shape) ** 0.5 * _orthogonalised(mean)
            array *= 1 - rate * WEIGHT_DECAY
        else:
            square += 0.01 * (gradient * gradient + 1e-16 - square)
            array -= rate * mean / np.sqrt(square)
