"""Expert with a search of one draw ahead, which it does not use. expert_parts.py measures it.

When its two best moves are close, the best reply to every card that could be drawn is averaged.
That judges some 360 more positions.
"""

import numpy as np

from benchmarks.duel import STAKES
from gin_widget.engine.cards.melds import ALL_CARDS
from gin_widget.players.expert.evaluation import Reading, evaluate, no_news, read_again
from gin_widget.players.expert.grid_reader import by_place
from gin_widget.players.expert.network import Brain
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.card_features import HELD

CLOSE = 1  # points
TRUST = 0.5  # the share of the search's disagreement with the judge that is believed
AT_A_TIME = 16


def searching(brain: Brain, stock: int, known: Ints, _: np.random.Generator) -> Ints:
    """Each seat's move, searched if the stock has at most so many cards."""
    reading = read_again(brain, known, no_news(known), Reading.blank(len(known)))
    judged = evaluate(brain, known, odds=reading.odds)
    best = judged.best(worth := judged.chances @ STAKES.values)
    rest = worth - 1e4 * np.isin(np.arange(len(worth)), best)
    pairs = np.stack([best, judged.best(rest)], axis=1)
    is_close = (worth[best] - rest[pairs[:, 1]] < CLOSE) & (known[:, k.STOCK] <= stock)
    will_draw = np.isin(judged.moves[pairs, c.KIND], (c.DRAW, c.DISCARD)).all(axis=1)
    close = np.flatnonzero(is_close & will_draw)
    for at in range(0, len(close), AT_A_TIME):
        seats = close[at : at + AT_A_TIME]
        own = Reading(*(part[seats] for part in reading))
        changes = _disagreement(brain, known[seats], own, judged.moves[pairs[seats]])
        best[seats] = pairs[seats, (worth[pairs[seats]] + TRUST * changes).argmax(axis=1)]
    return judged.moves[best]


def _disagreement(brain: Brain, known: Ints, reading: Reading, pairs: Ints) -> Floats:
    """By seat and move: the average best reply, less the judge's own value of the draw.

    The other player's turn is left out of both, so it cancels.
    """
    waiting = _about_to_draw(known.repeat(2, axis=0), pairs.reshape(-1, c.SIZE))
    draws = evaluate(brain, waiting, odds=reading.odds.repeat(2, axis=0))

    seen = known[:, k.HAND] | known[:, k.PILE] | known[:, k.THEY_TOOK]
    seats, places = by_place(ALL_CARDS & ~seen).nonzero()
    cards, chances = 1 << places, 1 - reading.odds[seats, places, HELD]
    # The same cards are out of sight after either move, so one reading of each draw serves both.
    earlier = Reading(*(part[seats] for part in reading))
    odds = read_again(brain, _after_drawing(known[seats], cards), cards, earlier).odds

    averages = np.empty((len(known), 2))
    for side in (0, 1):
        replies = evaluate(brain, _after_drawing(waiting[2 * seats + side], cards), True, odds)
        worth = replies.chances @ STAKES.values
        best = worth[replies.best(worth)]
        averages[:, side] = np.bincount(seats, chances * best) / np.bincount(seats, chances)
    return averages - (draws.chances @ STAKES.values).reshape(-1, 2)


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
