"""Works back from a view to a deal and its moves, inventing a past where the view has none.

An invented past is a row of the cards that have been on top of the pile, from the first upcard to
the latest. The seats face them in turn, and take each one or bury it by drawing from the stock.
In an eleven-card deal the first of them is the non-dealer's first discard.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import product
from typing import NamedTuple

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.one_seat import move_of
from gin_widget.engine.play.position import Deal, Position, first_position
from gin_widget.engine.play.view import Invented, View
from gin_widget.engine.rng import Rng
from gin_widget.engine.rules import Rules, is_doubled, knock_limit_for
from gin_widget.situations.changes import can_move_cards, least_stock
from gin_widget.situations.setup import setup_of

_MOST_ADDED = 3  # cards that may go from the stock to the pile, if no past fits without them


class Hidden(NamedTuple):
    """Where the cards lie that a view cannot see."""

    their_hand: Hand
    stock: list[Card]
    unnamed: list[Card]  # in the pile


class _Top(NamedTuple):
    card: Card | None  # None stands for one of the pile's unnamed cards
    faced_by: int
    is_taken: bool = False


class _Past(NamedTuple):
    view: View  # with any cards that had to be added to its pile
    dealer: int
    tops: list[_Top]  # the last is the one that the view's seat faces, or faced this turn


def position_behind(
    view: View, deal_hidden: Callable[[View], Hidden], live: Sequence[Card], rng: Rng
) -> Position:
    """Return a position that has this view, with the view's rules, limit, doubling and score.

    The `live` cards, most needed first, are kept out of the pile as far as there is room for them
    elsewhere.
    """
    rules = _rules_of_the_match(view)
    upcard = view.public.first_upcard
    has_its_deal = _could_be_first(upcard, view, rules) if upcard else rules.eleven_card_deal
    if has_its_deal and _has_its_own_past(view):
        hidden, dealer, events = deal_hidden(view), view.dealer, [*view.history]
        invented = view.invented
    else:
        past = _invented_past(view, rules, live, rng)
        hidden, dealer = _dug_up(deal_hidden(past.view), live, view.opponent_known), past.dealer
        upcard, events = _events(past, hidden.unnamed)
        added = (card for card in past.view.public.pile if card in view.unseen)
        invented = Invented(len(events), view.invented.cards + Hand([*added, *hidden.unnamed]))
    hands = {view.seat: {*view.hand}, 1 - view.seat: {*hidden.their_hand}}
    stock = [*hidden.stock]
    for at in reversed(range(len(events))):
        seat, kind, card = events[at][:3]
        if kind == "draw":
            card = card or rng.choice(sorted(hands[seat] - {*_taken(events[:at], seat)}))
            stock.insert(0, card)
        if card and kind != "pass":
            hands[seat] ^= {card}
    deal = Deal(dealer, (Hand(sorted(hands[0])), Hand(sorted(hands[1]))), upcard, tuple(stock))
    start = first_position(deal, view.scoreboard._replace(rules=rules), invented=invented)
    return reduce(Position.play, map(move_of, events), start)


def _dug_up(hidden: Hidden, live: Sequence[Card], took: Hand) -> Hidden:
    """Move each live card out of the pile, in exchange for one of the stock or the other hand."""
    hand, stock, unnamed = [*hidden.their_hand], [*hidden.stock], [*hidden.unnamed]
    loose = hidden.their_hand.layouts()[0].unmatched
    for at, card in enumerate(live):
        if card not in unnamed:
            continue
        spare = [
            (row, one)
            for row in (stock, hand)
            for one in row
            if one not in live[:at] and one not in took
        ]
        # Prefer to bury a card that is not live, is in the stock, is unmatched and is high.
        spare.sort(
            key=lambda one: (
                one[1] in live and len(live) - live.index(one[1]),
                one[0] is hand,
                one[1] not in loose,
                -one[1].points,
            )
        )
        for row, other in spare[:1]:
            row[row.index(other)], unnamed[unnamed.index(card)] = card, other
    return Hidden(Hand(hand), stock, unnamed)


def _rules_of_the_match(view: View) -> Rules:
    """Return the rules to play on under. Outside Oklahoma, a typed limit holds for every hand."""
    if view.rules.oklahoma or view.shown:
        return view.rules
    return replace(view.rules, knock_limit=view.knock_limit)


def _could_be_first(card: Card, view: View, rules: Rules) -> bool:
    limit_fits = view.shown is not None or knock_limit_for(rules, card) == view.knock_limit
    return limit_fits and is_doubled(rules, card) == view.doubled


def _has_its_own_past(view: View) -> bool:
    base, changes = setup_of(view)
    cards_moved = {*changes.names} & {"upcard", "discards", "opponent_took", "stock_size"}
    is_dealt_alike = base.rules.eleven_card_deal == view.rules.eleven_card_deal
    is_opening = view.public.is_first_offer or view.public.is_first_discard
    return is_opening or (isinstance(base, View) and is_dealt_alike and not cards_moved)


def _taken(events: Sequence[Event], seat: int) -> list[Card]:
    """The cards that a seat took from the pile and still holds, oldest first."""
    held = list[Card]()
    for event in events:
        if event.seat == seat and event.card and event.kind in ("take", "discard"):
            held = [card for card in held if card is not event.card]
            if event.kind == "take":
                held.append(event.card)
    return held


def _invented_past(view: View, rules: Rules, live: Sequence[Card], rng: Rng) -> _Past:
    """The past that adds the fewest cards to the pile, and keeps the dealer if that is known."""
    hand = f"{'a doubled' if view.doubled else 'a'} hand with a knock limit of {view.knock_limit}"
    if view.public.is_first_offer or not can_move_cards(view):
        raise GinError(
            f"The first upcard is {view.public.first_upcard}, so this cannot be {hand}"
            f"{'' if view.doubled or not rules.spades_double else ' that is not doubled'}."
        )
    # The cards that change the view least come first.
    unseen = sorted(rng.shuffled(view.unseen), key=live.__contains__)
    places = (*view.dead[:1], view.public.first_upcard, *view.dead, *unseen)
    cards = dict.fromkeys(filter(None, (*places, *view.opponent_known, *rng.shuffled(DECK))))
    upcards = [card for card in cards if _could_be_first(card, view, rules)]
    if not upcards:
        raise GinError(
            f"No first upcard gives {hand}. Under Oklahoma, give a knock_limit of 0, or 2 to 10."
        )
    knows_dealer = isinstance(setup_of(view).base, View)
    most_added = min(_MOST_ADDED, view.stock_size - least_stock(view))
    for added in range(most_added + 1):
        shorter = replace(view, public=view.public._replace(stock_size=view.stock_size - added))
        pasts = (past for upcard in upcards for past in _pasts_from(upcard, shorter, rng))
        if first := next(pasts, None):
            fitting = (past for past in (first, *pasts) if past.dealer == view.dealer)
            return next(fitting, first) if knows_dealer and first.dealer != view.dealer else first
    raise GinError(
        f"The pile has no room for a first upcard that gives {hand}. Add that card to discards=."
    )


def _pasts_from(upcard: Card, view: View, rng: Rng) -> Iterator[_Past]:
    """Yield the few pasts that start with this first upcard. There may be none."""
    me, them = view.seat, 1 - view.seat
    if upcard in view.unseen:
        view = replace(view, public=view.public._replace(pile=(upcard, *view.public.pile)))
    unnamed = len(view.unseen) - view.stock_size - (view.opponent_size - len(view.opponent_known))
    if unnamed < 0:
        return
    pile: list[Card | None] = [*[None] * unnamed, *view.public.pile]
    if view.just_taken:
        pile.append(view.just_taken)
    if view.public.both_passed and len(pile) > 1:
        # Nobody can be made to draw after the first turn, so the top is a card of no use.
        useless = [card for card in pile if card is None or not _is_useful(card, view.hand)]
        useless = [card for card in useless if card is not upcard]
        if not useless:
            return
        top = None if unnamed else useless[-1]
        pile.remove(top)
        pile.append(top)
    if not pile:
        return
    last = _Top(pile.pop(), me, view.just_taken is not None)
    takes = {
        me: [card for card in _taken(view.history, me) if card in view.hand],
        them: [*dict.fromkeys((*view.opponent_known, *_taken(view.history, them))[::-1])][::-1],
    }
    takes = {
        seat: [card for card in takes[seat] if card not in (upcard, last.card)] for seat in takes
    }
    takes[them] = [card for card in takes[them] if card in view.opponent_known]
    if upcard is last.card and not (pile or takes[them]):
        is_first_move = view.phase == "discard" or view.public.both_passed
        if view.rules.eleven_card_deal:
            yield _Past(view, me, [last])
        elif is_first_move:
            yield _Past(view, view.dealer if last.is_taken else them, [last])
        return
    if upcard is last.card:  # they took it, and have just thrown it
        firsts = [_Top(upcard, them, True)] if len(view.opponent_known) < HAND_SIZE else []
    elif upcard in pile:
        pile.remove(upcard)
        firsts = [_Top(upcard, 1 - view.dealer), _Top(upcard, view.dealer)]
    else:
        firsts = [_Top(upcard, me if upcard in view.hand else them, True)]
    for first, spare_take in product(firsts, (False, True)):
        between = _between(first, view, [*pile], takes, spare_take, rng)
        if between is not None and (between or upcard is not last.card):
            dealer = view.dealer if first.is_taken else 1 - first.faced_by
            dealer = first.faced_by if view.rules.eleven_card_deal else dealer
            yield _Past(view, dealer, [first, *between, last])


def _is_useful(card: Card, hand: Hand) -> bool:
    return (hand + card).deadwood < hand.deadwood + card.points


def _between(
    first: _Top,
    view: View,
    buried: list[Card | None],
    takes: dict[int, list[Card]],
    spare_take: bool,
    rng: Rng,
) -> list[_Top] | None:
    """Return the tops of the pile between the first and the last, or None if the turns do not fit.

    Any card in my hand can be said to have come from the pile, which adds a turn where one is
    needed.
    """
    me, them = view.seat, 1 - view.seat
    others = [card for card in view.hand if card not in (first.card, view.just_taken, *takes[me])]
    # The card that I have just drawn from the stock has to be one that I never took.
    others = rng.shuffled(others)[view.phase == "discard" and not view.just_taken :]
    waiting = {seat: [*cards] for seat, cards in takes.items()}
    if spare_take:
        waiting[me] = others[-1:] + waiting[me]
        others = others[:-1]
    throwers = {event.card: event.seat for event in view.history if event.kind == "discard"}
    tops, seat = list[_Top](), them
    they_drew_last = view.public.is_last_offer or view.public.must_knock
    while buried or waiting[them] or seat != first.faced_by:
        mine = waiting[seat]
        # A take is what lets two cards in a row of the pile come from the same hand.
        takes_it = mine and (len(buried) <= 2 * len(mine) or throwers.get(buried[-1]) == seat)
        if takes_it and (tops or not they_drew_last):
            tops.append(_Top(mine.pop(), seat, True))
        elif buried:
            tops.append(_Top(buried.pop(), seat))
        elif seat == me and others:
            tops.append(_Top(others.pop(), seat, True))
        else:
            return None
        seat = 1 - seat
    return tops[::-1]


def _events(past: _Past, unnamed: list[Card]) -> tuple[Card | None, list[Event]]:
    """The first upcard and the events of a past, once the pile's unnamed cards have been dealt."""
    view, dealer, tops = past
    # The last of these may be on offer, so it is one of no use if there is any.
    unnamed = sorted(unnamed, key=lambda card: (not _is_useful(card, view.hand), card.points))
    spare = iter(unnamed)
    cards = [top.card or next(spare) for top in tops]
    first, events = tops[0], list[Event]()
    upcard = None if view.rules.eleven_card_deal else cards[0]
    if upcard and (not first.is_taken or first.faced_by == dealer):
        events.append(Event(1 - dealer, "pass", cards[0]))
    if upcard and not first.is_taken:
        events.append(Event(dealer, "pass", cards[0]))
    for at, (top, card) in enumerate(zip(tops, cards, strict=True)):
        if at or not upcard:
            events.append(Event(1 - top.faced_by, "discard", card))
        if top.is_taken:
            events.append(Event(top.faced_by, "take", card))
        elif at < len(tops) - 1 or view.phase == "discard":
            events.append(Event(top.faced_by, "draw"))
    return upcard, events
