"""What each network is trained to make small. JAX works out the gradients."""

import jax
import jax.numpy as jnp
import optax

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.grid_reader import GridReader
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.players.expert.network import Network
from gin_widget.simulator.kernel.arrays import Floats
from gin_widget.training.batches import CardBatch, GridBatch, MoveBatch

# The chances teach the judge how rounds go, but it is their mean that picks a move.
POINTS_WEIGHT = 4 / 20**2
GAP_WEIGHT = 2  # over the variance of the pair's luck
DEADWOOD_WEIGHT = 0.1

POINTS = stakes(Wager(starting_at(Rules()), False, 0)).points
_DEADWOOD_SHARES = outcomes.shares_of_marks(outcomes.DEADWOOD_MARKS)

Loss = tuple[jax.Array, jax.Array]  # the loss, and a figure to report


def answers_of(network: Network, inputs: Floats) -> jax.Array:
    """Return what `network(inputs)` does, in a form that JAX can differentiate."""
    layer = jnp.asarray(inputs)
    for weights, biases in zip(network.weights[:-1], network.biases[:-1], strict=True):
        layer = jax.nn.relu(layer @ weights + biases)
    return layer @ network.weights[-1] + network.biases[-1]


def reader_loss(reader: Network, batch: CardBatch) -> Loss:
    """Return the cross-entropy of the reader's answers, as both the loss and the figure."""
    features, answers = batch.cards
    each = optax.sigmoid_binary_cross_entropy(answers_of(reader, features), answers)
    loss = jnp.average(each.sum(axis=1), weights=batch.counts)
    return loss, loss


def grid_loss(grid: GridReader, batch: GridBatch) -> Loss:
    """Return the cross-entropy of the corrected answers, and how far it is below the first's."""

    def entropy(log_odds: Floats) -> jax.Array:
        each = optax.sigmoid_binary_cross_entropy(log_odds, batch.answers)
        mean: jax.Array = jnp.sum(each * batch.counts) / batch.counts.sum()
        return mean

    loss = entropy(batch.first_reading + grid(batch.features, jnp))
    return loss, entropy(batch.first_reading) - loss


def judge_loss(judge: Network, batch: MoveBatch) -> Loss:
    """Return the judge's loss, and the mean squared error in the gaps between paired moves.

    The loss is the two cross-entropies, plus half the squared errors in points and in each gap.
    """
    features, kinds, chances, their_deadwood = batch.moves
    endings, deadwood = jnp.split(answers_of(judge, features), [outcomes.COUNT], axis=1)
    endings += jnp.asarray(outcomes.RULED_OUT)[kinds]
    misses = (jax.nn.softmax(endings) - chances) @ POINTS
    each = (
        optax.softmax_cross_entropy(endings, chances)
        + POINTS_WEIGHT / 2 * misses**2
        + DEADWOOD_WEIGHT
        * optax.softmax_cross_entropy(deadwood, jnp.asarray(_DEADWOOD_SHARES)[their_deadwood])
    )
    gaps, is_pair = (misses[::2] - misses[1::2]) ** 2, batch.gap_weights > 0
    loss = (each @ batch.counts + GAP_WEIGHT / 2 * gaps @ batch.gap_weights) / batch.counts.sum()
    return loss, gaps @ is_pair / jnp.maximum(is_pair.sum(), 1)
