"""Works back from a view, and the cards that it cannot see, to a deal and the moves since."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.one_seat import move_of
from gin_widget.engine.play.position import Deal, Position, first_position
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.play.view import View, dealt_view
from gin_widget.engine.rng import Rng
from gin_widget.engine.rules import is_doubled, knock_limit_for


def position_behind(view: View, their_hand: Hand, rng: Rng) -> Position:
    """A view that was typed in, or supposed, is given a past that could have led to it."""
    rest = rng.shuffled(view.unseen - (their_hand - view.opponent_known))
    # They cannot have thrown a card with none drawn or taken, so one more is put in the pile.
    is_too_soon = view.phase == "draw" and not (view.public.both_passed or view.opponent_known)
    size = min(view.stock_size, FULL_STOCK - is_too_soon)
    stock, unnamed = rest[:size], rest[size:]
    real = view.supposed.real if view.supposed else view
    if _has_its_own_past(view, real):
        dealer, upcard, events = view.dealer, dealt_view(real).public.pile[0], [*view.history]
    else:
        _provide_a_first_upcard(view, stock, unnamed)
        dealer, upcard, events = _invented_past(view, _in_order(view, unnamed), rng)
    hands = {view.seat: {*view.hand}, 1 - view.seat: {*their_hand}}
    for at in reversed(range(len(events))):
        seat, kind, card = events[at][:3]
        if kind == "draw":
            card = card or rng.choice(sorted(hands[seat] - _taken(events[:at], seat)))
            stock.insert(0, card)
        if card and kind != "pass":
            hands[seat] ^= {card}
    rules = view.rules
    if knock_limit_for(rules, upcard) != view.knock_limit:
        rules = replace(rules, oklahoma=False, knock_limit=view.knock_limit)
    if is_doubled(rules, upcard) != view.doubled:
        state = "cannot be" if view.doubled else "is"
        raise GinError(f"The first upcard is {upcard}, so this hand {state} doubled.")
    deal = Deal(dealer, (Hand(sorted(hands[0])), Hand(sorted(hands[1]))), upcard, tuple(stock))
    start = first_position(deal, view.scoreboard._replace(rules=rules))
    return reduce(Position.play, map(move_of, events), start)


def _has_its_own_past(view: View, real: View) -> bool:
    return (
        real.typed is None
        and (view.history, view.public.pile) == (real.history, real.public.pile)
        and view.stock_size == real.stock_size
        and is_doubled(view.rules, dealt_view(real).public.pile[0]) == view.doubled
    )


def _provide_a_first_upcard(view: View, stock: list[Card], unnamed: list[Card]) -> None:
    """If no card of the pile accounts for the doubling or its lack, one from the stock does."""

    def fits(card: Card) -> bool:
        return is_doubled(view.rules, card) == view.doubled

    if view.phase == "offer" or all(map(fits, _in_order(view, unnamed)[:1])):
        return
    if card := next(filter(fits, stock), None):
        stock.remove(card)
        stock += unnamed[:1]
        unnamed[:1] = [card]


def _taken(events: Sequence[Event], seat: int) -> set[Card]:
    """From the pile, and still held."""
    held = set[Card]()
    for event in events:
        if event.seat == seat and event.card and event.kind in ("take", "discard"):
            held = held | {event.card} if event.kind == "take" else held - {event.card}
    return held


def _in_order(view: View, unnamed: list[Card]) -> list[Card]:
    """The pile, with the card at the bottom that would best serve as the first upcard."""

    def misfit(card: Card) -> tuple[bool, bool]:
        doubled, limit = is_doubled(view.rules, card), knock_limit_for(view.rules, card)
        return doubled != view.doubled, limit != view.knock_limit

    pile = [*unnamed, *view.public.pile]
    return [*dict.fromkeys([*sorted(pile[:-1], key=misfit)[:1], *pile])]


def _invented_past(view: View, pile: list[Card], rng: Rng) -> tuple[int, Card, list[Event]]:
    """The dealer, the first upcard and the events. They are found last first."""
    me, them = view.seat, 1 - view.seat
    if view.phase == "offer":
        return view.dealer, pile[0], [*view.history]
    events = list[Event]()
    if view.just_taken:
        events.append(Event(me, "take", view.just_taken))
        pile.append(view.just_taken)
    elif view.phase == "discard":
        events.append(Event(me, "draw"))
    takes = rng.shuffled(view.opponent_known)
    mine = rng.shuffled(card for card in view.hand if card is not view.just_taken)
    thrown = {card for card, how in view.refused.items() if how == "threw"}
    seat = them
    while takes or len(pile) > 1:
        events.append(Event(seat, "discard", pile.pop()))
        if seat == them:
            # A take is what lets two cards in a row of the pile be theirs.
            takes_now = takes and (len(pile) <= len(takes) or pile[-1] in thrown)
            taken = takes.pop() if takes_now else None
        else:
            taken = None if pile else mine.pop()
        events.append(Event(seat, "take" if taken else "draw", taken))
        pile += [taken] if taken else []
        seat = 1 - seat
    first = events[-1] if events else Event(me, "draw")
    if first.kind == "draw":
        events += [Event(1 - first.seat, "pass", pile[0]), Event(first.seat, "pass", pile[0])]
    return 1 - first.seat, pile[0], events[::-1]
