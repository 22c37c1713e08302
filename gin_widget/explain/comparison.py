"""Two moves side by side, and the reason for the best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from gin_widget.engine.cards.card import spell
from gin_widget.engine.play.moves import Move
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.facts.knock import knocks_lower
from gin_widget.explain.facts.layoff import layoff_facts
from gin_widget.explain.facts.ranking import cost_of, is_a_cause, supports, weighed
from gin_widget.explain.facts.score import at_level_score, the_score
from gin_widget.explain.options import Option
from gin_widget.explain.wording.reasons import NO_PLAIN_FACT, Reason, move_marks, that_fit
from gin_widget.explain.wording.sentences import capitalised, doing, either, in_points, listed
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate, Plan
from gin_widget.players.expert.judgement import Judgement

_DECISIVE = 2.0  # points; a score that turns the choice by as much leads, whatever else is true


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Reason):
    """Two moves side by side, from `analysis.compare`. Like any reason it has `text` and `facts`.

    Attributes:
        better: The move with the higher value.
        worse: The other move.
        gap: The difference between their values, in points.
        is_near_tie: Whether the gap is too small for Expert to be sure of.
    """

    better: Move
    worse: Move
    gap: float
    is_near_tie: bool


def is_near_tie(best: Candidate, other: Candidate) -> bool:
    return best.value - other.value < max(NEAR_TIE, other.gap_margin or 0)


def named(candidate: Candidate, rival: Candidate | None = None) -> str:
    """Like "throwing Kd", with as much more as tells it from its rival."""
    move, ends = candidate.move, candidate.plan.knocks
    if move.kind == "take":
        return f"taking {candidate.view.upcard}"
    if candidate.plan is Plan.VOID and rival and rival.plan.knocks:
        return f"throwing {move.card} for a void hand"
    if candidate.plan is Plan.GIN and rival and rival.plan is Plan.GIN:
        return f"going gin without {move.card}"
    if move.kind == "discard" and rival and rival.plan.knocks:
        return f"throwing {move.card} and playing on"
    if candidate.plan is Plan.KNOCK and not (rival and rival.plan is Plan.KNOCK):
        return f"knocking with {candidate.deadwood}"
    if candidate.plan is Plan.KNOCK and rival and rival.move.cards == move.cards:
        return f"showing {listed(candidate.kept.melds or ['no melds'])}"
    return doing(move, is_gin=ends and candidate.deadwood == 0)


class Comparer:
    """Explains one decision. Its candidates are best first."""

    def __init__(self, judgement: Judgement | None, candidates: list[Candidate]) -> None:
        self._judgement, self._candidates = judgement, candidates
        self._view = candidates[0].view

    @cached_property
    def _level(self) -> list[Candidate]:
        return at_level_score(self._judgement) if self._judgement else []

    def causes(self, better: Candidate, worse: Candidate) -> list[Fact]:
        """The facts that pass their trial, the leading one first; then any that back them up."""
        judgement = self._judgement
        if judgement is None:
            return layoff_facts(self._view.public.open_melds, self._view.hand, better.kept.hand)
        if better.row == worse.row:  # two layouts of one knock, of which the judge saw one
            return [*filter(None, [knocks_lower(Option.of(better), Option.of(worse))])]
        gap = judgement.value_of(better) - judgement.value_of(worse)
        facts = weighed(judgement, better, worse)
        causes = [fact for fact in facts if is_a_cause(fact, gap)]
        if score := the_score(self._level, better, worse, gap):
            leads = causes and score.weight >= min(max(gap, _DECISIVE), causes[0].weight)
            causes.insert(0 if leads else 1, score)
        lesser = [fact for fact in facts if fact not in causes and supports(fact, better, gap)]
        return [*causes, *lesser] if causes else []

    def _cost(self, better: Candidate, worse: Candidate) -> Fact | None:
        return cost_of(self._judgement, better, worse) if self._judgement else None

    def compare(self, better: Candidate, worse: Candidate) -> Comparison:
        first, second = named(better, worse), named(worse, better)
        gap = better.value - worse.value
        causes = self.causes(better, worse)
        is_tie = is_near_tie(better, worse) if self._judgement else better.points == worse.points
        if self._judgement is None:
            first, second = (
                f"{name} and then {spell(one.later_layoffs)}" if one.later_layoffs else name
                for name, one in ((first, better), (second, worse))
            )
            left = f"leaves {better.deadwood} deadwood"
            opening = f"{capitalised(first)} {left}, and {second} leaves {worse.deadwood}."
            opening = f"Either {first} or {second} {left}." if is_tie else opening
        elif is_tie:
            opening = f"It is a near tie between {first} and {second}."
        else:
            opening = f"{capitalised(first)} beats {second} by {in_points(gap)}."
            opening += f" {NO_PLAIN_FACT}" if not causes else ""
        facts = _in_order(that_fit(opening, [*causes[:1], self._cost(better, worse), *causes[1:]]))
        marks = move_marks(self._view, better.move, worse.move)
        return Comparison(
            self._view,
            opening,
            facts,
            marks,
            better.move,
            worse.move,
            gap,
            is_tie,
            against=worse.move,
        )

    def main_rival(self) -> Candidate:
        return next(self._rivals()) if self._judgement else self._candidates[1]

    def reason(self) -> Reason:
        """For the best move, against the rivals that a player would think of."""
        best, *others = self._candidates
        view = self._view
        if self._judgement is None or not others:
            facts = self.causes(best, best) if self._judgement is None else []
            opening = _deed(best) if others or facts else "Drawing is my only move"
            return Reason(view, f"{opening}.", facts, move_marks(view, best.move))
        ties = [one for one in others if one.plan is best.plan and is_near_tie(best, one)]
        main, *rivals = {one.move: one for one in self._rivals()}.values()
        causes = self.causes(best, main)
        if not causes and main in ties and rivals:
            main, *rivals = rivals
            causes = self.causes(best, main)
        opening = _opening(best, main, ties)
        if not causes and not is_near_tie(best, main):
            opening += f" {NO_PLAIN_FACT}"
        # Of the other rivals, only what a player would not see for themselves.
        asides = {
            fact: rival
            for rival in rivals[:2]
            for fact in self._asides(best, rival, main)
            if fact.kind not in {cause.kind for cause in causes}
        }
        score = [fact for fact in (*causes, *asides) if fact.kind is Kind.SCORE][:1]
        wanted = [*causes[:1], *score, self._cost(best, main), *asides, *causes[1:3]]
        facts = that_fit(opening, wanted)
        moves = {card for one in (best, others[0], main) for card in one.move.cards}
        is_bare = all(
            str(card) not in fact.clause for fact in facts for card in {*fact.cards} - moves
        )
        if best.plan is Plan.DISCARD and best.then is None and is_bare:
            facts = that_fit(
                opening, [*facts[:2], hand_facts.waiting_for(Option.of(best)), *facts[2:]]
            )
        shown = (main, *(asides[fact] for fact in facts if fact in asides))
        marks = move_marks(view, best.move, *(one.move for one in shown))
        return Reason(view, opening, _in_order(facts), marks, against=main.move)

    def _asides(self, best: Candidate, rival: Candidate, main: Candidate) -> list[Fact]:
        """Where the question was the knock, the card thrown has yet to be explained."""
        causes = self.causes(best, rival)
        card = rival.move.card
        worth_saying = (
            {*Kind} - {Kind.COUNT, Kind.MELD, Kind.GIN, Kind.SCORE}
            if main.plan.knocks
            else {Kind.TOOK}
        )
        return [
            *(fact for fact in causes if fact.kind is Kind.SCORE),
            *[
                replace(fact, clause=fact.clause.replace(f"{card} ", f"{card} stays too: it ", 1))
                if fact.kind is Kind.TOOK
                else fact
                for fact in causes[:2]
                if fact.kind in worth_saying
            ][:1],
        ]

    def _rivals(self) -> Iterator[Candidate]:
        """The knock or the wait, the best at 0 to 0, the least deadwood, and then the runner-up."""
        best, *others = self._candidates
        ends = best.plan.knocks
        if best.plan is not Plan.BIG_GIN:
            yield from [one for one in others if one.plan.knocks != ends][:1]
        yield from (one for one in others if self._level and one.move == self._level[0].move)
        if best.move.kind == "discard":
            discards = [one for one in others if one.move.kind == "discard"]
            least = min(discards, key=lambda one: one.deadwood, default=best)
            yield from ([least] if least.deadwood < best.deadwood else [])
            # Nobody asks why a meld is not broken up.
            loose = [one for one in discards if one.move.card in best.kept.unmatched]
            yield from loose[:1]
            yield from [one for one in loose if not is_near_tie(best, one)][:1]
        yield others[0]


def _in_order(facts: list[Fact]) -> list[Fact]:
    """What the move gives up is said after what speaks for it."""
    return sorted(facts, key=lambda fact: fact.is_cost)


def _deed(best: Candidate) -> str:
    move, view = best.move, best.view
    return {
        "pass": f"I pass {view.upcard}",
        "take": f"I take {view.upcard}",
        "draw": "I draw",
        "discard": f"I throw {move.card}",
        "knock": f"I knock with {best.deadwood}, throwing {move.card}"
        if best.deadwood
        else "I go gin",
        "big gin": "I have Big Gin",
        "layoff": f"I lay off {spell(card for card in view.hand if card not in best.kept.hand)}",
        "done": "I have nothing more to lay off" if view.layoffs else "I lay off nothing",
    }[move.kind]


def _opening(best: Candidate, main: Candidate, ties: list[Candidate]) -> str:
    deed, is_tie = _deed(best), is_near_tie(best, main)
    if main.plan.knocks and not best.plan.knocks:
        could = f"knock with {main.deadwood}" if main.plan is Plan.KNOCK else "go gin"
        could = f"take {best.view.upcard} and {could}" if main.then else could
        rest = deed + {Plan.DISCARD: " and play on", Plan.VOID: " for a void hand"}.get(
            best.plan, ""
        )
        worth = (
            "in a near tie"
            if is_tie
            else f"which is worth {in_points(best.value - main.value)} more"
        )
        return f"I could {could}, but {rest}, {worth}."
    if best.plan is main.plan is Plan.VOID:
        return f"{deed}. I cannot knock, so the hand is void whatever I throw."
    if best.plan is main.plan is Plan.DISCARD:
        if ties:
            as_good = either(one.move.cards[0] for one in ties[:2])
            keep = f", and keep {main.move.card}" if main not in ties[:2] else ""
            return f"{deed}, in a near tie with {as_good}{keep}."
        return f"{deed} and keep {main.move.card}."
    other = "taking it" if best.move == "pass" else named(main, best)
    return f"{deed}, in a near tie with {other}." if is_tie else f"{deed}."
