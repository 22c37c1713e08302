"""Judges one move by what its player knew. Every loss that is reported anywhere comes from here."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import Analysis, analyse
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.principles import Principle, principle_for
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.reasons import Reason
from gin_widget.explain.wording.sentences import in_points
from gin_widget.players.expert.candidates import Candidate

# In points. The judge's own error is about half a point on a gap, and now and then three times it.
MISTAKE, BLUNDER = 2.0, 6.0
_LEAST_SAID = 0.05

Grade: TypeAlias = Literal["best", "close", "mistake", "blunder"]
Topic: TypeAlias = Literal["draw", "discard", "knock", "layoff"]
TOPICS: tuple[Topic, ...] = ("draw", "discard", "knock", "layoff")


@dataclass(frozen=True)
class Verdict:
    """A move that was played, compared with the best move, given what its player knew.

    Attributes:
        topic: What had to be decided: "draw", "discard", "knock" or "layoff".
        played: The move that was played, with its value against a strong player.
        best: The move that is best against a strong player, with its value.
        opponent: The other player's level.
        loss: The points that the move gave away against a strong player or against that level,
            whichever is less.
    """

    topic: Topic
    played: Candidate
    best: Candidate
    opponent: str
    loss: float

    @property
    def analysis(self) -> Analysis:
        """The whole analysis of the decision. It is made anew each time, to save memory."""
        return analyse(self.best.view)

    @cached_property
    def why(self) -> Reason:
        """The reason for the verdict, with its marks on the cards."""
        analysis = self.analysis
        if self.played.move == analysis.best:
            return analysis.why
        comparison = analysis.compare(self.played.move)
        if comparison.is_near_tie or in_points(self.loss) == in_points(self.strong_loss):
            return comparison
        cost = in_points(self.loss) if self.loss >= _LEAST_SAID else "nothing"
        allowance = (
            f"against {self.opponent.title()}, {named(self.played, self.best)} loses {cost}, "
            "and the smaller loss counts"
        )
        facts = [*comparison.facts, Fact(Kind.ESTIMATE, allowance)]
        return replace(comparison, facts=facts, principle=self.principle)

    @property
    def reason(self) -> str:
        """The reason for the verdict, as plain text."""
        return self.why.text

    @property
    def strong_loss(self) -> float:
        """The points that the move gave away against a strong player, whoever sat opposite."""
        return _gap(self.best, self.played)

    @property
    def principle(self) -> Principle | None:
        """The rule that the move broke and the best move keeps, if the move lost anything."""
        return principle_for(self.best, self.played) if self.loss else None

    @property
    def grade(self) -> Grade:
        """How good the move was: "best", "close", "mistake" or "blunder"."""
        return grade_of(self.loss, self.topic)

    @property
    def is_mistake(self) -> bool:
        """Whether the move is graded as a mistake or a blunder."""
        return self.grade in ("mistake", "blunder")


def grade_of(loss: float, topic: Topic) -> Grade:
    if loss == 0:
        return "best"
    # A layoff is counted exactly, so there any loss is real.
    if loss < MISTAKE and topic != "layoff":
        return "close"
    return "mistake" if loss < BLUNDER else "blunder"


def is_forced(view: View) -> bool:
    """Return whether the player to move has only one legal move."""
    if view.phase == "discard" and not view.public.must_knock:
        return False  # listing the moves is slow
    if view.phase == "draw":
        return view.public.both_passed
    return len(view.legal_moves) == 1


@lru_cache(maxsize=2048)
def judge_move(view: View, move: Move, opponent: str = "expert") -> Verdict | None:
    """Return the verdict on a legal move, or None if it was the only one."""
    if is_forced(view):
        return None
    analysis = analyse(view)
    played, best = analysis.candidate(move), analysis.candidates[0]
    loss = _gap(best, played)
    if loss and opponent != "expert":
        against = analyse(view, opponent=opponent)
        loss = min(loss, _gap(against.candidates[0], against.candidate(move)))
    return Verdict(topic_of(view, move, best.move), played, best, opponent, loss)


def _gap(best: Candidate, played: Candidate) -> float:
    return max(best.value - played.value, 0.0)


def topic_of(view: View, *moves: Move) -> Topic:
    if view.phase != "discard":
        return "layoff" if view.phase == "layoff" else "draw"
    return "discard" if all(move.kind == "discard" for move in moves) else "knock"
