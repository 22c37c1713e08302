"""A level with one fixed habit, so that an arena can test advice on when to knock."""

from dataclasses import dataclass

from gin_widget.engine.play.moves import Move
from gin_widget.players.protocol import Player, deadwood_by_discard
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
        move = self.level(view)
        if move.kind not in ("discard", "knock"):
            return move
        left = deadwood_by_discard(view)
        card = min(left, key=left.__getitem__)
        if left[card] <= min(self.deadwood, view.knock_limit):
            return Move("knock", (card,))
        return Move("discard", move.cards)
