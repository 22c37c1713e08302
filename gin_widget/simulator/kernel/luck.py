"""Measures how much better a draw was than the average card in the stock.

Over many deals this luck averages zero, so rollouts can subtract it from their results without
bias.
"""

from gin_widget.engine.cards.melds import fillers
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import after_throwing, count, loose_cards

MEASURES = 5
_DEADWOOD, _UNMATCHED, _KNOCK, _GIN, _OUTS = range(MEASURES)


def _add(known: Ints, card: int, stock: int, weight: float, luck: Floats) -> None:
    hand = int(known[k.HAND]) | card
    least, fewest, _ = after_throwing(hand, 1)
    luck[_DEADWOOD] += weight * least
    luck[_UNMATCHED] += weight * fewest
    luck[_KNOCK] += weight * (least <= known[k.LIMIT])
    luck[_GIN] += weight * (least == 0)
    luck[_OUTS] += weight * count(fillers(hand) & stock & ~card) * (loose_cards(hand) != 0)


def note_luck(
    seats: Ints, stocks: Ints, turns: Ints, tables: Ints, moves: Ints, luck: Floats
) -> None:
    """Add the luck of each coming draw to `luck`, which is by table, seat and measure."""
    for at in range(len(tables)):
        if moves[at, c.KIND] != c.DRAW:
            continue
        table = tables[at]
        known, own = seats[table, turns[table]], luck[table, turns[table]]
        size, stock = int(known[k.STOCK]), 0
        for card in range(size):
            stock |= int(stocks[table, card])
        _add(known, int(stocks[table, size - 1]), stock, 1.0, own)
        for card in range(size):
            _add(known, int(stocks[table, card]), stock, -1 / size, own)
