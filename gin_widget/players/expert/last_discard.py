"""How a hand may end after the last discard, when the fiftieth card is played.

The judge was trained where that discard ends the hand. The reader, though, gives the chance that a
card would bring them gin or a knock, and the rest can be counted.
"""

import numpy as np

from gin_widget.engine.cards.melds import single_cards
from gin_widget.engine.play.round_state import WALL
from gin_widget.players.expert import outcomes
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import place, points, unmatched
from gin_widget.simulator.kernel.card_features import GINS, KNOCKS, MELDS

# Fitted to the last turns of self-play, in which any deadwood within the limit is about as likely.
_NERVE, _LESS_PER_POINT = 0.42, 0.036  # the chance that a strong player who can knock dares to
_READY_ANYWAY = 0.15  # how much it counts that they may be low enough without the card
_LAID_OFF = 0.65  # the share of my cards that would meld for them which I could lay off
_WON, _LOST = 0, 1


def foresee_the_offer(seats: Ints, odds: Floats, moves: Ints, chances: Floats) -> None:
    """Change the chances of each move that throws the fiftieth card."""
    if not seats[:, k.FIFTIETH_CARD_ON].any():
        return
    is_last = (seats[:, k.FIFTIETH_CARD_ON] != 0) & (seats[:, k.STOCK] <= WALL)
    throws = (moves[:, c.KIND] == c.VOID) & (moves[:, c.THROWN] != 0)
    for row in np.flatnonzero(throws & is_last[moves[:, c.SEAT]]).tolist():
        seat = moves[row, c.SEAT]
        chances[row] = _after_throwing(seats[seat], odds[seat], moves[row])


def _after_throwing(known: Ints, odds: Floats, move: Ints) -> Floats:
    loose, of_card = (
        unmatched(int(move[c.KEPT]), int(move[c.SETS])),
        odds[place(int(move[c.THROWN]))],
    )
    gin, limit = float(of_card[GINS]), int(known[k.LIMIT])
    can_knock = max(float(of_card[KNOCKS]) - gin, 0)
    theirs = np.arange(1, limit + 1)
    dares = np.ones(limit)  # the other levels knock whenever they can
    if known[k.OPPONENT] == k.EXPERT:
        can_knock += _READY_ANYWAY * (1 - gin - can_knock)
        dares = (_NERVE - _LESS_PER_POINT * theirs).clip(_LESS_PER_POINT)
    knocks = can_knock * dares / max(limit, 1)
    fitting = sum(float(odds[place(card), MELDS]) * points(card) for card in single_cards(loose))
    margins = round(points(loose) - _LAID_OFF * fitting) - theirs
    each_knock = np.where(
        (margins > 0)[:, None],
        outcomes.SHARES[t.KNOCKED, _LOST, abs(margins)],
        outcomes.SHARES[t.UNDERCUT, _WON, abs(margins)],
    )
    chances: Floats = (
        gin * outcomes.SHARES[t.WENT_GIN, _LOST, points(loose)]
        + knocks @ each_knock
        + (1 - gin - knocks.sum()) * outcomes.SHARES[t.VOIDED, _WON, 0]
    )
    return chances
