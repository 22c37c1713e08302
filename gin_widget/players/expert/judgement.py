"""Expert: plays the move that its judge values most."""

from dataclasses import dataclass

import numpy as np

from gin_widget.engine.moves import Move
from gin_widget.engine.view import View
from gin_widget.players.expert.encoding import first_move, knowledge_of
from gin_widget.players.expert.evaluation import Evaluation, evaluate
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel.arrays import Floats, Ints
from gin_widget.players.expert.match_equity import Stakes, stakes
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.protocol import Player, check_turn, defend

# Values this close are equal, so that rounding, which differs once compiled, picks no move.
_EXACT_TIE = 5e-4


@dataclass(frozen=True)
class Judgement:
    """All that decides one move. Play, hints, explanations and reviews read this same thing."""

    view: View
    known: Ints
    stakes: Stakes
    evaluation: Evaluation
    values: Floats

    @property
    def ranking(self) -> Ints:
        """The evaluation's rows, best first."""
        return np.argsort(-self.values, kind="stable")


def judge(view: View) -> Judgement:
    """For any phase but the layoffs, which need no judgement."""
    known = knowledge_of(view)
    at_stake = stakes(view.rules, int(known[k.MY_NEED]), int(known[k.THEIR_NEED]))
    evaluation = evaluate(shipped_brain(), known[None])
    values = evaluation.chances @ at_stake.values
    values[values > values.max() - _EXACT_TIE] = values.max()
    return Judgement(view, known, at_stake, evaluation, values)


class Expert(Player):
    """Its seed changes nothing: it has no use for chance."""

    def __call__(self, view: View) -> Move:
        check_turn(view)
        if view.phase == "layoff":
            return defend(view).move
        if view.public.both_passed:
            return view.legal_moves[0]
        judgement = judge(view)
        return first_move(judgement.evaluation.moves[judgement.values.argmax()])
