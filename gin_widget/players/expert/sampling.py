"""Deals of the unseen cards that fit what Expert has read."""

from collections.abc import Iterator

import numpy as np

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import fillers
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import deadwood_chances
from gin_widget.players.expert.move_values import MoveValues
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import loose_cards, place
from gin_widget.simulator.kernel.card_features import HELD

_SWAPS = 400
# How much less likely a hand is for each card in it that they took and have not melded, and for
# each that they have just refused though it would meld.
_MISFIT, _MOST_TRIES = 0.3, 6


def their_deadwood_chances(valued: MoveValues) -> Floats:
    """The chance of each count, from 0 up."""
    marks = deadwood_chances(valued.brain.judge(valued.evaluation.features[:1]))[0]
    shares = outcomes.shares_of_marks(outcomes.DEADWOOD_MARKS)
    chances: Floats = shares / shares.sum(axis=0) @ marks
    return chances


def sample_deals(valued: MoveValues, count: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The other hand and the stock, so many times over."""
    known = valued.known
    hidden = k.hidden_count(valued.known)
    took = int(known[k.THEY_TOOK])
    # In a browser, NumPy's own choice of integer is too narrow to shift into a card's bit.
    places = np.array([place(card.bit) for card in valued.view.unseen], np.int64)
    decks = rng.permuted(np.tile(places, (count, 1)), axis=1)
    held = valued.evaluation.odds[0, :, HELD].clip(0.001, 0.99)
    aims = their_deadwood_chances(valued).cumsum().searchsorted(rng.random(count)).astype(np.int64)
    if hidden:
        dice = rng.random((count, _SWAPS, 3), np.float32)
        kernel().settle_hands(decks, held / (1 - held), hidden, took, aims, dice)
    cards = 1 << decks
    stocks = rng.permuted(cards[:, hidden:], axis=1)[:, : known[k.STOCK]]
    return cards[:, :hidden].sum(axis=1) | took, np.ascontiguousarray(stocks)


def fitting_hands(valued: MoveValues, rng: np.random.Generator) -> Iterator[Hand]:
    """Sampled hands, less most of those that a player would say do not fit what they did."""
    known = valued.known
    just_refused = int(known[k.LAST_THROWN] | known[k.LAST_PASSED] | known[k.SECOND_THROWN])
    while True:
        for _ in range(_MOST_TRIES):
            hand = int(sample_deals(valued, 1, rng)[0][0])
            misfits = loose_cards(hand) & int(known[k.THEY_TOOK]) | fillers(hand) & just_refused
            if rng.random() < _MISFIT ** misfits.bit_count():
                break
        yield Hand.from_bits(hand)
