"""Rebuilds a state of OpenSpiel's gin_rummy from a view, with made-up cards for the hidden ones."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import pyspiel

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng
from gin_widget.engine.rules import Rules
from gin_widget.records.formats import openspiel as spiel
from gin_widget.situations.earlier_moves import Hidden, position_behind

_HIGHEST_LIMIT = 10  # that OpenSpiel allows


@cache
def game_for(rules: Rules) -> Any:
    """Return the game of OpenSpiel's that comes nearest to these rules."""
    parameters = {
        "oklahoma": rules.oklahoma,
        "knock_card": min(rules.knock_limit, _HIGHEST_LIMIT),
        "gin_bonus": rules.gin_bonus,
        "undercut_bonus": rules.undercut_bonus,
    }
    return pyspiel.load_game("gin_rummy", parameters)


def imagined(view: View) -> Position:
    """Return a position that has this view, with the unseen cards dealt at random.

    The deal depends on the view alone, so it says nothing of where those cards really are.
    """
    rng = Rng("openspiel", view.hand.bits, str(view.upcard), len(view.history))
    return position_behind(view, partial(_shuffled, rng), (), rng)


def _shuffled(rng: Rng, view: View) -> Hidden:
    cards, held = rng.shuffled(view.unseen), view.opponent_size - len(view.opponent_known)
    rest = cards[held:]
    their_hand = view.opponent_known + Hand(cards[:held])
    return Hidden(their_hand, rest[: view.stock_size], rest[view.stock_size :])


def actions_of(position: Position, seat: int) -> Iterator[int]:
    """Yield OpenSpiel's actions up to a position before any knock. Its player 0 is the non-dealer.

    It has no eleven-card deal, so there the non-dealer takes one of those cards as an upcard.
    """
    dealer, hands, upcard, stock = position.deal
    draws, opening = iter(stock), []
    if upcard is None:
        # The same card at each of the seat's turns, and so one that the seat has seen.
        upcard = position.moves[0].cards[0] if seat == dealer else min(hands[seat])
        opening = [spiel.TAKE_ACTION]
    dealt = (*sorted({*hands[1 - dealer]} - {upcard}), *sorted(hands[dealer]), upcard)
    yield from (*map(spiel.CARDS.index, dealt), *opening)
    for move in position.moves:
        if move.kind == "draw":
            yield from (spiel.DRAW_ACTION, spiel.CARDS.index(next(draws)))
        elif move.card:
            yield spiel.CARDS.index(move.card)
        else:
            yield spiel.TAKE_ACTION if move.kind == "take" else spiel.PASS_ACTION
