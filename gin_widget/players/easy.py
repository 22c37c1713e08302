"""Easy: a beginner, who knows what a meld is but does not plan."""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.protocol import Choice, Motive, RuleOfThumbPlayer, deadwood_by_discard
from gin_widget.simulator.level_settings import CARELESS_PERCENT, OVERLOOK_PERCENT


class Easy(RuleOfThumbPlayer):
    """Overlooks some good upcards, now and then throws a loose card at random, knocks at once."""

    def on_upcard(self, view: View, upcard: Card) -> Motive:
        melds_it = upcard not in (view.hand + upcard).layouts()[0].unmatched
        if not melds_it or (view.hand + upcard).deadwood > view.hand.deadwood:
            return Motive.NO_MELD
        return Motive.OVERLOOKED if self.rng(view).happens(OVERLOOK_PERCENT) else Motive.MELDS

    def discard(self, view: View) -> Choice:
        rng = self.rng(view)
        left = deadwood_by_discard(view)
        # Even a careless beginner does not break up a meld.
        loose = [card for card in view.hand.layouts()[0].unmatched if card in left]
        if loose and rng.happens(CARELESS_PERCENT):
            card = rng.choice(loose)
            return Choice(Move("discard", (card,)), Motive.AT_RANDOM)
        least = min(left.values())
        card = rng.choice([card for card in left if left[card] == least])
        return Choice(Move("discard", (card,)), Motive.LEAST_DEADWOOD)
