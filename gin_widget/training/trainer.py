"""Trains Expert by self-play, in stages that can each be resumed from.

These commands made the shipped weights:

    git show 73a0c85:gin_widget/players/expert/weights.npz > start.npz
    gin-widget train run --start start.npz --hands 1080000 --seed 2

start.npz had been trained for 8,000,000 hands, and had no grid reader.
"""

import hashlib
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import loky
import numpy as np
from tqdm.auto import tqdm

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.files import naming
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.grid_reader import GridReader
from gin_widget.players.expert.network import (
    FEATURES_VERSION,
    Brain,
    Network,
    save_brain,
    shipped_brain,
)
from gin_widget.progress_bar import progress_bar
from gin_widget.simulator.jit import wait_for_compiler
from gin_widget.simulator.kernel import card_features, move_features
from gin_widget.training.batches import (
    CardBatch,
    GridBatch,
    MoveBatch,
    card_batches,
    grid_batches,
    move_batches,
)
from gin_widget.training.checkpoints import Checkpoint, load_checkpoint, save_checkpoint
from gin_widget.training.examples import Experience, pooled
from gin_widget.training.first_weights import new_grid_reader, new_network, widened
from gin_widget.training.learner import Learner
from gin_widget.training.losses import grid_loss, judge_loss, reader_loss
from gin_widget.training.practice import play_wave
from gin_widget.training.training_matches import BEST_RESPONSE, SELF_PLAY, TrainingMatches

READER = (card_features.CARD_FEATURES, 64, 32, card_features.ANSWERS)
JUDGE = (move_features.MOVE_FEATURES, 256, 160, 96, outcomes.COUNT + len(outcomes.DEADWOOD_MARKS))
GRID = 48, 3  # the grid reader's channels, and its layers that mix the cards

ROOMS, TABLES = 3, 600  # each room is a process's job, with so many tables
WAVES_PER_STAGE = 30  # a wave is one round at every table
FIRST_RATE, FIRST_RATE_FROM_WEIGHTS, FIRST_RATE_OF_NEW_GRID = 2e-3, 1.5e-4, 1.3e-3
MOVE_BATCH, CARD_BATCH = 4096, 4096
GRID_BATCH = 128  # a larger one is slower for each position

_DIGEST_SIZE = 8
_SHIPPED_IN_RELEASE_2 = list(bytes.fromhex("f3b53c2120a1522f"))  # what "--start shipped" meant then


class _Learners(NamedTuple):
    reader: Learner[Network, CardBatch]
    judge: Learner[Network, MoveBatch]
    grid: Learner[GridReader, GridBatch]


