"""Reads the other hand, lists the moves, and judges each: for one seat or thousands at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.cards import DECK
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.jit import kernel
from gin_widget.players.expert.kernel import card_features, lookahead, move_features
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel.arrays import Floats, Ints
from gin_widget.players.expert.network import Brain, sigmoid, softmax

PLACES = 64


class Evaluation(NamedTuple):
    """All but the odds have a row for each candidate, in the order of their seats."""

    odds: Floats  # by seat, card and the reader's answer
    moves: Ints
    features: Floats
    chances: Floats  # of each outcome

    def worth(self, stakes: Floats) -> Floats:
        """Each candidate's expectation, given a row of stakes for each seat."""
        expected: Floats = np.einsum("ij,ij->i", self.chances, stakes[self.moves[:, c.SEAT]])
        return expected

    def best(self, worth: NDArray[np.floating]) -> Ints:
        """Each seat's row of most worth; the first, if several tie."""
        seats = self.moves[:, c.SEAT]
        numbers = np.arange(len(self.odds))
        most = np.maximum.reduceat(worth, np.searchsorted(seats, numbers))
        rows = np.flatnonzero(worth == most[seats])
        best: Ints = rows[np.searchsorted(seats[rows], numbers)]
        return best


def read(brain: Brain, seats: Ints) -> Floats:
    features = np.empty((len(seats) * len(DECK), card_features.CARD_FEATURES), np.float32)
    answers = sigmoid(brain.reader(features[: kernel().describe_cards(seats, features)]))
    odds = np.zeros((len(seats), PLACES, card_features.ANSWERS), np.float32)
    kernel().spread_answers(seats, answers, odds)
    return odds


def outcome_chances(answers: Floats, kinds: Ints) -> Floats:
    return softmax(answers[:, : outcomes.COUNT] + outcomes.RULED_OUT[kinds])


def deadwood_chances(answers: Floats) -> Floats:
    """The chance of each mark for the other player's deadwood."""
    return softmax(answers[:, outcomes.COUNT :])


def describe(seats: Ints, odds: Floats, moves: Ints) -> Floats:
    features = np.zeros((len(moves), move_features.MOVE_FEATURES), np.float32)
    scratch = np.zeros((PLACES, lookahead.SCRATCH), np.float32)
    kernel().describe_candidates(seats, odds, moves, scratch, features)
    return features


def evaluate(
    brain: Brain, seats: Ints, likely_only: bool = False, odds: Floats | None = None
) -> Evaluation:
    odds = read(brain, seats) if odds is None else odds
    moves = np.empty((len(seats) * c.MOST_PER_SEAT, c.SIZE), np.int64)
    moves = moves[: kernel().list_candidates(seats, likely_only, moves)]
    features = describe(seats, odds, moves)
    return Evaluation(
        odds, moves, features, outcome_chances(brain.judge(features), moves[:, c.KIND])
    )
