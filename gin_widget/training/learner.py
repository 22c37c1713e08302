"""Gradient descent with optax, for any network that is a tree of arrays."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

import jax
import numpy as np
import optax

from gin_widget.training.losses import Loss

# JAX reads this on first use. On more threads its sums would depend on the number of cores.
os.environ.setdefault("PJRT_NPROC", "1")

Weights = TypeVar("Weights")
Batch = TypeVar("Batch")


def _labels(network: Any) -> Any:
    """Call every matrix hidden but the last, which gives the answers."""
    *hidden, _ = (array for array in jax.tree.leaves(network) if array.ndim == 2)
    return jax.tree.map(lambda one: "hidden" if any(one is h for h in hidden) else "rest", network)


# The rate is 1 here, and each step is then scaled by its own.
_OPTIMISER = optax.partition(
    {
        "hidden": optax.contrib.muon(
            1.0, beta=0.9, nesterov=False, consistent_rms=0.25, weight_decay=0.02
        ),
        "rest": optax.adam(1.0, b2=0.99),
    },
    _labels,
)


@partial(jax.jit, static_argnums=0)
def _step(
    loss: Callable[[Weights, Batch], Loss], weights: Weights, state: Any, batch: Batch, rate: float
) -> tuple[Weights, Any, jax.Array]:
    gradients, figure = jax.grad(loss, has_aux=True)(weights, batch)
    changes, state = _OPTIMISER.update(gradients, state, weights)
    return optax.apply_updates(weights, optax.tree.scale(rate, changes)), state, figure


class Learner(Generic[Weights, Batch]):
    """Trains a network to make a loss small. `network` is the latest weights, as NumPy arrays."""

    def __init__(self, network: Weights, loss: Callable[[Weights, Batch], Loss]) -> None:
        self.network, self._loss = network, loss
        self._state = jax.jit(_OPTIMISER.init)(network)

    def learn(self, batches: Iterable[Batch], rate: float) -> float:
        """Take a step for each batch. Return the mean of the figure that the loss reports."""
        weights, figures = self.network, []
        for batch in batches:
            weights, self._state, figure = _step(self._loss, weights, self._state, batch, rate)
            figures.append(float(figure))
        self.network = jax.tree.map(np.array, weights)
        return float(np.mean(figures))
