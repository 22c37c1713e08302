"""Expert, the level that plays the move that its network values most."""

from dataclasses import dataclass, field

from gin_widget.engine.errors import one_of
from gin_widget.engine.play.moves import Move
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.network import Brain
from gin_widget.players.protocol import Player, check_turn, defend
from gin_widget.simulator.kernel import knowledge
from gin_widget.situations.views import ViewLike

OPPONENTS = knowledge.OPPONENTS  # the levels that Expert can be told to expect


def read_opponent(opponent: object) -> str:
    return one_of(opponent, "The opponent that Expert expects", OPPONENTS)


@dataclass(frozen=True)
class Expert(Player):
    """The strongest level. Without `weights` it uses the shipped ones. Its seed changes nothing."""

    weights: Brain | None = field(default=None, repr=False, compare=False)
    opponent: str = "expert"

    def __call__(self, view: ViewLike) -> Move:
        view = check_turn(view)
        if view.phase == "layoff":
            return defend(view)
        if view.public.both_passed:
            return view.legal_moves[0]
        return Judgement(view, self.weights, self.opponent).best_move
