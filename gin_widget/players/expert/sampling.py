"""Deals of the unseen cards that fit what Expert has read.

A typed position or a what-if may leave some of the pile unnamed. Those cards are no random ones:
both players threw them or let them go, so they are high and seldom meld with either hand. The cards
that do meld are therefore in the stock, or in the other hand.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.cards.melds import fillers, single_cards
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import PLACES, deadwood_chances
from gin_widget.players.expert.move_values import MoveValues
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import after_throwing, loose_cards, place, points
from gin_widget.simulator.kernel.card_features import HELD

_SWAPS, _SWAPS_WITH_UNNAMED = 400, 1600  # melds are slower to find among more cards
# How much less likely a hand is for each card in it that they took and have not melded, and for
# each that they have just refused though it would meld.
_MISFIT, _MOST_TRIES = 0.3, 6

# Log odds, fitted to late hands of self-play. A card is likelier to be in the pile than in the
# stock for each of its points, and less likely if it melds 0, 1 or more of a hand's loose cards.
_PER_POINT, _WANTED = 0.05, np.array([0.6, 1.1, 2.6], np.float32)
# With many cards to choose from, the walk would reach its aim by hoarding low cards, where a player
# makes melds and waits for outs. These log odds count by the share of the cards that are unnamed.
_HELD_PER_POINT, _HELD_IF_I_WANT, _PER_UNMATCHED, _PER_OUT = 0.22, 1.7, -2.1, 1.2
_POINTS = np.array([points(1 << at) for at in range(PLACES - 1)] + [0])


class Deals(NamedTuple):
    """Where the unseen cards lie. Each array has a row for each deal."""

    hands: Ints  # the other player's, with the cards that they were seen to take
    stocks: Ints
    unnamed: Ints  # the cards of the pile that the view does not name


def their_deadwood_chances(valued: MoveValues) -> Floats:
    """The chance of each count, from 0 up."""
    marks = deadwood_chances(valued.brain.judge(valued.evaluation.features[:1]))[0]
    shares = outcomes.shares_of_marks(outcomes.DEADWOOD_MARKS)
    chances: Floats = shares / shares.sum(axis=0) @ marks
    return chances


def sample_deals(valued: MoveValues, count: int, rng: np.random.Generator) -> Deals:
    """Deal the other hand, the stock and the unnamed part of the pile, `count` times over."""
    known = valued.known
    hidden = k.hidden_count(valued.known)
    took = int(known[k.THEY_TOOK])
    # In a browser, NumPy's own choice of integer is too narrow to shift into a card's bit.
    places = np.array([place(card.bit) for card in valued.view.unseen], np.int64)
    decks = rng.permuted(np.tile(places, (count, 1)), axis=1)
    held = valued.evaluation.odds[0, :, HELD].clip(0.001, 0.99)
    weights, share, i_want = held / (1 - held), 0.0, np.zeros(PLACES, np.float32)
    if unnamed := max(len(places) - hidden - int(known[k.STOCK]), 0):
        share, i_want = unnamed / (len(places) - hidden), _wanted(int(known[k.HAND]))
        shifts = _HELD_PER_POINT * _POINTS + _HELD_IF_I_WANT * (i_want == _WANTED[-1])
        weights *= np.exp(share * shifts)
    aims = their_deadwood_chances(valued).cumsum().searchsorted(rng.random(count)).astype(np.int64)
    if hidden:
        dice = rng.random((count, _SWAPS_WITH_UNNAMED if unnamed else _SWAPS, 3), np.float32)
        shape = np.float32(share) * np.array([_PER_UNMATCHED, _PER_OUT], np.float32)
        # They may well be waiting for a card that I hold unmatched: that is a reason to hold it.
        live = k.unseen_cards(known) | loose_cards(int(known[k.HAND]))
        kernel().settle_hands(decks, weights, shape, live, hidden, took, aims, dice)
    hands, rest = (1 << decks[:, :hidden]).sum(axis=1) | took, decks[:, hidden:]
    if unnamed:
        odds = _PER_POINT * _POINTS - i_want - [_wanted(hand) for hand in hands.tolist()]
        for_the_pile = np.take_along_axis(odds, rest, axis=1) + rng.logistic(size=rest.shape)
        rest = np.take_along_axis(rest, np.argsort(-for_the_pile, axis=1), axis=1)
    return Deals(hands, rng.permuted(1 << rest[:, unnamed:], axis=1), 1 << rest[:, :unnamed])


def _wanted(hand: int) -> Floats:
    """For each place, how unlikely the holder of this hand was to let that card go by."""
    extra = hand.bit_count() - HAND_SIZE
    unmatched = loose_cards(hand).bit_count() - extra
    wanted = np.zeros(PLACES, np.float32)
    for card in single_cards(fillers(hand)):
        least, fewest, _ = after_throwing(hand | card, 1 + extra)
        wanted[place(card)] = _WANTED[min(max(unmatched - fewest, 0), 2) if least else 2]
    return wanted


def fitting_deals(valued: MoveValues, rng: np.random.Generator) -> Iterator[Deals]:
    """Yield single deals, less most of those whose hand does not fit what the player did."""
    known = valued.known
    just_refused = int(known[k.LAST_THROWN] | known[k.LAST_PASSED] | known[k.SECOND_THROWN])
    while True:
        for _ in range(_MOST_TRIES):
            deal = sample_deals(valued, 1, rng)
            hand = int(deal.hands[0])
            misfits = loose_cards(hand) & int(known[k.THEY_TOOK]) | fillers(hand) & just_refused
            if rng.random() < _MISFIT ** misfits.bit_count():
                break
        yield deal
