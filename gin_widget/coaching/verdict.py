"""Judges one move on what its player knew."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import Analysis, analyse
from gin_widget.explain.wording.reasons import Reason
from gin_widget.players.expert.candidates import Candidate

# In points. The judge's own error is about half a point on a gap, and now and then three times it.
MISTAKE, BLUNDER = 2.0, 6.0

Grade: TypeAlias = Literal["best", "close", "mistake", "blunder"]
Topic: TypeAlias = Literal["draw", "discard", "knock", "layoff"]
TOPICS: tuple[Topic, ...] = ("draw", "discard", "knock", "layoff")


@dataclass(frozen=True)
class Verdict:
    """A verdict sets a move that was played beside the best move, on what its player knew.

    Attributes:
        topic: What had to be decided: "draw", "discard", "knock" or "layoff".
        played: The move that was played, with its value.
        best: The best move, with its value.
        opponent: The level of player that the opponent was taken to be.
    """

    topic: Topic
    played: Candidate
    best: Candidate
    opponent: str

    @property
    def analysis(self) -> Analysis:
        """The whole analysis of the decision. It is made anew each time, to save memory."""
        return analyse(self.best.view, opponent=self.opponent)

    @cached_property
    def why(self) -> Reason:
        """The reason for the verdict, with its marks on the cards."""
        analysis = self.analysis
        return (
            analysis.why
            if self.played.move == analysis.best
            else analysis.compare(self.played.move)
        )

    @property
    def reason(self) -> str:
        """The reason for the verdict, as plain text."""
        return self.why.text

    @property
    def loss(self) -> float:
        """How many points the move gave away, compared with the best move."""
        return max(self.best.value - self.played.value, 0.0)

    @property
    def grade(self) -> Grade:
        """How good the move was: "best", "close", "mistake" or "blunder"."""
        if self.loss == 0:
            return "best"
        # A layoff is counted exactly, so there any loss is real.
        if self.loss < MISTAKE and self.topic != "layoff":
            return "close"
        return "mistake" if self.loss < BLUNDER else "blunder"

    @property
    def is_mistake(self) -> bool:
        """Whether the move is graded as a mistake or a blunder."""
        return self.grade in ("mistake", "blunder")


@lru_cache(maxsize=2048)
def judge_move(view: View, move: Move, opponent: str = "expert") -> Verdict | None:
    """Return the verdict on a legal move, or None if it was the only one."""
    if len(view.legal_moves) == 1:
        return None
    analysis = analyse(view, opponent=opponent)
    return Verdict(
        _topic(view, move, analysis.best),
        analysis.candidate(move),
        analysis.candidates[0],
        opponent,
    )


def _topic(view: View, *moves: Move) -> Topic:
    if view.phase != "discard":
        return "layoff" if view.phase == "layoff" else "draw"
    return "discard" if all(move.kind == "discard" for move in moves) else "knock"
