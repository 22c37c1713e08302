"""Gradient descent for the two networks."""

from itertools import pairwise

import numpy as np

from gin_widget.engine.rules import Rules
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import deadwood_chances, outcome_chances
from gin_widget.players.expert.kernel.arrays import Floats
from gin_widget.players.expert.match_equity import stakes
from gin_widget.players.expert.network import Network, sigmoid
from gin_widget.training.examples import CardExamples, MoveExamples

# The chances teach the judge how rounds go, but it is their mean that picks a move.
POINTS_WEIGHT = 4 / 20**2
DEADWOOD_WEIGHT = 0.1
WEIGHT_DECAY = 0.05

_POINTS = stakes(Rules(), 100, 100).points
_DEADWOOD_SHARES = outcomes.shares_of_marks(outcomes.DEADWOOD_MARKS)


def new_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    weights = [
        rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in pairwise(sizes)
    ]
    weights[-1] *= 0.1
    return Network(weights, [np.zeros(size, np.float32) for size in sizes[1:]])


def _orthogonalised(matrix: Floats) -> Floats:
    """The same directions at roughly equal strength, by a Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return np.asarray(matrix)


class Learner:
    """Changes a network in place: the hidden layers' weights by Muon, and the rest by Adam."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.parameters = [*network.weights, *network.biases]
        self.means = [np.zeros_like(array) for array in self.parameters]
        self.squares = [np.full_like(array, 1e-4) for array in self.parameters]

    def learn_cards(self, examples: CardExamples, rate: float) -> None:
        layers = self.network.activations(examples.features)
        self._descend(layers, sigmoid(layers[-1]) - examples.answers, rate)

    def learn_moves(self, examples: MoveExamples, rate: float) -> float:
        """Returns the mean squared error in points."""
        layers = self.network.activations(examples.features)
        chances = outcome_chances(layers[-1], examples.kinds)
        errors = chances - examples.chances
        miss, expected = errors @ _POINTS, chances @ _POINTS
        errors += POINTS_WEIGHT * miss[:, None] * chances * (_POINTS - expected[:, None])
        deadwood = deadwood_chances(layers[-1]) - _DEADWOOD_SHARES[examples.their_deadwood]
        self._descend(layers, np.hstack([errors, DEADWOOD_WEIGHT * deadwood]), rate)
        return float(np.mean(miss**2))

    def _descend(self, layers: list[Floats], errors: Floats, rate: float) -> None:
        weights = self.network.weights
        errors = errors / np.float32(len(errors))
        for depth in reversed(range(len(weights))):
            by_weight = layers[depth].T @ errors
            by_bias = errors.sum(axis=0)
            if depth:
                errors = (errors @ weights[depth].T) * (layers[depth] > 0)
            self._step(depth, by_weight, rate)
            self._step(len(weights) + depth, by_bias, rate)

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
