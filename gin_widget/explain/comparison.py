"""Two moves side by side, and what makes one of them the better."""

from dataclasses import dataclass
from functools import cached_property

from gin_widget.engine.play.moves import Move
from gin_widget.explain.facts.costs import cost_of, plain_costs
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.facts.hand import keeps_a_meld
from gin_widget.explain.facts.knock import knocks_lower
from gin_widget.explain.facts.last_resort import broad_facts
from gin_widget.explain.facts.layoff import layoff_facts
from gin_widget.explain.facts.plan import plan_of
from gin_widget.explain.facts.ranking import facts_for, is_a_cause, supports, weighed
from gin_widget.explain.facts.score import at_level_score, the_score
from gin_widget.explain.options import Option
from gin_widget.explain.principles import Principle, principle_for, speaks_for
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.reasons import Reason, move_marks, that_fit
from gin_widget.explain.wording.sentences import capitalised, in_points
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate, Plan
from gin_widget.players.expert.judgement import Judgement

_DECISIVE = 2.0  # points; if the score shifts the choice by this much, it can be said first
_PLAINEST = (Kind.GIN, Kind.MELD, Kind.TOOK, Kind.WALL)
NO_ONE_CAUSE = Fact(Kind.ESTIMATE, "no one thing decides it, but small differences add up")
NO_SCORE = Fact(Kind.WALL, "I cannot knock, so the hand ends with no score whatever I throw")


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Reason):
    """Two moves compared, with the reason that one is better. `Analysis.compare` makes one.

    Attributes:
        better: The move with the higher value.
        worse: The other move.
        gap: The difference between their values, in points.
        is_near_tie: Whether the gap is too small for Expert to be sure which move is better.
    """

    better: Move
    worse: Move
    gap: float
    is_near_tie: bool


def is_near_tie(best: Candidate, other: Candidate) -> bool:
    return best.value - other.value < max(NEAR_TIE, other.gap_margin or 0)


def plain_first(facts: list[Fact]) -> list[Fact]:
    """Return the facts with gin, a meld and a card that they took first, and the rest in order."""
    return sorted(
        facts, key=lambda fact: _PLAINEST.index(fact.kind) if fact.is_plain else len(_PLAINEST)
    )


def _bearing_out(rule: Principle, opening: str, facts: list[Fact], true: list[Fact]) -> list[Fact]:
    """Return the facts with one that supports the rule, which is shown under them."""
    if any(speaks_for(fact, rule) for fact in facts):
        return facts
    fitting = [fact for fact in true if speaks_for(fact, rule)][:1]
    needed = [fact for fact in facts if fact is facts[0] or fact.is_plain]
    return that_fit(opening, [*needed, *fitting, *facts], most=max(len(needed), 2))


class Comparer:
    """Finds what tells any two moves of one decision apart."""

    def __init__(self, judgement: Judgement | None) -> None:
        self._judgement = judgement

    @cached_property
    def at_level_score(self) -> list[Candidate]:
        return at_level_score(self._judgement) if self._judgement else []

    def causes(self, better: Candidate, worse: Candidate) -> list[Fact]:
        """Return the facts that explain the gap, the weightiest first, and then supporting facts.

        A plain fact, which anyone can see on the cards, is included however little it weighs.
        """
        judgement, view = self._judgement, better.view
        if judgement is None:
            return layoff_facts(view.public.open_melds, view.hand, better.kept.hand)
        if better.row == worse.row:  # two layouts of one knock, of which the judge saw one
            return [*filter(None, [knocks_lower(Option.of(better), Option.of(worse))])]
        gap = judgement.value_of(better) - judgement.value_of(worse)
        facts = weighed(judgement, better, worse, facts_for(judgement, better, worse))
        causes = [fact for fact in facts if is_a_cause(fact, gap)]
        if score := the_score(self.at_level_score, better, worse, gap):
            leads = causes and score.weight >= min(max(gap, _DECISIVE), causes[0].weight)
            causes.insert(0 if leads else 1, score)
        if not causes and gap >= NEAR_TIE:
            broad = weighed(judgement, better, worse, broad_facts(judgement, better, worse))
            causes = [fact for fact in broad if is_a_cause(fact, gap)][:1]
        lesser = [fact for fact in facts if fact not in causes]
        if better.then and not any(fact in facts for fact in causes):
            return [*causes, *lesser]  # a take always says what the card is for
        return [
            *causes,
            *(one for one in lesser if one.is_plain or (causes and supports(one, gap))),
        ]

    def compare(self, better: Candidate, worse: Candidate) -> Comparison:
        first, second = named(better, worse), named(worse, better)
        gap, view = better.value - worse.value, better.view
        is_tie = is_near_tie(better, worse) if self._judgement else better.points == worse.points
        rule = None if is_tie else principle_for(better, worse)
        if self._judgement is None:
            left = f"leaves {better.deadwood} deadwood"
            opening = f"{capitalised(first)} {left}, and {second} leaves {worse.deadwood}."
            opening = f"Either {first} or {second} {left}." if is_tie else opening
            facts = self.causes(better, worse)
        else:
            opening = f"{capitalised(first)} beats {second} by {in_points(gap)}."
            opening = f"It is a near tie between {first} and {second}." if is_tie else opening
            facts = self._to_say(opening, better, worse)
            if rule and better.move.kind == worse.move.kind == "discard":
                said = facts_for(self._judgement, better, worse)
                facts = _bearing_out(rule, opening, facts, said)
        marks = move_marks(view, better.move, worse.move)
        moves = better.move, worse.move
        return Comparison(
            view, opening, facts, marks, *moves, gap, is_tie, against=worse.move, principle=rule
        )

    def _to_say(self, opening: str, better: Candidate, worse: Candidate) -> list[Fact]:
        """What is plain and the leading cause, and then the cost or a second cause if they fit."""
        if better.plan is worse.plan is Plan.VOID:
            return [Fact(Kind.WALL, "either way, the hand ends with no score")]
        causes = self.causes(better, worse)
        if better.row == worse.row or (better.plan is Plan.VOID and not causes):
            causes = causes or [*filter(None, [keeps_a_meld(Option.of(better), Option.of(worse))])]
        if not causes and not is_near_tie(better, worse):
            causes = [NO_ONE_CAUSE]
        plain = [*(fact for fact in causes if fact.is_plain), *plain_costs(better)]
        needed = that_fit(opening, plain_first([*plain, *causes[:1]]))
        # Beside gin or a broken meld, nothing else is worth saying.
        is_settled = better.plan.knocks and not better.deadwood
        is_settled |= Option.of(worse).held.is_broken_by(worse.move.card)
        more = [] if is_settled else [cost_of(better, worse), *causes[1:]]
        more += [plan_of(better)] if better.plan is Plan.DECLINE else []
        return that_fit(opening, [*needed, *more], most=max(len(needed), 2))