class Trainer:
    def __init__(
        self, hands: int, seed: int, tables: int, start: Brain | None, best_response: bool
    ) -> None:
        rng = np.random.default_rng(seed)
        self.seed, self.tables = seed, tables
        self.waves = -(-hands // (ROOMS * tables))
        self._start, self._frozen = start, start if best_response else None
        reader, judge = new_network(READER, rng), new_network(JUDGE, rng)
        if start and best_response:
            reader, judge = start.reader, start.judge
        elif start:
            reader, judge = widened(start.reader, reader), widened(start.judge, judge)
        grid, self._grid_rate = new_grid_reader(*GRID, rng), FIRST_RATE_OF_NEW_GRID
        if start and start.grid and (best_response or _shapes(start.grid) == _shapes(grid)):
            grid, self._grid_rate = start.grid, FIRST_RATE_FROM_WEIGHTS
        self.brain = Brain(reader, judge, grid)
        self.done = 0

    def run_stage(self, workers: Executor, progress: "tqdm[Any]") -> None:
        """Train for one stage, learning from the last wave while the workers play the next.

        The workers have a copy of the weights, so neither their order nor the number of cores
        changes the result. A stage depends only on the seed and the last checkpoint, so resuming
        does not change it either. The optimisers start afresh, so a checkpoint needs only weights.
        """
        rng, *room_rngs = np.random.default_rng([self.seed, self.done]).spawn(1 + ROOMS)
        curriculum = BEST_RESPONSE if self._frozen else SELF_PLAY
        rooms = [TrainingMatches(self.tables, curriculum, one) for one in room_rngs]
        reader, judge, grid = self.brain
        assert grid is not None
        learners = _Learners(
            Learner(reader, reader_loss), Learner(judge, judge_loss), Learner(grid, grid_loss)
        )
        recent: list[Experience] = []
        for wave in range(self.done, min(self.done + WAVES_PER_STAGE, self.waves)):
            # Now and then a wave weighs even the unlikely moves, as an analysis will.
            job = partial(play_wave, self.brain, self._frozen, likely_only=wave % 15 > 0)
            playing = workers.map(job, rooms)
            error = self._learn(learners, pooled(recent), rng) if recent else 0
            played = list(playing)
            rooms = [room for room, _ in played]
            recent = [experience for _, experience in played]
            self.done = wave + 1
            progress.set_postfix_str(f"error in gaps {error:.2f} points", refresh=False)
            progress.update(ROOMS * self.tables)
        self._learn(learners, pooled(recent), rng)

    def _learn(self, learners: _Learners, wave: Experience, rng: np.random.Generator) -> float:
        """Learn from a wave, and return the error in the gaps between paired moves."""
        decay = (1 - self.done / self.waves) ** 1.5 + 0.003
        rate = decay * (FIRST_RATE_FROM_WEIGHTS if self._start else FIRST_RATE)
        reader, judge, grid = learners
        grid.learn(
            grid_batches(self.brain, wave.positions, GRID_BATCH, rng), decay * self._grid_rate
        )
        squared_error = judge.learn(move_batches(wave.moves, wave.pairs, MOVE_BATCH, rng), rate)
        reader.learn(card_batches(wave.cards, CARD_BATCH, rng), rate)
        self.brain = Brain(reader.network, judge.network, grid.network)
        return float(np.sqrt(squared_error))

    def _settings(self) -> list[int]:
        run = [self.seed, self.tables, self.waves, bool(self._frozen)]
        return [FEATURES_VERSION, *READER, *JUDGE, *run, *_digest(self._start)]

    def save(self, path: Path) -> None:
        save_checkpoint(Checkpoint(self._settings(), self.done, self.brain), path)

    def resume(self, path: Path) -> None:
        checkpoint = load_checkpoint(path)
        # The first setting is the version, which loading has checked.
        stored, own = checkpoint.settings[1:], self._settings()[1:]
        if stored[-_DIGEST_SIZE:] == _SHIPPED_IN_RELEASE_2 and self._start is shipped_brain():
            if self._frozen:
                raise GinError(
                    f"{path} is a best response to the weights of an earlier release. "
                    "To resume, give that release's weights.npz as --start."
                )
            stored[-_DIGEST_SIZE:] = own[-_DIGEST_SIZE:]
        if stored != own:
            raise GinError(
                f"{path} is from a run with other settings. To resume, give the same "
                "--hands, --seed, --start and --best-response. Otherwise use another folder."
            )
        self.done = checkpoint.done
        self.brain = checkpoint.brain._replace(grid=checkpoint.brain.grid or self.brain.grid)


def _shapes(grid: GridReader) -> list[tuple[int, ...]]:
    return [weights.shape for weights in grid.weights]


def _digest(brain: Brain | None) -> list[int]:
    digest = hashlib.sha256()
    for array in brain.arrays().values() if brain else ():
        digest.update(array.tobytes())
    return list(digest.digest()[:_DIGEST_SIZE])


def train(
    folder: Path,
    hands: int,
    seed: int,
    tables: int = TABLES,
    *,
    start: Brain | None = None,
    best_response: bool = False,
) -> Path:
    """Train, or go on from the folder's checkpoint. Returns the path of the weights.

    A best response plays only against the weights that it starts from, which stay as they are.
    """
    hands = whole_number(hands, "hands", 1, 10**12)
    seed = whole_number(seed, "seed", 0, 2**62)
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.npz"
    weights = folder / "expert.npz"
    trainer = Trainer(hands, seed, tables, start, best_response)
    if checkpoint.exists():
        trainer.resume(checkpoint)
        save_brain(trainer.brain, weights)  # the run may have been stopped between the two files
    wait_for_compiler()
    # The workers may wait long for the learner, and would otherwise be stopped as idle.
    wave, workers = ROOMS * tables, loky.get_reusable_executor(ROOMS, timeout=600)
    with progress_bar(trainer.waves * wave, "hands", done=trainer.done * wave) as progress:
        while trainer.done < trainer.waves:
            trainer.run_stage(workers, progress)
            trainer.save(checkpoint)
            save_brain(trainer.brain, weights)
    return weights
