"""The file from which a training run goes on."""

import io
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from gin_widget.engine.errors import GinError
from gin_widget.files import naming
from gin_widget.players.expert.network import Brain, Network, load_brain, save_brain


class Checkpoint(NamedTuple):
    settings: list[int]  # which a run must share in order to resume
    done: int  # waves
    brain: Brain


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    """Write a file of weights that also says how far its run has got."""
    save_brain(checkpoint.brain, path, settings=checkpoint.settings, done=checkpoint.done)


def load_checkpoint(path: Path) -> Checkpoint:
    with naming(path):
        data = io.BytesIO(path.read_bytes())
    try:
        with np.load(data, allow_pickle=False) as stored:
            settings, done = stored["settings"].tolist(), int(stored["done"])
            released = _brain_of_release_2(stored) if "arr_0" in stored else None
    except (ValueError, LookupError, TypeError, EOFError, BadZipFile):
        raise GinError(
            f"{path} is damaged, or is not a checkpoint. To go on from the run's weights, "
            "train in another folder, and give its expert.npz as --start."
        ) from None
    return Checkpoint(settings, done, released or load_brain(path))


def _brain_of_release_2(stored: Any) -> Brain:
    """That release numbered its arrays. Each network's were followed by its optimiser's."""

    def network(first: int, layers: int) -> Network:
        arrays = [stored[f"arr_{first + at}"] for at in range(2 * layers)]
        return Network(arrays[:layers], arrays[layers:])

    return Brain(network(0, 3), network(18, 4))
