"""Shuffles examples into batches of one size, since JAX compiles again for each new size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gin_widget.players.expert.evaluation import first_reading, no_news, places_to_read
from gin_widget.players.expert.grid_reader import as_grid, grid_features
from gin_widget.players.expert.network import Brain
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.move_features import MOVE_NAMES
from gin_widget.training.examples import CardExamples, MoveExamples, Positions, some_of

_MELDS, _GINS, _MY_GIN, _MY_GAIN = map(
    MOVE_NAMES.index,
    ("throw: melds", "throw: gins", "one draw: gin again", "one draw: cards melded"),
)
_TURNS_NOT_SEEN = MOVE_NAMES.index("context: turns not seen")


class CardBatch(NamedTuple):
    cards: CardExamples
    counts: Floats  # 1 for an example, and 0 for a row that only fills the batch


class GridBatch(NamedTuple):
    """Each array is by rank, suit and position."""

    features: Floats
    first_reading: Floats
    answers: Floats
    counts: Floats  # 0 also for a card that is buried in the pile


class MoveBatch(NamedTuple):
    moves: MoveExamples
    counts: Floats
    gap_weights: Floats  # for rows 0 and 1, rows 2 and 3, and so on; 0 unless they are a pair


def card_batches(cards: CardExamples, size: int, rng: np.random.Generator) -> Iterator[CardBatch]:
    count = len(cards.answers)
    for rows in np.array_split(rng.permutation(count), -(-count // size)):
        yield CardBatch(some_of(cards, np.resize(rows, size)), _counts(rows, size))


def grid_batch(brain: Brain, positions: Positions, size: int) -> GridBatch:
    rows = np.arange(len(positions.theirs))
    known, theirs = some_of(positions, np.resize(rows, size))
    first = first_reading(brain, known)
    answers = np.zeros_like(first)
    kernel().answer_for_all_cards(theirs, known[:, k.LIMIT].copy(), answers)
    counts = places_to_read(known, no_news(known)) * _counts(rows, size)[:, None]
    return GridBatch(
        grid_features(known, first), *map(as_grid, (first, answers, counts[..., None]))
    )


def grid_batches(
    brain: Brain, positions: Positions, size: int, rng: np.random.Generator
) -> Iterator[GridBatch]:
    count = len(positions.theirs)
    for rows in np.array_split(rng.permutation(count), -(-count // size)):
        yield grid_batch(brain, some_of(positions, rows), size)


def move_batches(
    moves: MoveExamples, pairs: Ints, size: int, rng: np.random.Generator
) -> Iterator[MoveBatch]:
    """Yield every move once, with the two moves of a pair side by side. `size` must be even."""
    count = len(moves.kinds)
    batches = -(-count // (size - 2))  # a batch may get a pair and a move more than another
    for paired, single in zip(
        np.array_split(rng.permutation(pairs), batches),
        np.array_split(rng.permutation(np.setdiff1d(np.arange(count), pairs)), batches),
        strict=True,
    ):
        rows = np.concatenate([paired.ravel(), single])
        batch, gap_weights = some_of(moves, np.resize(rows, size)), np.zeros(size // 2, np.float32)
        gap_weights[: len(paired)] = 1 / _luck_in_gaps(batch, len(paired))
        yield MoveBatch(batch, _counts(rows, size), gap_weights)


def _counts(rows: Ints, size: int) -> Floats:
    return (np.arange(size) < len(rows)).astype(np.float32)


def _luck_in_gaps(examples: MoveExamples, pairs: int) -> Floats:
    """The variance of each pair's target, as fitted to self-play. It spans a factor of twenty."""
    kinds = examples.kinds[: 2 * pairs].reshape(pairs, 2)
    melds, gins, my_gin, my_gain = (
        examples.features[: 2 * pairs, at].reshape(pairs, 2).T
        for at in (_MELDS, _GINS, _MY_GIN, _MY_GAIN)
    )
    my_draw = 10 + 120 * abs(my_gin[0] - my_gin[1]) + 30 * abs(my_gain[0] - my_gain[1])
    their_turn = (32 * melds + 80 * gins + 50 * my_gin).sum(axis=0) * (kinds.max(axis=1) > c.DRAW)
    unlike = 20 * (kinds[:, 0] != kinds[:, 1]) + 150 * (kinds.max(axis=1) >= c.KNOCK)
    # A typed position's targets are the judge's own values, with no draw in them.
    is_typed = examples.features[: 2 * pairs : 2, _TURNS_NOT_SEEN] > 0
    return np.asarray((my_draw + their_turn + unlike) / (1 + 3 * is_typed), np.float32)
