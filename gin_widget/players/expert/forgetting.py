"""What a seat would know if it had not seen some of the other player's moves."""

from gin_widget.players.expert.grid_reader import AGES, by_place
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Ints

_TAKES = [k.THEY_TOOK, k.LAST_TAKEN]
_REFUSALS = [
    *(k.THROWN, k.LAST_THROWN, k.SECOND_THROWN, k.THIRD_THROWN, k.THROWN_AFTER_TAKE),
    *(k.PASSED, k.LAST_PASSED, k.SECOND_PASSED, k.THIRD_PASSED),
]


def forgetting(known: Ints, takes: int = 0, refusals: int = 0) -> Ints:
    """Return the knowledge without the takes, or the throws and passes, of some cards."""
    left = known.copy()
    left[_TAKES] &= ~takes
    left[_REFUSALS] &= ~refusals
    # A take and the discard that followed it have one age, and either would betray the other.
    for place in by_place(known[k.THEY_TOOK] & takes).nonzero()[0].tolist():
        same_age = -1
        for cards in known[AGES].tolist():
            same_age &= cards if cards >> place & 1 else ~cards
        left[k.THROWN_AFTER_TAKE] &= ~same_age
    if not left[_TAKES].any():
        left[k.THROWN_AFTER_TAKE] = 0
    left[AGES] &= left[k.THEY_TOOK] | left[k.THROWN] | left[k.PASSED]
    return left
