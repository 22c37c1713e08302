"""A level that always knocks at a fixed deadwood, so that an arena can test when to knock."""

from dataclasses import dataclass

from gin_widget.engine.play.moves import PASS, TAKE, Move
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.player import Expert
from gin_widget.players.protocol import Player, deadwood_by_discard, least_after_taking
from gin_widget.situations.views import ViewLike, as_view


@dataclass(frozen=True, kw_only=True)
class KnocksAt(Player):
    level: Player
    deadwood: int

    @property
    def name(self) -> str:
        return f"Knock at {self.deadwood}" if self.deadwood else "Gin only"

    def __call__(self, view: ViewLike) -> Move:
        view = as_view(view)
        move, most = self.level(view), min(self.deadwood, view.knock_limit)
        if view.public.is_last_offer:
            return TAKE if least_after_taking(view, view.public.pile[-1]) <= most else PASS
        if move.kind not in ("discard", "knock"):
            return move
        left = deadwood_by_discard(view)
        card = min(left, key=left.__getitem__)
        if left[card] <= most or view.public.must_knock:
            return Move("knock", (card,))
        if move.kind == "knock" and isinstance(self.level, Expert):
            # It knocks with its highest card, but may play on better with another.
            candidates = Judgement(view, self.level.weights, self.level.opponent).candidates()
            return next(one.move for one in candidates if one.move.kind == "discard")
        return Move("discard", move.cards)
