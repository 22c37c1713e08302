"""Trains Expert by self-play, in stages that can each be resumed from.

These commands made the shipped weights:

    git show a4ec468:gin_widget/players/expert/weights.npz > start.npz
    gin-widget train run --start start.npz --hands 4000000 --seed 1

start.npz had already been trained for 4,000,000 hands, half of them for the first release.
"""

import hashlib
from collections.abc import Iterator
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import loky
import numpy as np
from tqdm.auto import tqdm

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.files import naming
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.network import (
    FEATURES_VERSION,
    Brain,
    one_thread,
    save_arrays,
    save_brain,
)
from gin_widget.progress_bar import progress_bar
from gin_widget.simulator.jit import wait_for_compiler
from gin_widget.simulator.kernel import card_features, move_features
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.training.examples import Experience, some_of
from gin_widget.training.gradients import (
    Learner,
    card_gradients,
    move_gradients,
    new_network,
    widened,
)
from gin_widget.training.practice import Practice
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
            self.brain = deepcopy(start)
        elif start:
            self.brain = Brain(*map(widened, start, self.brain))
        self.reader, self.judge = Learner(self.brain.reader), Learner(self.brain.judge)
        self.done = 0

    def run_stage(self, workers: Executor, progress: "tqdm[Any]") -> None:
        """Train for one stage, learning from the last wave while the workers play the next.

        The workers have a copy of the weights, so neither their order nor the number of cores
        changes the result. A stage depends only on the seed and the last checkpoint, so resuming
        does not change it either.
        """
        rng, *room_rngs = np.random.default_rng([self.seed, self.done]).spawn(1 + ROOMS)
        curriculum = BEST_RESPONSE if self._frozen else SELF_PLAY
        rooms = [TrainingMatches(self.tables, curriculum, one) for one in room_rngs]
        recent: list[Experience] = []
        for wave in range(self.done, min(self.done + WAVES_PER_STAGE, self.waves)):
            # Now and then a wave weighs even the unlikely moves, as an analysis will.
            job = partial(_play, deepcopy(self.brain), self._frozen, likely_only=wave % 15 > 0)
            playing = workers.map(job, rooms)
            error = self._learn(recent, rng)
            played = list(playing)
            rooms = [room for room, _ in played]
            recent = [experience for _, experience in played]
            self.done = wave + 1
            progress.set_postfix_str(f"error in gaps {error:.2f} points", refresh=False)
            progress.update(ROOMS * self.tables)
        self._learn(recent, rng)

    def _learn(self, recent: list[Experience], rng: np.random.Generator) -> float:
        """Learn from the latest waves, and return the error in the gaps between paired moves."""
        first_rate = FIRST_RATE_FROM_WEIGHTS if self._start else FIRST_RATE
        rate = first_rate * ((1 - self.done / self.waves) ** 1.5 + 0.003)
        errors = []
        for moves, pairs, _ in reversed(recent):
            for rows, paired in _move_batches(len(moves.kinds), pairs, rng):
                gradients, error = move_gradients(self.brain.judge, some_of(moves, rows), paired)
                self.judge.descend(gradients, rate)
                errors.append(error)
        for *_, cards in recent:
            order = rng.permutation(len(cards.answers))
            for rows in np.array_split(order, max(len(order) // CARD_BATCH, 1)):
                self.reader.descend(card_gradients(self.brain.reader, some_of(cards, rows)), rate)
        return float(np.sqrt(sum(errors) / max(len(errors), 1)))

    def _state(self) -> list[Floats]:
        learners = (self.reader, self.judge)
        return [a for one in learners for a in (*one.parameters, *one.means, *one.squares)]

    def _settings(self) -> list[int]:
        start = hashlib.sha256()
        for array in self._start.arrays().values() if self._start else ():
            start.update(array.tobytes())
        run = [self.seed, self.tables, self.waves, bool(self._frozen)]
        return [FEATURES_VERSION, *READER, *JUDGE, *run, *start.digest()[:8]]

    def save(self, checkpoint: Path) -> None:
        state = {f"arr_{number}": array for number, array in enumerate(self._state())}
        save_arrays(checkpoint, state | {"settings": self._settings(), "done": self.done})

    def resume(self, checkpoint: Path) -> None:
        with np.load(checkpoint, allow_pickle=False) as stored:
            if stored["settings"].tolist() != self._settings():
                raise GinError(
                    f"{checkpoint} is from a run with other settings. To resume, give the same "
                    "--hands, --seed, --start and --best-response. Otherwise use another folder."
                )
            for number, array in enumerate(self._state()):
                array[...] = stored[f"arr_{number}"]
            self.done = int(stored["done"])


def _play(
    brain: Brain, frozen: Brain | None, room: TrainingMatches, likely_only: bool
) -> tuple[TrainingMatches, Experience]:
    wait_for_compiler()
    with one_thread():
        practice = Practice(brain, frozen, room.deal(), room.rng)
        experience = practice.play(likely_only)
        room.score(practice.results)
    return room, experience


def _move_batches(count: int, pairs: Ints, rng: np.random.Generator) -> Iterator[tuple[Ints, int]]:
    """Each batch's rows, and the number of pairs with which they begin."""
    singles = rng.permutation(np.setdiff1d(np.arange(count), pairs))
    batches = max(count // MOVE_BATCH, 1)
    for paired, single in zip(
        np.array_split(rng.permutation(pairs), batches),
        np.array_split(singles, batches),
        strict=True,
    ):
        yield np.concatenate([paired.ravel(), single]), len(paired)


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
    with (
        progress_bar(trainer.waves * wave, "hands", done=trainer.done * wave) as progress,
        one_thread(),
    ):
        while trainer.done < trainer.waves:
            trainer.run_stage(workers, progress)
            trainer.save(checkpoint)
            save_brain(trainer.brain, weights)
    return weights
