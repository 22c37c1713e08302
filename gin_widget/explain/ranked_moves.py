"""The moves of one decision, each with what it is worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gin_widget.engine.hand_score import score_knock
from gin_widget.engine.layoffs import best_defence
from gin_widget.engine.moves import DONE, Event, Move
from gin_widget.engine.view import View, after
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.encoding import first_move, last_move, layout_of
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Floats
from gin_widget.players.expert.match_equity import adjusted
from gin_widget.players.protocol import defend

NEAR_TIE = 0.5  # points; the judge's values are not finer than this

_GINS = (t.WENT_GIN, t.WENT_BIG_GIN)
_PARTS = {
    "I knock and win": (1, (t.KNOCKED,)),
    "I go gin": (1, _GINS),
    "I undercut": (1, (t.UNDERCUT,)),
    "they knock and win": (-1, (t.KNOCKED,)),
    "they go gin": (-1, _GINS),
    "they undercut": (-1, (t.UNDERCUT,)),
    "void": (0, (t.VOIDED,)),
}
_MEMBERS = np.array(
    [
        (sign == outcomes.SIGN) & np.isin(outcomes.ENDING, endings)
        for sign, endings in _PARTS.values()
    ]
)


class Part(NamedTuple):
    """One way for the hand to end. The parts' points add up to the candidate's."""

    chance: float
    points: float


@dataclass(frozen=True)
class Candidate:
    move: Move
    points: float  # expected hand points
    value: float  # the same, adjusted for the match score
    deadwood: int  # of the cards that it keeps
    then: Move | None = None  # after a take, the discard or knock that would follow
    parts: Mapping[str, Part] = field(default_factory=dict, repr=False)
    interval: tuple[float, float] | None = None  # of the value, at 95%, after rollouts
    gap_margin: float | None = field(default=None, repr=False)  # the same for its gap to the best
    row: int = field(default=0, repr=False)  # in the judgement's evaluation

    @property
    def ending_move(self) -> Move:
        return self.then or self.move

    @property
    def win_chance(self) -> float:
        return sum(part.chance for name, part in self.parts.items() if name.startswith("I "))


def parts_of(chances: Floats, points: Floats) -> dict[str, Part]:
    pairs = zip(
        (_MEMBERS @ chances).tolist(), (_MEMBERS @ (chances * points)).tolist(), strict=True
    )
    return {name: Part(*pair) for name, pair in zip(_PARTS, pairs, strict=True)}


def judged_candidates(judgement: Judgement) -> list[Candidate]:
    """Best first. Of the ways to follow a take, only the best is listed."""
    evaluation = judgement.evaluation
    points = judgement.stakes.points
    found: dict[Move, Candidate] = {}
    for row in judgement.ranking.tolist():
        fields = evaluation.moves[row]
        chances = evaluation.chances[row]
        if (move := first_move(fields)) not in found:
            then = last_move(fields) if fields[c.TAKEN] else None
            worth = float(chances @ points), float(judgement.values[row])
            deadwood = layout_of(fields).deadwood
            found[move] = Candidate(
                move, *worth, deadwood, then, parts_of(chances, points), row=row
            )
    return list(found.values())


def exact_worth(view: View, points: int) -> float:
    """Hand points for this seat, adjusted for the match score."""
    mine, theirs = (view.rules.target - view.score[seat] for seat in (view.seat, 1 - view.seat))
    return float(adjusted(np.array(points), mine, theirs))


def layoff_candidate(view: View, move: Move) -> Candidate:
    """With the knocker's cards in the open the result is exact, given the best layoffs after it."""
    for card in move.cards:
        view = after(view, Event(view.seat, "layoff", card, move.on))
    rest = [] if move == DONE else best_defence(view.public.open_melds, view.hand)
    kept = view.hand - [later.cards for later in rest]
    assert view.shown is not None
    outcome = score_knock(view.rules, 1 - view.seat, view.shown, kept, ())
    won = outcome.winner == view.seat
    points = outcome.points if won else -outcome.points
    parts = dict.fromkeys(_PARTS, Part(0, 0)) | {
        "I undercut" if won else "they knock and win": Part(1, points)
    }
    return Candidate(move, points, exact_worth(view, points), kept.deadwood, parts=parts)


def layoff_candidates(view: View) -> list[Candidate]:
    moves = dict.fromkeys([defend(view).move, *view.legal_moves])
    return sorted((layoff_candidate(view, move) for move in moves), key=lambda one: -one.points)
