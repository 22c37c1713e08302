"""A move with what it is worth, and the ways that the hand may end after it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Layout
from gin_widget.engine.cards.outs import Way, outs_of, ways_of
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.expert import outcomes
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel.arrays import Floats

NEAR_TIE = 0.5  # points; the judge's values are not finer than this


class Plan(Enum):
    """How a candidate leaves the hand. One that takes the upcard goes on to the end of the turn."""

    DECLINE = auto()  # a pass, or a draw from the stock
    DISCARD = auto()
    KNOCK = auto()
    GIN = auto()
    BIG_GIN = auto()
    VOID = auto()
    DEFEND = auto()

    @property
    def knocks(self) -> bool:
        return self in (Plan.KNOCK, Plan.GIN, Plan.BIG_GIN)


class Ending(StrEnum):
    """The keys of `parts`. Each equals its text, which is public and so never changes."""

    MY_KNOCK = "I knock and win"
    MY_GIN = "I go gin"
    MY_UNDERCUT = "I undercut"
    THEIR_KNOCK = "they knock and win"
    THEIR_GIN = "they go gin"
    THEIR_UNDERCUT = "they undercut"
    VOID = "void"

    __repr__ = str.__repr__

    @property
    def is_mine(self) -> bool:
        return _OUTCOMES[self][0] == 1


_GINS = (t.WENT_GIN, t.WENT_BIG_GIN)
_OUTCOMES = {
    Ending.MY_KNOCK: (1, (t.KNOCKED,)),
    Ending.MY_GIN: (1, _GINS),
    Ending.MY_UNDERCUT: (1, (t.UNDERCUT,)),
    Ending.THEIR_KNOCK: (-1, (t.KNOCKED,)),
    Ending.THEIR_GIN: (-1, _GINS),
    Ending.THEIR_UNDERCUT: (-1, (t.UNDERCUT,)),
    Ending.VOID: (0, (t.VOIDED,)),
}
_MEMBERS = np.array(
    [
        (sign == outcomes.SIGN) & np.isin(outcomes.ENDING, endings)
        for sign, endings in _OUTCOMES.values()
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
    plan: Plan = field(repr=False)
    kept: Layout = field(repr=False)
    view: View = field(repr=False, compare=False)
    then: Move | None = None  # after a take, the discard or knock that would follow
    parts: Mapping[Ending, Part] = field(default_factory=dict, repr=False)
    interval: tuple[float, float] | None = None  # of the value, at 95%, after rollouts
    gap_margin: float | None = field(default=None, repr=False)  # the same for its gap to the best
    row: int = field(default=0, repr=False)  # by which its judgement finds it again

    @property
    def ending_move(self) -> Move:
        return self.then or self.move

    @property
    def worth(self) -> float:
        """What it is ranked by: its value, but among layoffs the exact points."""
        return self.points if self.plan is Plan.DEFEND else self.value

    @property
    def later_layoffs(self) -> tuple[Card, ...]:
        """Those after this move, which its deadwood and points count too."""
        is_layoff = self.move.kind == "layoff"
        return tuple(self.view.hand - self.kept.hand - self.move.cards) if is_layoff else ()

    @property
    def outs(self) -> tuple[Card, ...]:
        """The unseen cards that would meld with those that it keeps."""
        return tuple(out.card for out in outs_of(self.kept.hand, self.view.unseen))

    @property
    def ways(self) -> tuple[Way, ...]:
        """The pairs that they could hold, with which the card that it throws would meld."""
        thrown = self.ending_move.card if self.plan is not Plan.DEFEND else None
        return ways_of(thrown, self.view.unseen + self.view.opponent_known) if thrown else ()

    @property
    def win_chance(self) -> float:
        return sum(part.chance for ending, part in self.parts.items() if ending.is_mine)


def parts_of(chances: Floats, points: Floats) -> dict[Ending, Part]:
    pairs = zip(
        (_MEMBERS @ chances).tolist(), (_MEMBERS @ (chances * points)).tolist(), strict=True
    )
    return {ending: Part(*pair) for ending, pair in zip(_OUTCOMES, pairs, strict=True)}
