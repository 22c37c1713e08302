"""The weights that training starts from."""

from itertools import pairwise

import numpy as np

from gin_widget.players.expert.grid_reader import GRID_FEATURES, RANKS, SOURCES, GridReader
from gin_widget.players.expert.network import Network
from gin_widget.simulator.kernel.arrays import Floats
from gin_widget.simulator.kernel.card_features import ANSWERS


def new_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    weights = [
        rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in pairwise(sizes)
    ]
    weights[-1] *= 0.1
    return Network(weights, [np.zeros(size, np.float32) for size in sizes[1:]])


def new_grid_reader(channels: int, layers: int, rng: np.random.Generator) -> GridReader:
    """Return a grid reader that does not yet change any answer."""
    deck = 2 * channels
    shapes = [
        (GRID_FEATURES, channels),
        *[(channels, deck), (SOURCES * channels + deck, channels)] * layers,
    ]
    weights: list[Floats] = [
        rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes
    ]
    weights.append(np.zeros((channels, ANSWERS), np.float32))
    biases: list[Floats] = [np.zeros(one.shape[1], np.float32) for one in weights]
    biases[0] = np.zeros((RANKS, 1, 1, channels), np.float32)
    return GridReader(weights, biases)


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
