"""Trains Expert from nothing by self-play, in stages that can each be resumed from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.jit import wait_for_compiler
from gin_widget.players.expert.kernel import card_features, move_features
from gin_widget.players.expert.kernel.arrays import Floats
from gin_widget.players.expert.network import (
    FEATURES_VERSION,
    Brain,
    one_thread,
    save_arrays,
    save_brain,
)
from gin_widget.training.examples import Examples, MoveExamples, practise, some_of
from gin_widget.training.gradients import Learner, card_gradients, move_gradients, new_network
from gin_widget.training.training_matches import TrainingMatches

READER = (card_features.CARD_FEATURES, 48, 32, card_features.ANSWERS)
JUDGE = (move_features.MOVE_FEATURES, 192, 96, 64, outcomes.COUNT + len(outcomes.DEADWOOD_MARKS))

TABLES = 500
WAVES_PER_STAGE = 50  # a wave is one round at every table
FIRST_RATE = 2e-3
MOVE_BATCH, CARD_BATCH = 3072, 2048


class Trainer:
    def __init__(self, hands: int, seed: int, tables: int) -> None:
        rng = np.random.default_rng(seed)
        self.seed = seed
        self.tables = tables
        self.waves = -(-hands // tables)
        self.brain = Brain(new_network(READER, rng), new_network(JUDGE, rng))
        self.reader, self.judge = Learner(self.brain.reader), Learner(self.brain.judge)
        self.done = 0

    def run_stage(self, progress: "tqdm[Any]") -> None:
        """A stage depends only on the seed and the last checkpoint, so resuming changes nothing."""
        rng = np.random.default_rng([self.seed, self.done])
        matches = TrainingMatches(self.tables, rng)
        previous: list[MoveExamples] = []
        for wave in range(self.done, min(self.done + WAVES_PER_STAGE, self.waves)):
            left = 1 - wave / self.waves
            rate = FIRST_RATE * (left**1.5 + 0.003)
            # One wave in ten weighs even the unlikely moves, as an analysis will.
            moves, cards = practise(self.brain, matches, 0.25 + 0.75 * left, wave % 10 > 0)
            errors = []
            for examples in (moves, *previous):
                for batch in _batches(examples, MOVE_BATCH, rng):
                    gradients, error = move_gradients(self.brain.judge, batch)
                    self.judge.descend(gradients, rate)
                    errors.append(error)
            for card_batch in _batches(cards, CARD_BATCH, rng):
                self.reader.descend(card_gradients(self.brain.reader, card_batch), rate)
            previous, self.done = [moves], wave + 1
            progress.set_postfix_str(f"error {np.mean(errors) ** 0.5:.1f} points", refresh=False)
            progress.update(self.tables)

    def _state(self) -> list[Floats]:
        learners = (self.reader, self.judge)
        return [a for one in learners for a in (*one.parameters, *one.means, *one.squares)]

    def _settings(self) -> list[int]:
        return [FEATURES_VERSION, self.seed, self.tables, self.waves]

    def save(self, checkpoint: Path) -> None:
        state = {f"arr_{number}": array for number, array in enumerate(self._state())}
        save_arrays(checkpoint, state | {"settings": self._settings(), "done": self.done})

    def resume(self, checkpoint: Path) -> None:
        with np.load(checkpoint, allow_pickle=False) as stored:
            if stored["settings"].tolist() != self._settings():
                raise GinError(
                    f"{checkpoint} is from a run with other settings. Use another folder."
                )
            for number, array in enumerate(self._state()):
                array[...] = stored[f"arr_{number}"]
            self.done = int(stored["done"])


def _batches(examples: Examples, size: int, rng: np.random.Generator) -> Iterator[Examples]:
    count = len(examples.features)
    for rows in np.array_split(rng.permutation(count), max(count // size, 1)):
        yield some_of(examples, rows)


def train(folder: Path, hands: int, seed: int, tables: int = TABLES) -> Path:
    """Train, or go on from the folder's checkpoint. Returns the path of the weights."""
    hands = whole_number(hands, "hands", 1, 10**12)
    seed = whole_number(seed, "seed", 0, 2**62)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.npz"
    weights = folder / "expert.npz"
    trainer = Trainer(hands, seed, tables)
    if checkpoint.exists():
        trainer.resume(checkpoint)
    wait_for_compiler()
    with tqdm(
        total=trainer.waves * tables, initial=trainer.done * tables, unit=" hands"
    ) as progress:
        while trainer.done < trainer.waves:
            with one_thread():
                trainer.run_stage(progress)
            trainer.save(checkpoint)
            save_brain(trainer.brain, weights)
    return weights
