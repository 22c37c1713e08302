"""Easy: a beginner, who knows what a meld is but does not plan."""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.protocol import (
    Choice,
    Motive,
    RuleOfThumbPlayer,
    deadwood_by_discard,
    evenly_among_least,
)
from gin_widget.simulator.level_settings import CARELESS_PERCENT, OVERLOOK_PERCENT


class Easy(RuleOfThumbPlayer):
    """Overlooks some good upcards, now and then throws a loose card at random, knocks at once."""

    overlooks = OVERLOOK_PERCENT / 100

    def on_upcard(self, view: View, upcard: Card) -> Motive:
        melds_it = upcard not in (view.hand + upcard).layouts()[0].unmatched
        if not melds_it or (view.hand + upcard).deadwood > view.hand.deadwood:
            return Motive.NO_MELD
        return Motive.OVERLOOKED if self.rng(view).happens(OVERLOOK_PERCENT) else Motive.MELDS

    def discard(self, view: View) -> Choice:
        rng = self.rng(view)
        loose = _loose(view)
        if loose and rng.happens(CARELESS_PERCENT):
            card = rng.choice(loose)
            return Choice(Move("discard", (card,)), Motive.AT_RANDOM)
        card = rng.choice([*evenly_among_least(deadwood_by_discard(view))])
        return Choice(Move("discard", (card,)), Motive.LEAST_DEADWOOD)

    def discard_chances(self, view: View) -> dict[Card, float]:
        loose = _loose(view)
        careless = CARELESS_PERCENT / 100 if loose else 0
        chances = {card: careless / len(loose) for card in loose}
        for card, share in evenly_among_least(deadwood_by_discard(view)).items():
            chances[card] = chances.get(card, 0) + (1 - careless) * share
        return chances


def _loose(view: View) -> list[Card]:
    """The cards that may be thrown at random. Even a careless beginner keeps a meld whole."""
    return [card for card in view.hand.layouts()[0].unmatched if card is not view.just_taken]
