"""Follows a round from one seat, checking each event against the little that the seat knows."""

from gin_widget.engine.cards import Card, cards_in
from gin_widget.engine.errors import GinError
from gin_widget.engine.hand import HAND_SIZE, Hand
from gin_widget.engine.legality import refusal
from gin_widget.engine.match_score import Standing
from gin_widget.engine.moves import Event, Move
from gin_widget.engine.round_state import opening
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View, after, revealed


def first_view(
    seat: int, hand: Hand, upcard: Card, dealer: int, rules: Rules, standing: Standing
) -> View:
    if len(hand) != HAND_SIZE:
        raise GinError(f"A hand is dealt ten cards, not {len(hand)}.")
    if upcard in hand:
        raise GinError(f"{upcard} cannot be both the upcard and in the hand.")
    return View(seat, hand, opening(rules, dealer, upcard), standing)


def move_of(event: Event) -> Move:
    named = event.card is not None and event.kind in ("discard", "knock", "layoff")
    shown = event.shown if event.kind == "knock" else None
    melds = shown.melds if shown and shown != shown.hand.layouts()[0] else None
    return Move(event.kind, (event.card,) if event.card and named else (), event.on, melds)


def followed(view: View, event: Event) -> View:
    """The view after an event by the seat to move, or the reason that it cannot have happened."""
    move, mine = move_of(event), event.seat == view.seat
    held = view.hand if mine else _least_held(view, event)
    if reason := refusal(view.public, held, move):
        raise GinError(reason)
    if event.shown and event.shown.hand != held - move.cards:
        raise GinError(f"The cards shown must be all those kept: {held - move.cards}.")
    if event.kind == "draw" and mine:
        _check_unseen(view, Hand(event.card or ()), "be drawn from the stock")
    return after(view, event)


def _least_held(view: View, event: Event) -> Hand:
    """The cards that the other seat must hold, if it is to make this move."""
    named = Hand(move_of(event).cards).bits | (event.shown.hand.bits if event.shown else 0)
    held = Hand.from_bits(named | view.opponent_known.bits)
    if event.shown and view.phase == "discard":
        check_other_hand(view, Hand.from_bits(named))
    _check_unseen(view, held - view.opponent_known, "be in the other hand")
    if len(held) > view.opponent_size:
        raise GinError(f"The other hand is known to be {view.opponent_known}, and nothing more.")
    return held


def _check_unseen(view: View, cards: Hand, claim: str) -> None:
    for card in cards_in(cards.bits & ~view.unseen.bits):
        places = (("your hand", view.hand), ("the other hand", view.opponent_known))
        where = next((name for name, hand in places if card in hand), "the open")
        raise GinError(
            f"{card} cannot {claim}: it is in {'the pile' if card in view.public.pile else where}."
        )


def check_other_hand(view: View, hand: Hand) -> None:
    if missing := cards_in(view.opponent_known.bits & ~hand.bits):
        raise GinError(f"The other hand must hold {missing[0]}, which was seen to go into it.")
    _check_unseen(view, hand - view.opponent_known, "be in the other hand")
    if len(hand) != view.opponent_size:
        raise GinError(f"The other hand has {view.opponent_size} cards, not {len(hand)}.")


def opened(view: View, other_hand: Hand) -> View:
    """The view of a finished round, once the other seat has shown what it kept."""
    if view.phase != "over":
        raise GinError("The other hand is shown only when the round is over.")
    check_other_hand(view, other_hand)
    return revealed(view, other_hand)
