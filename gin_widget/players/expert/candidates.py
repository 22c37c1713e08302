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
    OFFER = auto()  # the last discard, which they may take under `fiftieth_card`

    @property
    def knocks(self) -> bool:
        """Whether this is a knock, gin or Big Gin."""
        return self in (Plan.KNOCK, Plan.GIN, Plan.BIG_GIN)


class Ending(StrEnum):
    """A way for the hand to end, as the player to move sees it. Each member equals its text.

    These are the keys of `Candidate.parts`, so `candidate.parts["I go gin"]` works.
    """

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
        """Whether the player to move is the one who scores by this ending."""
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
    """What one way of ending the hand contributes to a candidate move.

    Attributes:
        chance: The chance that the hand ends this way.
        points: What this ending adds to the candidate's `points`: its chance times its average
            score.
    """

    chance: float
    points: float


@dataclass(frozen=True)
class Candidate:
    """One move in an analysis, with what it is worth.

    Attributes:
        move: The move.
        points: The points that this hand is expected to score after the move: yours minus theirs,
            with bonuses.
        value: The expected points, adjusted for the score of the match. Moves are ranked by it. Far
            from the target it is close to `points`.
        deadwood: The deadwood of the cards that the move keeps.
        plan: Whether the move draws, discards, knocks and so on.
        kept: The layout of the cards that the move keeps.
        view: The view in which the move is made.
        then: After a take, the discard or knock that would follow. Otherwise it is None.
        parts: For each `Ending` of the hand, its chance and its points.
        interval: After rollouts, the 95% interval of the value.
        gap_margin: After rollouts, the 95% margin of error of the gap between this move and the
            best.
        row: Internal: where Expert keeps this move in its arrays.
    """

    move: Move
    points: float
    value: float
    deadwood: int
    plan: Plan = field(repr=False)
    kept: Layout = field(repr=False)
    view: View = field(repr=False, compare=False)
    then: Move | None = None
    parts: Mapping[Ending, Part] = field(default_factory=dict, repr=False)
    interval: tuple[float, float] | None = None
    gap_margin: float | None = field(default=None, repr=False)
    row: int = field(default=0, repr=False)

    @property
    def ending_move(self) -> Move:
        """The move that ends the turn: `then` after a take, and otherwise `move`."""
        return self.then or self.move

    @property
    def worth(self) -> float:
        """The number that ranks this move: its value, or for a layoff its exact points."""
        return self.points if self.plan is Plan.DEFEND else self.value

    @property
    def later_layoffs(self) -> tuple[Card, ...]:
        """For a layoff, the cards to lay off next. `deadwood` and `points` count them too."""
        is_layoff = self.move.kind == "layoff"
        return tuple(self.view.hand - self.kept.hand - self.move.cards) if is_layoff else ()

    @property
    def outs(self) -> tuple[Card, ...]:
        """The unseen cards that would meld with the cards that the move keeps."""
        return tuple(out.card for out in outs_of(self.kept.hand, self.view.unseen))

    @property
    def ways(self) -> tuple[Way, ...]:
        """The pairs of cards that the other player could hold and meld with the card thrown."""
        thrown = self.ending_move.card if self.plan is not Plan.DEFEND else None
        return ways_of(thrown, self.view.unseen + self.view.opponent_known) if thrown else ()

    @property
    def win_chance(self) -> float:
        """The chance of winning this hand after the move."""
        return sum(part.chance for ending, part in self.parts.items() if ending.is_mine)


def parts_of(chances: Floats, points: Floats) -> dict[Ending, Part]:
    pairs = zip(
        (_MEMBERS @ chances).tolist(), (_MEMBERS @ (chances * points)).tolist(), strict=True
    )
    return {ending: Part(*pair) for ending, pair in zip(_OUTCOMES, pairs, strict=True)}
