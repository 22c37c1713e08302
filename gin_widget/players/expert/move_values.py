"""One view through the networks, as the kernel's arrays. `judgement` gives these their names."""

from itertools import pairwise
from typing import NamedTuple

from gin_widget.engine.play.view import View
from gin_widget.players.expert.evaluation import Evaluation, evaluate
from gin_widget.players.expert.match_equity import Stakes, stakes, wager_of
from gin_widget.players.expert.narrowing import narrowed
from gin_widget.players.expert.network import Brain
from gin_widget.simulator.encoding import knowledge_of
from gin_widget.simulator.kernel.arrays import Floats, Ints

# Values this close are equal, so that rounding, which differs once compiled, ranks no move.
_EXACT_TIE = 5e-4


class MoveValues(NamedTuple):
    view: View
    brain: Brain
    known: Ints
    stakes: Stakes
    evaluation: Evaluation
    values: Floats  # of each of the evaluation's rows


def value_moves(view: View, brain: Brain, opponent: str = "expert") -> MoveValues:
    """Value every move of a view. It must not be a layoff, since those are solved exactly."""
    known = knowledge_of(view, opponent)
    at_stake = stakes(wager_of(view))
    evaluation = narrowed(evaluate(brain, known[None]), at_stake.values[None])
    values = evaluation.chances @ at_stake.values
    level_ties(values)
    return MoveValues(view, brain, known, at_stake, evaluation, values)


def level_ties(values: Floats) -> None:
    """Make those of one decision's values equal that differ only by rounding."""
    for better, worse in pairwise((-values).argsort().tolist()):
        if values[worse] > values[better] - _EXACT_TIE:
            values[worse] = values[better]
