"""`gin.deal_from`: a whole position from a view, a code or a move of a record."""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.outs import outs_of
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.explain.analysis import analyse
from gin_widget.explain.facts.fact import Role
from gin_widget.players.expert.dealing import dealt_behind
from gin_widget.situations.changes import can_move_cards
from gin_widget.situations.views import ViewLike, as_view, is_real, what_if_of


def deal_from(view: ViewLike, seed: Seed | None = None) -> Position:
    """Deal the cards that a view cannot see, and return a whole position that you can play on from.

    The other player gets a hand that fits their play, as Expert reads it. `gin.play(start=view)`
    does the same, and seats you at the table.

    A position that you typed in has no earlier moves, so some are invented that fit. You may then
    see more cards in the discard pile, and the position's `invented` says which. Your outs, and the
    cards that Expert's reason names, are kept out of the pile as far as there is room. Except in
    Oklahoma, a knock limit that you typed holds for the whole match.

    Args:
        view: A view, or its code, or a record's node.
        seed: A whole number or text. The same seed gives the same position.

    >>> view = gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d")
    >>> position = deal_from(view, seed=0)
    >>> position.view(0).hand == view.hand, "7d" in position.hands[1]
    (True, True)
    """
    if isinstance(view, Position):
        raise GinError("A position has all its cards already. Give a view, like position.view(0).")
    view = as_view(view)
    return dealt_behind(view, as_seed(seed), live_cards(view))


def live_cards(view: View) -> list[Card]:
    """Return the unseen cards to keep out of the pile, with the outs that a reason names first."""
    if is_real(view) or not can_move_cards(view):
        return []
    what_if = what_if_of(view)
    reasons = [analyse(one).why for one in ([what_if.real, view] if what_if else [view])]
    marks = [mark for reason in reasons for fact in reason.facts for mark in fact.marks]
    cards = (
        *(mark.card for mark in marks if mark.role is Role.OUT),
        *(out.card for out in outs_of(view.hand, view.unseen)),
        *(card for card in view.unseen if any(str(card) in reason.text for reason in reasons)),
        *(mark.card for reason in reasons for mark in reason.marks),
    )
    return [card for card in dict.fromkeys(cards) if card in view.unseen]
