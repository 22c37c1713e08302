"""Expert's small networks, and the file that holds them."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from threadpoolctl import ThreadpoolController

from gin_widget.engine.errors import GinError
from gin_widget.files import naming, write_safely
from gin_widget.players.expert.grid_reader import GridReader
from gin_widget.simulator.kernel.arrays import Floats
from gin_widget.simulator.kernel.card_features import CARD_NAMES
from gin_widget.simulator.kernel.move_features import MOVE_NAMES

# Raise this with any change to what the networks are shown, or to what they answer.
FEATURES_VERSION = 3
# By version, the earlier ones whose weights suit it. Those of version 2 have no grid reader.
_ALSO_READ = {3: (1, 2)}
# Weights of version 1 also get a weight of 0 for each of these features.
_ADDED_SINCE_1 = (
    *("against easy", "against standard", "against greedy", "turns not seen", "high knock limit"),
    *("for totals", "tiny gin bonus", "large gin bonus", "tiny undercut bonus"),
    "large undercut bonus",
)

_limiting = threading.Lock()
_limits: list[Any] = []  # one for each thread or call within `one_thread`
# Now and not on first use: listing libraries can deadlock with a thread that is loading one.
_thread_pools = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """Limit BLAS to one thread. More gain nothing here, and are 30 times slower when busy."""
    with _limiting:
        _limits.append(None if _limits else _thread_pools.limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _limiting:
            if limit := _limits.pop():
                limit.restore_original_limits()


class Network(NamedTuple):
    """Dense layers with a rectifier between them."""

    weights: list[Floats]
    biases: list[Floats]

    def __call__(self, inputs: Floats) -> Floats:
        """Return the outputs for each row of inputs.

        Since max(x + b, 0) is max(x, -b) + b, each bias is left for the next layer to add. A hidden
        layer then takes one pass over arrays of one shape.
        """
        size = min(len(inputs), 256)  # small enough for the layers to stay in the processor's cache
        outputs = np.empty((len(inputs), len(self.biases[-1])), self.biases[-1].dtype)
        with one_thread():
            bias, floors = self.biases[0], []
            for weights, own in zip(self.weights[1:], self.biases[1:], strict=True):
                floors.append(np.tile(-bias, (size, 1)))
                bias = bias @ weights + own
            hidden = [np.empty_like(floor) for floor in floors]
            for at in range(0, len(inputs), max(size, 1)):
                layer = inputs[at : at + size]
                for weights, floor, out in zip(self.weights, floors, hidden, strict=False):
                    layer = np.matmul(layer, weights, out=out[: len(layer)])
                    np.maximum(layer, floor[: len(layer)], out=layer)
                np.matmul(layer, self.weights[-1], out=outputs[at : at + size])
        outputs += bias
        return outputs


class Brain(NamedTuple):
    reader: Network
    judge: Network
    grid: GridReader | None = None  # the first two releases had none

    def arrays(self) -> dict[str, Floats]:
        return {
            f"{name}_{part}_{layer}": array
            for name, network in self._asdict().items()
            if network
            for part, arrays in network._asdict().items()
            for layer, array in enumerate(arrays)
        }


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    write_safely(path, packed.getvalue())


def save_brain(brain: Brain, path: Path, **extras: Any) -> None:
    save_arrays(path, {"features_version": FEATURES_VERSION, **brain.arrays(), **extras})


def load_brain(file: Path | Traversable) -> Brain:
    with naming(Path(str(file))):
        data = io.BytesIO(file.read_bytes())
    try:
        with np.load(data, allow_pickle=False) as stored:
            version, arrays = int(stored["features_version"]), dict(stored)
    except (ValueError, LookupError, TypeError, EOFError, BadZipFile):
        raise GinError(f"{file.name} is not a file of Expert's weights, like expert.npz.") from None
    if version not in (FEATURES_VERSION, *_ALSO_READ.get(FEATURES_VERSION, ())):
        raise GinError(
            f"Those weights were trained for version {version} of Expert's features, and this "
            f"gin-widget has version {FEATURES_VERSION}."
        )

    def layers(prefix: str) -> list[Floats]:
        count = sum(name.startswith(prefix) for name in arrays)
        return [arrays[f"{prefix}_{layer}"] for layer in range(count)]

    try:
        reader, judge, grid = (
            [layers(f"{name}_weights"), layers(f"{name}_biases")] for name in Brain._fields
        )
        is_whole = all(len(weights) == len(biases) for weights, biases in (reader, judge, grid))
    except KeyError:
        is_whole = False
    if not (is_whole and reader[0] and judge[0]):
        raise GinError(f"{file.name} lacks some of the layers of Expert's networks.")
    if not all(np.isfinite(one).all() for part in (*reader, *judge, *grid) for one in part):
        raise GinError(f"{file.name} has weights that are not numbers, as when training diverges.")
    brain = Brain(Network(*reader), Network(*judge), GridReader(*grid) if grid[0] else None)
    if version == 1:
        for network, names in ((brain.reader, CARD_NAMES), (brain.judge, MOVE_NAMES)):
            is_old = [name.removeprefix("context: ") not in _ADDED_SINCE_1 for name in names]
            first = np.zeros((len(names), len(network.biases[0])), np.float32)
            first[is_old] = network.weights[0]
            network.weights[0] = first
    return brain


@cache
def shipped_brain() -> Brain:
    return load_brain(files(__package__) / "weights.npz")


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(np.minimum(-logits, 60)))
    return chances


def softmax(logits: Floats) -> Floats:
    chances: Floats = logits - logits.max(axis=1, keepdims=True)
    np.exp(chances, out=chances)
    chances /= np.einsum("ij->i", chances)[:, None]  # several times faster than `sum`
    return chances
