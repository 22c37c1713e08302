"""The outcomes to which the judge gives chances: an ending, who wins it, and a margin.

A margin between two marks counts as part of each, so the expected points come out exact.
"""

import numpy as np

from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints

WIDEST_MARGIN = 100
_MARKS = {
    t.KNOCKED: (1, 4, 8, 13, 20, 29, 42, 60, WIDEST_MARGIN),
    t.UNDERCUT: (0, 4, 10),
    t.WENT_GIN: (0, 3, 7, 13, 22, 35, 55, WIDEST_MARGIN),
    t.WENT_BIG_GIN: (0, 10, 30, WIDEST_MARGIN),
}
DEADWOOD_MARKS = (0, 2, 5, 9, 13, 19, 27, 38, 52, 70, 100)

_OUTCOMES = [(e, sign, mark) for sign in (1, -1) for e, marks in _MARKS.items() for mark in marks]
ENDING, SIGN, MARGIN = np.array([*_OUTCOMES, (t.VOIDED, 0, 0)]).T
COUNT = len(ENDING)
FROM_OPPOSITE = np.array(
    [*np.roll(np.arange(COUNT - 1), COUNT // 2), COUNT - 1]
)  # the same outcome


def shares_of_marks(marks: tuple[int, ...]) -> Floats:
    """For each whole number up to the widest margin, its share in each mark."""
    numbers = np.arange(WIDEST_MARGIN + 1)
    return np.stack([np.interp(numbers, marks, one) for one in np.eye(len(marks))], 1).astype("f")


def _shares() -> Floats:
    shares = np.zeros((t.ENDINGS, 2, WIDEST_MARGIN + 1, COUNT), np.float32)
    shares[t.VOIDED, :, :, -1] = 1
    for ending, marks in _MARKS.items():
        for lost, sign in enumerate((1, -1)):
            shares[ending, lost][:, (ending == ENDING) & (sign == SIGN)] = shares_of_marks(marks)
    return shares


SHARES = _shares()  # by ending, whether it was lost, and margin


def _ruled_out() -> Floats:
    possible = np.ones((c.KINDS, COUNT), bool)
    won = SIGN == 1
    possible[c.KNOCK] = np.where(won, ENDING == t.KNOCKED, ENDING == t.UNDERCUT)
    possible[c.GIN] = won & (ENDING == t.WENT_GIN)
    possible[c.BIG_GIN] = won & (ENDING == t.WENT_BIG_GIN)
    possible[c.VOID] = ENDING == t.VOIDED
    return np.where(possible, 0, -60).astype(np.float32)


RULED_OUT = _ruled_out()  # added to the judge's answers, by the kind of move


def certainty(results: Ints, seats: Ints | int) -> Floats:
    """Finished rounds as chances, from the side of these seats."""
    lost = (results[:, t.WINNER] != seats).astype(int)
    chances: Floats = SHARES[results[:, t.ENDING], lost, results[:, t.MARGIN]]
    return chances
