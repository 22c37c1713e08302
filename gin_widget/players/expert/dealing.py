"""Deals the cards that a view cannot see, by Expert's reading of the play."""

from collections.abc import Sequence
from dataclasses import replace

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng, Seed
from gin_widget.players.expert.judgement import Judgement
from gin_widget.situations.earlier_moves import Hidden, position_behind


def dealt_behind(view: View, seed: Seed, live: Sequence[Card]) -> Position:
    if view.phase == "over":
        raise GinError("That hand is over, so there is nothing left to play out.")
    if view.public.must_knock and view.turn != view.seat:
        raise GinError(
            "They have taken the last discard, and must knock. Play on from their knock."
        )
    rng = Rng("earlier moves", seed)
    return position_behind(view, lambda staged: _hidden(staged, seed), live, rng)


def _hidden(view: View, seed: Seed) -> Hidden:
    rng, known = Rng("deal from", seed), view.opponent_known
    hidden = view.opponent_size - len(known)
    # After a knock their hand is open, and there is nothing to read.
    hand, in_pile = (known, ()) if view.shown and not hidden else _read(view, seed)
    likely = hand - known
    # In the middle of a turn they may hold a card more or less than the ten that were read.
    cards = [*rng.shuffled(likely), *rng.shuffled(view.unseen - likely - in_pile), *in_pile]
    stock = cards[hidden:][: view.stock_size]
    return Hidden(known + Hand(cards[:hidden]), stock, cards[hidden + view.stock_size :])


def _read(view: View, seed: Seed) -> tuple[Hand, tuple[Card, ...]]:
    if view.turn != view.seat:  # the reader is the same whoever is to move
        public = view.public._replace(turn=view.seat, phase="draw", both_passed=True)
        view = replace(view, public=public)
    return Judgement(view).sampled_deal(seed)
