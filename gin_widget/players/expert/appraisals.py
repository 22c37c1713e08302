"""What Expert makes of many moves that were played. No array is passed out of this module."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.expert.choices import Choices
from gin_widget.players.expert.match_equity import stakes, wager_of
from gin_widget.simulator.encoding import first_move
from gin_widget.simulator.kernel.arrays import Floats

PlayedMove: TypeAlias = tuple[View, Move]

_KEENNESS = 2  # for each point of value, how much the logarithm of a move's chance rises


class Appraisal(NamedTuple):
    """One move, beside the best of its decision."""

    best: Move
    gap: float
    points: float  # expected from the hand after the move
    chance: float  # of this move, from a player who nearly always agrees with Expert
    is_exact: bool  # a knock is valued with the best layout for its card, which it may not show


def appraised(played: Sequence[PlayedMove], opponent: str = "expert") -> list[Appraisal]:
    """Appraise moves in one batch. None of them may be a layoff."""
    if not played:
        return []
    views, moves = zip(*played, strict=True)
    choices = Choices.in_views(views, opponent)
    choices.level_ties()
    rows = choices.rows_played(moves)
    paid = np.array([stakes(wager_of(view)).points for view in views])
    points = np.einsum("ij,ij->i", choices.chances[rows], paid)

    def appraisal(move: Move, row: int, best: int, *figures: float) -> Appraisal:
        gap, expected, chance = figures
        is_exact = move.kind != "knock" or move == first_move(choices.moves[row])
        better = move if is_exact and row == best else first_move(choices.moves[best])
        return Appraisal(better, gap, expected, chance, is_exact)

    columns = rows, choices.best, choices.loss(rows), points, _chances(choices)[rows]
    return list(map(appraisal, moves, *(one.tolist() for one in columns)))


def _chances(choices: Choices) -> Floats:
    """By row, the chance of its move. All the ways to follow a take are one move."""
    appeal = np.exp(_KEENNESS * (choices.worth - choices.worth[choices.best][choices.decision]))
    is_best_take = np.arange(len(appeal)) == choices.best_of(choices.takes)[choices.decision]
    totals = choices.total(appeal * (is_best_take | ~choices.takes))
    return np.asarray(appeal / totals[choices.decision], np.float32)
