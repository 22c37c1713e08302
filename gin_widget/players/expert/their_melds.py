"""From the reader's chances for single cards to chances for the other player's melds."""

from functools import cache
from itertools import combinations

import numpy as np

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import is_meld
from gin_widget.engine.cards.outs import neighbours
from gin_widget.simulator.kernel.arrays import Floats, Ints

_ROUNDS = 12
# A card of a longer meld is in several melds of three, so their chances add up to more than its.
_OVERLAP = 1.25


@cache
def _melds() -> tuple[list[Hand], Ints]:
    """Each meld of three, and where its cards are in the deck."""
    found = {
        bits
        for card in DECK
        for a, b in combinations(neighbours(card), 2)
        if is_meld(bits := card.bit | a.bit | b.bit)
    }
    melds = [Hand.from_bits(bits) for bits in sorted(found)]
    return melds, np.array([[DECK.index(card) for card in meld] for meld in melds])


def meld_chances(held: Floats, loose: Floats) -> dict[Hand, float]:
    """The chance that they hold each meld of three. Both arrays are in the order of the deck.

    Each card's chance of being in a meld is shared among its melds, by proportional fitting.
    """
    melds, members = _melds()
    melded = _OVERLAP * (held - loose).clip(0)
    chances = held[members].prod(axis=1)
    for _ in range(_ROUNDS):
        explained = np.bincount(members.ravel(), chances.repeat(3), len(DECK))
        chances *= (melded / explained.clip(1e-9))[members].prod(axis=1) ** (1 / 3)
    # A meld is no likelier than its least likely card, and just as likely if the others were seen.
    least, was_seen = held[members].min(axis=1), (held[members] == 1).sum(axis=1) >= 2
    chances = np.where(was_seen, least, np.minimum(chances, least))
    return dict(zip(melds, chances.tolist(), strict=True))
