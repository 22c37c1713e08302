"""Finds the facts that speak for one move against another, and puts each on trial."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from gin_widget.explain.facts import draw as draw_facts
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts import knock as knock_facts
from gin_widget.explain.facts import risk as risk_facts
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.options import Option
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

_GINS = (Plan.GIN, Plan.BIG_GIN)
# A fact is a cause if its trial closes this share of the gap, or this many points.
_SHARE, _POINTS, _LEAST = 0.25, 1.0, 0.08


def facts_for(judgement: Judgement, better: Candidate, worse: Candidate) -> list[Fact]:
    """All that is true and points the right way, the plainest first."""
    move, rival = Option.of(better), Option.of(worse)
    found: Iterable[Fact | None]
    if worse.plan is Plan.DECLINE:
        found = (
            draw_facts.upcard_melds(move, rival),
            draw_facts.upcard_is_lower(move, rival),
            draw_facts.upcard_brings_outs(move, rival),
        )
    elif better.plan is Plan.DECLINE:
        found = _for_leaving(judgement, move, rival)
    elif better.plan in _GINS:
        found = (knock_facts.is_gin(better),)
    elif better.plan is Plan.KNOCK and worse.plan.knocks:
        found = knock_facts.knocks_lower(move, rival), knock_facts.allows_fewer_layoffs(move, rival)
    elif better.plan is Plan.KNOCK:
        found = (
            knock_facts.the_wall_is_near(rival, worse.plan),
            knock_facts.gin_is_far(rival)
            if worse.plan is not Plan.VOID and len(rival.gin_outs) >= len(move.gin_outs)
            else None,
            knock_facts.they_are_far(judgement, better),
            knock_facts.they_may_go_out(worse, is_preferred=worse.value > better.value),
        )
    elif worse.plan in _GINS:
        found = (knock_facts.big_gin_is_near(move),)
    elif worse.plan is Plan.KNOCK:
        found = (
            _hope(move, rival, better.value < worse.value)
            if better.plan is not Plan.VOID
            else None,
            knock_facts.may_be_undercut(judgement, worse),
            knock_facts.may_undercut_them(better),
        )
    else:
        found = _for_a_discard(judgement, move, rival) if better.plan is not Plan.VOID else ()
    return [fact for fact in found if fact]


def _hope(wait: Option, knock: Option, is_rejected: bool) -> Fact | None:
    """The card that a rejected wait would throw has not been named, unless the knock throws it."""
    fact = knock_facts.gin_is_near(wait)
    if fact and is_rejected and wait.thrown is not knock.thrown:
        return replace(fact, clause=f"with {wait.thrown} gone, {fact.clause}")
    return fact


def _for_leaving(judgement: Judgement, leave: Option, take: Option) -> Iterable[Fact | None]:
    yield draw_facts.upcard_does_little(leave, take)
    yield draw_facts.a_draw_may_bring(leave, take)
    if take.meld_with(take.view.upcard) or take.deadwood < leave.deadwood - 5:
        yield draw_facts.taking_costs_outs(leave, take)
        yield draw_facts.upcard_is_a_dead_end(leave, take)
        yield draw_facts.taking_shows_my_hand(leave, take)
        if fact := risk_facts.near_a_take(take):
            yield replace(fact, clause=f"it would mean a discard now, and {fact.clause}")


def _for_a_discard(judgement: Judgement, move: Option, rival: Option) -> Iterable[Fact | None]:
    meld = hand_facts.keeps_a_meld(move, rival)
    yield meld or hand_facts.leaves_less(move, rival)
    yield hand_facts.more_for_gin(move, rival)
    yield hand_facts.keeps_outs(move, rival)
    yield hand_facts.throws_a_dead_end(move, rival)
    yield from risk_facts.safer_facts(judgement, move, rival)
    if not meld:
        yield hand_facts.melds_more(move, rival)
        yield hand_facts.keeps_room_to_grow(move, rival)
        yield risk_facts.outs_are_theirs(judgement, move, rival)
        yield risk_facts.outs_may_be_thrown(move, rival)
        yield risk_facts.keeps_a_safe_card(judgement, move, rival)
        yield risk_facts.baits(move, rival)


def weighed(judgement: Judgement, better: Candidate, worse: Candidate) -> list[Fact]:
    """Each with the points by which the gap shrinks without it, the heaviest first."""
    gap = judgement.value_of(better) - judgement.value_of(worse)

    @cache
    def weight(trial: Trial) -> float:
        first, second = judgement.values_after(better, worse, trial)
        return gap - (first - second)

    facts = [
        replace(fact, weight=weight(fact.trial)) if fact.trial else fact
        for fact in facts_for(judgement, better, worse)
    ]
    shown = max(
        (fact.weight for fact in facts if fact.kind in (Kind.TOOK, Kind.REFUSED)), default=0
    )

    def rank(fact: Fact) -> float:
        # The whole of a card's risk includes what they showed, which is the plainer thing to say.
        is_whole_risk = fact.trial is not None and fact.trial.levelled is Aspect.RISK
        return -round(fact.weight - 2 * max(shown, 0) * is_whole_risk, 2)

    return sorted(facts, key=rank)


def is_a_cause(fact: Fact, gap: float) -> bool:
    return fact.weight >= max(min(_SHARE * gap, _POINTS), _LEAST)


def supports(fact: Fact, better: Candidate, gap: float) -> bool:
    """Whether a fact that could not lead is still worth saying, as what a draw may bring is."""
    is_hoped_for = better.plan is Plan.DECLINE and {"gin outs", "filling outs"} & fact.data.keys()
    return bool(is_hoped_for) or not fact.trial or fact.weight > max(_SHARE * gap / 2, _LEAST)


def cost_of(judgement: Judgement, better: Candidate, worse: Candidate) -> Fact | None:
    """The plainest thing that the better move gives up."""
    if Plan.DECLINE in (better.plan, worse.plan) or better.plan in (*_GINS, Plan.VOID):
        return None
    if worse.plan is Plan.KNOCK and better.deadwood > better.view.knock_limit:
        return knock_facts.is_over_the_limit(Option.of(better)).as_a_cost()
    facts = facts_for(judgement, worse, better)
    if worse.plan is Plan.KNOCK and not better.plan.knocks:
        facts = [fact for fact in facts if fact.trial and fact.trial.unpaid]
    plain = (Kind.MELD, Kind.COUNT, Kind.GIN, Kind.OUTS, Kind.TOOK)
    for fact in facts:
        is_slight = fact.trial is not None and fact.trial.levelled is Aspect.ROOM
        if (fact.kind in plain or better.plan.knocks != worse.plan.knocks) and not is_slight:
            return fact.as_a_cost()
    return None
