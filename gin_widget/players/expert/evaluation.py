"""Reads the other hand, lists the moves, and judges each: for one seat or thousands at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.cards.card import DECK
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.grid_reader import as_grid, by_place, grid_features
from gin_widget.players.expert.last_discard import foresee_the_offer
from gin_widget.players.expert.network import Brain, one_thread, sigmoid, softmax
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import card_features, levels, lookahead, move_features
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints

PLACES = 64
_SEATS_AT_A_TIME = 96  # so that their cards' features stay in the processor's cache


class Evaluation(NamedTuple):
    """The networks' results. Each array but `odds` has a row for each candidate, seat by seat."""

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


class Reading(NamedTuple):
    """What the readers made of some seats. Each array is by seat, card and answer."""

    odds: Floats
    shifts: Floats  # that the grid reader added to the first reader's log odds

    @classmethod
    def blank(cls, seats: int) -> "Reading":
        return cls(*np.zeros((2, seats, PLACES, card_features.ANSWERS), np.float32))


def no_news(seats: Ints) -> Ints:
    return np.zeros(len(seats), np.int64)


def read(brain: Brain, seats: Ints) -> Floats:
    return read_again(brain, seats, no_news(seats), Reading.blank(len(seats))).odds


def read_again(brain: Brain, seats: Ints, news: Ints, reading: Reading) -> Reading:
    """Update `reading` in place with the readers' answers for each seat.

    If a seat has learnt nothing but the card that it just got, `news` is that card. Only the cards
    near it are then read again, and the grid reader's shifts are kept. That is a little less
    exact, and makes training much quicker. Otherwise `news` is 0.
    """
    for at in range(0, len(seats), _SEATS_AT_A_TIME):
        some = slice(at, at + _SEATS_AT_A_TIME)
        answers = _first_answers(brain, seats[some], news[some])
        if brain.grid:
            is_read, is_new = places_to_read(seats[some], news[some]), news[some] == 0
            if is_new.any():
                first = _spread(answers, is_read)[is_new]
                with one_thread():
                    shifts = brain.grid(grid_features(seats[some][is_new], first))
                as_grid(reading.shifts[some])[:, :, is_new] = shifts
            answers += reading.shifts[some][is_read]
        kernel().spread_answers(seats[some], news[some], sigmoid(answers), reading.odds[some])
    return reading


def first_reading(brain: Brain, seats: Ints) -> Floats:
    """Return the first reader's log odds by seat and place, from which the grid reader starts."""
    news = no_news(seats)
    return _spread(_first_answers(brain, seats, news), places_to_read(seats, news))


def _first_answers(brain: Brain, seats: Ints, news: Ints) -> Floats:
    features = np.empty((len(seats) * len(DECK), card_features.CARD_FEATURES), np.float32)
    return brain.reader(features[: kernel().describe_cards(seats, news, features)])


def places_to_read(seats: Ints, news: Ints) -> NDArray[np.bool_]:
    cards = np.empty(len(seats), np.int64)
    kernel().list_cards_to_read(seats, news, cards)
    return by_place(cards).view(bool)


def _spread(answers: Floats, is_read: NDArray[np.bool_]) -> Floats:
    spread = np.zeros((*is_read.shape, card_features.ANSWERS), np.float32)
    spread[is_read] = answers
    return spread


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
    chances = outcome_chances(brain.judge(features), moves[:, c.KIND])
    foresee_the_offer(seats, odds, moves, chances)
    return Evaluation(odds, moves, features, chances)


def best_moves(brain: Brain, seats: Ints, stakes: Floats, likely_only: bool = True) -> Ints:
    judged = evaluate(brain, seats, likely_only)
    moves: Ints = judged.moves[judged.best(judged.worth(stakes))]
    return moves


def moves_by_rule(seats: Ints, opponents: Ints, rng: np.random.Generator) -> Ints:
    """Return the move of Easy, Standard or Greedy for each seat."""
    moves = np.empty((len(seats), c.SIZE), np.int64)
    dice = rng.random((len(seats), levels.DICE), np.float32)
    kernel().choose_by_rule(seats, opponents, dice, moves)
    return moves
