"""Expert's two small networks, and the file that holds them."""

import hashlib
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from gin_widget.engine.errors import GinError
from gin_widget.files import write_safely
from gin_widget.players.expert.kernel.arrays import Floats

# Raise this with any change to what the networks are shown, or to what they answer.
FEATURES_VERSION = 1

_limiting = threading.RLock()
# Now and not on first use: listing libraries can deadlock with a thread that is loading one.
_thread_pools = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """On products this small, BLAS's threads gain nothing, and on a busy machine cost 30-fold."""
    with _limiting, _thread_pools.limit(limits=1, user_api="blas"):
        yield


class Network(NamedTuple):
    """Dense layers with a rectifier between them."""

    weights: list[Floats]
    biases: list[Floats]

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer, and the outputs."""
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += biases
            if len(layers) < len(self.weights):
                np.maximum(layer, np.zeros_like(biases), out=layer)  # faster than a plain 0
            layers.append(layer)
        return layers

    def __call__(self, inputs: Floats) -> Floats:
        batch = 512  # small enough for the layers to stay in the processor's cache
        with one_thread():
            starts = range(0, len(inputs), batch)
            return np.concatenate([self.activations(inputs[at : at + batch])[-1] for at in starts])


class Brain(NamedTuple):
    reader: Network
    judge: Network

    def arrays(self) -> dict[str, Floats]:
        return {
            f"{name}_{part}_{layer}": array
            for name, network in self._asdict().items()
            for part, arrays in network._asdict().items()
            for layer, array in enumerate(arrays)
        }


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    write_safely(path, packed.getvalue())


def save_brain(brain: Brain, path: Path) -> None:
    save_arrays(path, {"features_version": FEATURES_VERSION, **brain.arrays()})


def load_brain(file: Path | IO[bytes]) -> Brain:
    with np.load(file, allow_pickle=False) as stored:
        if (version := stored["features_version"]) != FEATURES_VERSION:
            raise GinError(f"Those weights are for features {version}, not {FEATURES_VERSION}.")

        def layers(prefix: str) -> list[Floats]:
            return [stored[name] for name in sorted(stored) if name.startswith(prefix)]

        return Brain(
            *(Network(layers(f"{n}_weights"), layers(f"{n}_biases")) for n in Brain._fields)
        )


@cache
def shipped_brain() -> Brain:
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return load_brain(file)


@cache
def expert_version() -> str:
    """Names the weights, so that a review can say who judged."""
    digest = hashlib.sha256(files(__package__).joinpath("weights.npz").read_bytes())
    return f"{FEATURES_VERSION}.{digest.hexdigest()[:8]}"


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(np.minimum(-logits, 60)))
    return chances


def softmax(logits: Floats) -> Floats:
    chances: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    return chances
