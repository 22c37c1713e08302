"""Searches one draw ahead of two close moves, so that the judge can learn their gap without luck.

A twin table shows a gap through some five points of luck. The search averages the best reply over
every card that could be drawn, so it has none. It is too slow for play in a browser, and the judge
is taught its answers instead.
"""

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.cards.melds import ALL_CARDS
from gin_widget.players.expert.evaluation import Evaluation, Reading, evaluate, read_again
from gin_widget.players.expert.grid_reader import by_place
from gin_widget.players.expert.network import Brain
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.card_features import HELD


def can_be_searched(moves: Ints) -> NDArray[np.bool_]:
    """Whether each move leaves ten cards that wait for a draw."""
    return np.isin(moves[..., c.KIND], (c.DRAW, c.DISCARD))


def search(
    brain: Brain, known: Ints, reading: Reading, pairs: Ints, stakes: Floats
) -> tuple[Evaluation, Floats]:
    """Return a draw after each move as the judge sees it, and how far the search moves its chances.

    `pairs` has two moves for each seat, and the results have a row for each move. The other
    player's turn is left out of both the draw and the search, so it cancels.
    """
    waiting = _about_to_draw(known.repeat(2, axis=0), pairs.reshape(-1, c.SIZE))
    draws = evaluate(brain, waiting, odds=reading.odds.repeat(2, axis=0))

    seen = known[:, k.HAND] | known[:, k.PILE] | known[:, k.THEY_TOOK]
    seats, places = by_place(ALL_CARDS & ~seen).nonzero()
    cards, chances = 1 << places, 1 - reading.odds[seats, places, HELD]
    # The same cards are out of sight after either move, so one reading of each draw serves both.
    earlier = Reading(*(part[seats] for part in reading))
    odds = read_again(brain, _after_drawing(known[seats], cards), cards, earlier).odds

    firsts, averages = np.searchsorted(seats, np.arange(len(known))), np.empty_like(draws.chances)
    chances /= np.add.reduceat(chances, firsts)[seats]
    for side in (0, 1):
        replies = evaluate(brain, _after_drawing(waiting[2 * seats + side], cards), True, odds)
        best = replies.chances[replies.best(replies.worth(stakes[seats]))]
        averages[side::2] = np.add.reduceat(best * chances[:, None], firsts)
    return draws, averages - draws.chances


def _about_to_draw(known: Ints, moves: Ints) -> Ints:
    taken, thrown = moves[:, c.TAKEN], moves[:, c.THROWN]
    known[:, k.HAND], known[:, k.PHASE] = moves[:, c.KEPT], k.FORCED_DRAW
    known[:, k.PILE] = known[:, k.PILE] & ~taken | thrown
    known[:, k.I_TOOK] = (known[:, k.I_TOOK] | taken) & ~thrown
    known[:, k.I_THREW] |= thrown
    known[:, [k.JUST_TAKEN, k.TAKES_IN_A_ROW]] = 0
    return known


def _after_drawing(known: Ints, cards: Ints) -> Ints:
    known[:, k.HAND] |= cards
    known[:, k.STOCK] -= 1
    known[:, k.PHASE] = k.DISCARDING
    return known
