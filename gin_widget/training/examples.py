"""What the networks learn from, and the examples whose truth is known at once."""

from typing import NamedTuple, TypeVar

import numpy as np

from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import Evaluation, describe, read
from gin_widget.players.expert.network import Brain
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import card_features
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.parallel_rounds import CARD_BITS

CARDS_READ = 2  # at each decision


class MoveExamples(NamedTuple):
    features: Floats
    kinds: Ints
    chances: Floats
    their_deadwood: Ints


class CardExamples(NamedTuple):
    features: Floats
    answers: Floats


class Positions(NamedTuple):
    """What the grid reader learns from. Its inputs are large, so they are made batch by batch."""

    known: Ints
    theirs: Ints


class Experience(NamedTuple):
    moves: MoveExamples
    pairs: Ints  # rows of the moves that had the same luck, so that their gap can be learnt
    cards: CardExamples
    positions: Positions


Examples = TypeVar("Examples", MoveExamples, CardExamples, Positions)


def some_of(examples: Examples, rows: Ints) -> Examples:
    return type(examples)._make(column[rows] for column in examples)


def joined(batches: list[Examples]) -> Examples:
    return type(batches[0])._make(np.concatenate(column) for column in zip(*batches, strict=True))


def pooled(rooms: list[Experience]) -> Experience:
    firsts = np.cumsum([0, *(len(room.moves.kinds) for room in rooms[:-1])])
    return Experience(
        joined([room.moves for room in rooms]),
        np.concatenate([room.pairs + first for room, first in zip(rooms, firsts, strict=True)]),
        joined([room.cards for room in rooms]),
        joined([room.positions for room in rooms]),
    )


def _deadwood(hands: Ints) -> Ints:
    counts = np.empty(len(hands), np.int64)
    kernel().count_deadwood(hands, counts)
    return counts


def as_judged(judged: Evaluation, rows: Ints, theirs: Ints) -> MoveExamples:
    """Return moves as examples with the judge's own chances. `theirs` is each seat's other hand."""
    moves = judged.moves[rows]
    deadwood = _deadwood(theirs[moves[:, c.SEAT]])
    return MoveExamples(judged.features[rows], moves[:, c.KIND], judged.chances[rows], deadwood)


def knock_examples(judged: Evaluation, rows: Ints, theirs: Ints) -> MoveExamples:
    """Return knocks as examples with their true results, which are known even if not played."""
    results = np.empty((len(rows), t.RESULT_SIZE), np.int64)
    kernel().score_all(judged.moves[rows], theirs[judged.moves[rows, c.SEAT]], results)
    return as_judged(judged, rows, theirs)._replace(chances=outcomes.certainty(results, 0))


def card_examples(known: Ints, theirs: Ints, rng: np.random.Generator) -> CardExamples:
    seats = np.arange(len(known)).repeat(CARDS_READ)
    cards = rng.choice(CARD_BITS, len(seats))
    readable = cards & known[seats, k.PILE] & ~known[seats, k.TOP] == 0
    seats, cards = seats[readable], cards[readable]
    features = np.empty((len(seats), card_features.CARD_FEATURES), np.float32)
    answers = np.empty((len(seats), card_features.ANSWERS), np.float32)
    kernel().make_examples(known[seats], theirs[seats], cards, features, answers)
    return CardExamples(features, answers)


def as_if_typed(known: Ints, rng: np.random.Generator) -> Ints:
    """The same seats, knowing as little of the play as someone who types a position in."""
    typed = known.copy()
    no_pile, no_takes, no_throws = rng.random((3, len(known))) < [[0.6], [0.5], [0.8]]
    typed[:, k.I_TOOK], typed[:, k.I_THREW] = known[:, k.JUST_TAKEN], 0
    typed[:, k.THEIR_WINS] = typed[:, k.PASSED] = typed[:, k.LAST_PASSED :] = 0
    typed[no_takes, k.THEY_TOOK] = typed[no_takes, k.LAST_TAKEN] = 0
    typed[:, k.THROWN] = known[:, k.LAST_THROWN : k.LAST_PASSED].sum(axis=1) & known[:, k.THROWN]
    typed[no_throws, k.SECOND_THROWN : k.LAST_PASSED] = 0
    typed[no_throws, k.THROWN] = typed[no_throws, k.LAST_THROWN] = (
        known[no_throws, k.TOP] & known[no_throws, k.THROWN]
    )
    typed[:, k.TURNS_SINCE_TAKE] = (typed[:, k.LAST_THROWN : k.LAST_PASSED] > 0).sum(axis=1)
    typed[no_pile, k.PILE] &= typed[no_pile, k.TOP] | typed[no_pile, k.THROWN]
    _order_as_typed(typed)
    return typed


def _order_as_typed(typed: Ints) -> None:
    """Give the order that a typed position has: their takes, and then up to three discards."""
    took, throws = typed[:, k.THEY_TOOK], typed[:, k.TURNS_SINCE_TAKE]
    last, second, third = typed[:, k.LAST_THROWN : k.LAST_PASSED].T
    typed[:, k.AGE_1] = last | third | took * (throws & 1)
    typed[:, k.AGE_2] = second | third | took * (throws >> 1)
    typed[:, k.THROWN_AFTER_TAKE] = np.choose(throws, [0, last, second, third]) * (took != 0)


def typed_examples(brain: Brain, typed: Ints, moves: Ints, informed: MoveExamples) -> MoveExamples:
    """Return examples that teach a seat without its history to give the same average answers."""
    return informed._replace(features=describe(typed, read(brain, typed), moves))
