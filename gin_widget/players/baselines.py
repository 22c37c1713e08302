"""The two bots that researchers measure against first."""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.melds import fillers
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.protocol import (
    Choice,
    Motive,
    Player,
    RuleOfThumbPlayer,
    check_turn,
    deadwood_by_discard,
    evenly_among_least,
)
from gin_widget.situations.views import ViewLike


class Greedy(RuleOfThumbPlayer):
    """Takes what melds, keeps its deadwood least, and knocks at once."""

    def on_upcard(self, view: View, upcard: Card) -> Motive:
        return Motive.MELDS if fillers(view.hand.bits) & upcard.bit else Motive.NO_MELD

    def discard(self, view: View) -> Choice:
        card = self.rng(view).choice([*self.discard_chances(view)])
        return Choice(Move("discard", (card,)), Motive.LEAST_DEADWOOD)

    def discard_chances(self, view: View) -> dict[Card, float]:
        return evenly_among_least(deadwood_by_discard(view))


class Random(Player):
    """Any legal move, each as likely as the next."""

    def __call__(self, view: ViewLike) -> Move:
        view = check_turn(view)
        return self.rng(view).choice(view.legal_moves)
