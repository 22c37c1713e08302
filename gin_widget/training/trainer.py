"""Trains Expert by self-play, in stages that can each be resumed from.

These commands made the shipped weights, with the trainer of commit 73a0c85:

    git show a4ec468:gin_widget/players/expert/weights.npz > start.npz
    gin-widget train run --start start.npz --hands 4000000 --seed 1

start.npz had already been trained for 4,000,000 hands, half of them for the first release.
"""

import hashlib
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import loky
import numpy as np
from tqdm.auto import tqdm

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.files import naming
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.network import FEATURES_VERSION, Brain, Network, save_brain
from gin_widget.progress_bar import progress_bar
from gin_widget.simulator.jit import wait_for_compiler
from gin_widget.simulator.kernel import card_features, move_features
from gin_widget.training.batches import CardBatch, MoveBatch, card_batches, move_batches
from gin_widget.training.checkpoints import Checkpoint, load_checkpoint, save_checkpoint
from gin_widget.training.examples import Experience, pooled
from gin_widget.training.first_weights import new_network, widened
from gin_widget.training.learner import Learner
from gin_widget.training.losses import judge_loss, reader_loss
from gin_widget.training.practice import play_wave
from gin_widget.training.training_matches import BEST_RESPONSE, SELF_PLAY, TrainingMatches

READER = (card_features.CARD_FEATURES, 64, 32, card_features.ANSWERS)
JUDGE = (move_features.MOVE_FEATURES, 256, 160, 96, outcomes.COUNT + len(outcomes.DEADWOOD_MARKS))

ROOMS, TABLES = 3, 600  # each room is a process's job, with so many tables
WAVES_PER_STAGE = 30  # a wave is one round at every table
FIRST_RATE, FIRST_RATE_FROM_WEIGHTS = 2e-3, 6e-4
MOVE_BATCH, CARD_BATCH = 4096, 4096


class Trainer:
    def __init__(
        self, hands: int, seed: int, tables: int, start: Brain | None, best_response: bool
    ) -> None:
        rng = np.random.default_rng(seed)
        self.seed, self.tables = seed, tables
        self.waves = -(-hands // (ROOMS * tables))
        self._start, self._frozen = start, start if best_response else None
        self.brain = Brain(new_network(READER, rng), new_network(JUDGE, rng))
        if start and best_response:
            self.brain = start
        elif start:
            self.brain = Brain(*map(widened, start, self.brain))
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
        learners = Learner(self.brain.reader, reader_loss), Learner(self.brain.judge, judge_loss)
        recent: list[Experience] = []
        for wave in range(self.done, min(self.done + WAVES_PER_STAGE, self.waves)):
            # Now and then a wave weighs even the unlikely moves, as an analysis will.
            job = partial(play_wave, self.brain, self._frozen, likely_only=wave % 15 > 0)
            playing = workers.map(job, rooms)
            error = self._learn(*learners, pooled(recent), rng) if recent else 0
            played = list(playing)
            rooms = [room for room, _ in played]
            recent = [experience for _, experience in played]
            self.done = wave + 1
            progress.set_postfix_str(f"error in gaps {error:.2f} points", refresh=False)
            progress.update(ROOMS * self.tables)
        self._learn(*learners, pooled(recent), rng)

    def _learn(
        self,
        reader: Learner[Network, CardBatch],
        judge: Learner[Network, MoveBatch],
        wave: Experience,
        rng: np.random.Generator,
    ) -> float:
        """Learn from a wave, and return the error in the gaps between paired moves."""
        first_rate = FIRST_RATE_FROM_WEIGHTS if self._start else FIRST_RATE
        rate = first_rate * ((1 - self.done / self.waves) ** 1.5 + 0.003)
        squared_error = judge.learn(move_batches(wave.moves, wave.pairs, MOVE_BATCH, rng), rate)
        reader.learn(card_batches(wave.cards, CARD_BATCH, rng), rate)
        self.brain = Brain(reader.network, judge.network)
        return float(np.sqrt(squared_error))

    def _settings(self) -> list[int]:
        start = hashlib.sha256()
        for array in self._start.arrays().values() if self._start else ():
            start.update(array.tobytes())
        run = [self.seed, self.tables, self.waves, bool(self._frozen)]
        return [FEATURES_VERSION, *READER, *JUDGE, *run, *start.digest()[:8]]

    def save(self, path: Path) -> None:
        save_checkpoint(Checkpoint(self._settings(), self.done, self.brain), path)

    def resume(self, path: Path) -> None:
        checkpoint = load_checkpoint(path)
        if checkpoint.settings != self._settings():
            raise GinError(
                f"{path} is from a run with other settings. To resume, give the same "
                "--hands, --seed, --start and --best-response. Otherwise use another folder."
            )
        self.done, self.brain = checkpoint.done, checkpoint.brain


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
    wave, workers = ROOMS * tables, loky.get_reusable_executor(ROOMS)
    with progress_bar(trainer.waves * wave, "hands", done=trainer.done * wave) as progress:
        while trainer.done < trainer.waves:
            trainer.run_stage(workers, progress)
            trainer.save(checkpoint)
            save_brain(trainer.brain, weights)
    return weights
