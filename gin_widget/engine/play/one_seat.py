"""Follows a round from one seat, checking each event against the little that the seat knows."""

from typing import NamedTuple

from gin_widget.engine.cards.card import Card, cards_in
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.legality import refusal
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.round_state import dealt_size, opening
from gin_widget.engine.play.view import View, after, revealed
from gin_widget.engine.rules import check_first_upcard
from gin_widget.engine.scoring.scoreboard import Scoreboard


class Whose(NamedTuple):
    """The words for the two hands in an error message, such as "your" and "Ben's"."""

    mine: str
    theirs: str


TO_THE_PLAYER = Whose("your", "the other")


def wrong_size(who: str, size: int, given: int) -> str:
    """Return the error message for a hand that was dealt too many cards, or too few."""
    if size > HAND_SIZE:
        return f"{who} is dealt eleven cards as the non-dealer, not {given}."
    return f"{who} is dealt ten cards, not {given}."


def first_view(
    seat: int, hand: Hand, upcard: Card | None, dealer: int, scoreboard: Scoreboard
) -> View:
    check_first_upcard(scoreboard.rules, is_given=upcard is not None)
    if len(hand) != (size := dealt_size(seat, dealer, upcard is None)):
        raise GinError(wrong_size("A hand", size, len(hand)))
    if upcard and upcard in hand:
        raise GinError(f"{upcard} cannot be both the upcard and in the hand.")
    return View(seat, hand, opening(scoreboard.rules, dealer, upcard), scoreboard)


def move_of(event: Event) -> Move:
    named = event.card is not None and event.kind in ("discard", "knock", "layoff")
    shown = event.shown if event.kind == "knock" else None
    melds = shown.melds if shown and shown != shown.hand.layouts()[0] else None
    return Move(event.kind, (event.card,) if event.card and named else (), event.on, melds)


def followed(view: View, event: Event, whose: Whose = TO_THE_PLAYER) -> View:
    """Return the view after an event, or raise a `GinError` if the event cannot have happened."""
    move, mine = move_of(event), event.seat == view.seat
    held = view.hand if mine else _least_held(view, event, whose)
    if reason := refusal(view.public, held, move, whose.mine if mine else whose.theirs):
        raise GinError(reason)
    if event.shown and event.shown.hand != held - move.cards:
        raise GinError(f"The cards shown must be all those kept: {held - move.cards}.")
    if event.kind == "draw" and mine:
        _check_unseen(view, Hand(event.card or ()), "be drawn from the stock", whose)
    return after(view, event)


def _least_held(view: View, event: Event, whose: Whose) -> Hand:
    """The cards that the other seat must hold, if it is to make this move."""
    named = Hand(move_of(event).cards).bits | (event.shown.hand.bits if event.shown else 0)
    held = Hand.from_bits(named | view.opponent_known.bits)
    if event.shown and view.phase == "discard":
        _check_other_hand(view, Hand.from_bits(named), whose)
    _check_unseen(view, held - view.opponent_known, f"be in {whose.theirs} hand", whose)
    if len(held) > view.opponent_size:
        raise GinError(
            f"That card cannot be in {whose.theirs} hand, which is known to be "
            f"{view.opponent_known}."
        )
    return held


def _check_unseen(view: View, cards: Hand, claim: str, whose: Whose) -> None:
    places = {
        "the pile": Hand(view.public.pile),
        f"{whose.mine} hand": view.hand,
        f"{whose.theirs} hand": view.opponent_known,
    }
    for card in cards_in(cards.bits & ~view.unseen.bits):
        where = next((name for name in places if card in places[name]), "the knocker's melds")
        raise GinError(f"{card} cannot {claim}: it is in {where}.")


def _check_other_hand(view: View, hand: Hand, whose: Whose) -> None:
    theirs = f"{whose.theirs[0].upper()}{whose.theirs[1:]} hand"
    if missing := cards_in(view.opponent_known.bits & ~hand.bits):
        raise GinError(f"{theirs} must hold {missing[0]}, which was seen to go into it.")
    _check_unseen(view, hand - view.opponent_known, f"be in {whose.theirs} hand", whose)
    if len(hand) != view.opponent_size:
        raise GinError(f"{theirs} has {view.opponent_size} cards, not {len(hand)}.")


def opened(view: View, other_hand: Hand, whose: Whose = TO_THE_PLAYER) -> View:
    """The view of a finished round, once the other seat has shown what it kept."""
    if view.phase != "over":
        raise GinError(f"Play is not over, so {whose.theirs} hand is not shown yet.")
    _check_other_hand(view, other_hand, whose)
    return revealed(view, other_hand)
