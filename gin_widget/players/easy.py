"""Easy: a beginner, who knows what a meld is but does not plan."""

from gin_widget.engine.cards import Card
from gin_widget.engine.moves import Move
from gin_widget.engine.view import View
from gin_widget.players.player import Player, best_knock, deadwood_by_discard

OVERLOOK_PERCENT = 25
CARELESS_PERCENT = 20


class Easy(Player):
    """Overlooks some good upcards, now and then throws a loose card at random, knocks at once."""

    def wants(self, view: View, upcard: Card) -> bool:
        melds_it = upcard not in (view.hand + upcard).layouts()[0].unmatched
        helps = melds_it and (view.hand + upcard).deadwood <= view.hand.deadwood
        return helps and not self.chance(view).happens(OVERLOOK_PERCENT)

    def end_turn(self, view: View) -> Move:
        if knock := best_knock(view):
            return knock
        chance, left = self.chance(view), deadwood_by_discard(view)
        # Even a careless beginner does not break up a meld.
        loose = [card for card in view.hand.layouts()[0].unmatched if card in left]
        if loose and chance.happens(CARELESS_PERCENT):
            return Move("discard", (chance.choice(loose),))
        least = min(left.values())
        return Move("discard", (chance.choice([card for card in left if left[card] == least]),))
