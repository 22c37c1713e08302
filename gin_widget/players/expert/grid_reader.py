"""The second reader, which sees all the cards at once and corrects the first reader's answers.

Its arrays are by rank, suit, seat and channel. A card hears from the ranks on either side in its
suit, from its own rank, and from the whole deck. So it treats all the suits alike.
"""

from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.card_features import ANSWERS

RANKS, SUITS, PLACES_PER_SUIT = 13, 4, 16
AGES = [k.AGE_1, k.AGE_2, k.AGE_4, k.AGE_8]
SOURCES = 4  # below, the card itself, above, and its rank

_ACTS = [k.THEY_TOOK, k.THROWN, k.PASSED]
_SETS = [*_ACTS, k.HAND, k.PILE, k.TOP, k.I_TOOK, k.I_THREW, k.THROWN_AFTER_TAKE]
_FADING = np.array([0.5, 0.85], np.float32)[:, None] ** np.arange(16, dtype=np.float32)
_POINTS = np.minimum(np.arange(1, RANKS + 1), 10)
_OF_RANK = np.array([_POINTS / 5 - 1, _POINTS == 10, *np.eye(RANKS)[[0, -1]]], np.float32)
_OF_SEAT = 6
GRID_FEATURES = ANSWERS + len(_SETS) + len(_FADING) * len(_ACTS) + len(_OF_RANK) + _OF_SEAT


class GridReader(NamedTuple):
    """A layer that embeds each card, layers that mix the cards, and a layer that answers.

    The first layer has a bias for each rank. Each mixing layer follows one that sums up the deck.
    """

    weights: list[Floats]
    biases: list[Floats]

    def __call__(self, features: Floats, xp: ModuleType = np) -> Floats:
        """Return what to add to each of the first reader's log odds. In training, `xp` is JAX's."""
        cards = xp.maximum(features @ self.weights[0] + self.biases[0], 0)
        edge, size = xp.zeros_like(cards[:1]), cards.shape[-1]
        for at in range(1, len(self.weights) - 1, 2):
            (to_deck, mix), (of_deck, of_card) = self.weights[at : at + 2], self.biases[at : at + 2]
            below, own, above, rank = mix[: SOURCES * size].reshape(SOURCES, size, size)
            ranks = (cards[:, 0] + cards[:, 1] + cards[:, 2] + cards[:, 3]) / 2
            deck = xp.maximum(ranks.mean(axis=0) @ to_deck + of_deck, 0)
            pooled = ranks @ rank + (deck @ mix[SOURCES * size :] + of_card)
            padded = xp.concatenate([edge, cards, edge])
            heard = padded[:-2] @ below + cards @ own + padded[2:] @ above + pooled[:, None]
            cards = cards + xp.maximum(heard, 0)
        shifts: Floats = cards @ self.weights[-1] + self.biases[-1]
        return shifts


def by_place(cards: Ints) -> NDArray[np.uint8]:
    """Return sets of cards as 0 or 1 for each of the 64 places, along a new last axis."""
    octets = np.ascontiguousarray(cards[..., None], "<i8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")


def as_grid(places: Floats) -> Floats:
    """Return a view by rank, suit and seat of an array that is by seat and place."""
    by_suit = places.reshape(len(places), SUITS, PLACES_PER_SUIT, places.shape[-1])
    return by_suit[:, :, :RANKS].transpose(2, 1, 0, 3)


def grid_features(seats: Ints, first_reading: Floats) -> Floats:
    """Return the inputs. `first_reading` is the first reader's log odds, by seat and place."""
    sets = by_place(seats[:, _SETS + AGES].T)
    ones, twos, fours, eights = sets[len(_SETS) :]
    fading = _FADING[:, ones + 2 * twos + 4 * fours + 8 * eights]
    planes = np.empty((GRID_FEATURES, *sets.shape[1:]), np.float32)
    stock, thrown = seats[:, k.STOCK], sets[_SETS.index(k.THROWN)].sum(axis=1, dtype=np.int64)
    of_seat = [
        stock / 15 - 1,
        seats[:, k.LIMIT].clip(0, 30) / 10 - 1,
        (FULL_STOCK - stock - 2 * thrown - 3).clip(0, 17) / 17,  # turns not seen, if typed in
        *(seats[:, k.OPPONENT] == level for level in (k.EASY, k.STANDARD, k.GREEDY)),
    ]
    of_rank = np.zeros((len(_OF_RANK), SUITS, PLACES_PER_SUIT), np.float32)
    of_rank[..., :RANKS] = _OF_RANK[:, None]
    at = 0
    for part in (
        first_reading.transpose(2, 0, 1).clip(-12, 12) / 4,
        sets[: len(_SETS)],
        *(sets[: len(_ACTS)] * one for one in fading),
        of_rank.reshape(len(_OF_RANK), 1, -1),
        np.array(of_seat)[..., None],
    ):
        planes[at : at + len(part)] = part
        at += len(part)
    return np.ascontiguousarray(as_grid(planes.transpose(1, 2, 0)))
