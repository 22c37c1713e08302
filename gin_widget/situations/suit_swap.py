"""Swaps the suits of a view, which makes no difference to the play unless spades double."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.view import View, after, dealt_view


def resuited(view: View, suits: Mapping[str, str]) -> View:
    """Return a real view of an unfinished hand, with each suit replaced as `suits` says."""

    def card(one: Card) -> Card:
        return Card(str(one)[0] + suits[one.suit])

    def hand(cards: Hand) -> Hand:
        return Hand(sorted(map(card, cards)))

    def event(one: Event) -> Event:
        shown = one.shown and Layout(map(hand, one.shown.melds), hand(one.shown.unmatched))
        return one._replace(
            card=one.card and card(one.card), on=one.on and card(one.on), shown=shown
        )

    dealt = dealt_view(view)
    pile = tuple(map(card, dealt.public.pile))
    public = dealt.public._replace(pile=pile, first_upcard=next(iter(pile), None))
    return reduce(
        after, map(event, view.history), replace(dealt, hand=hand(dealt.hand), public=public)
    )
