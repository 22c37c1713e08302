"""Finds the facts that favour one move over another, and tests how much each one matters."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from gin_widget.explain.facts import draw as draw_facts
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts import knock as knock_facts
from gin_widget.explain.facts import last_card
from gin_widget.explain.facts import risk as risk_facts
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.options import Option
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

GINS = (Plan.GIN, Plan.BIG_GIN)
# A fact is a cause if its trial closes this share of the gap, or this many points.
_SHARE, _POINTS, _LEAST = 0.25, 1.0, 0.08


def facts_for(judgement: Judgement, better: Candidate, worse: Candidate) -> list[Fact]:
    """Return every true fact that favours the better move, the plainest first."""
    move, rival = Option.of(better), Option.of(worse)
    found: Iterable[Fact | None]
    if better.view.public.is_last_offer:
        found = last_card.for_taking(better) if better.then else last_card.for_passing(worse)
    elif better.plan is worse.plan is Plan.OFFER:
        found = last_card.for_a_last_discard(better, worse)
    elif worse.plan is Plan.DECLINE:
        found = _for_taking(move, rival)
    elif better.plan is Plan.DECLINE:
        found = _for_leaving(move, rival, worse)
    elif better.plan in GINS:
        found = knock_facts.is_gin(better), hand_facts.keeps_a_meld(move, rival)
    elif better.plan is Plan.KNOCK:
        found = _for_a_knock(judgement, better, worse)
    elif worse.plan.knocks:
        found = _for_playing_on(better, worse)
    elif better.plan is Plan.VOID:
        found = ()
    else:
        found = _for_a_discard(judgement, move, rival)
    return [fact for fact in found if fact]


def _for_taking(take: Option, leave: Option) -> Iterable[Fact | None]:
    gin = draw_facts.upcard_gives_gin(take, is_taken=True)
    yield gin
    if not gin or leave.deadwood:
        yield draw_facts.upcard_melds(take, leave)
        yield draw_facts.upcard_is_lower(take, leave)
        yield draw_facts.upcard_brings_outs(take, leave)


def _for_leaving(leave: Option, take: Option, taking: Candidate) -> Iterable[Fact | None]:
    if gin := draw_facts.upcard_gives_gin(leave, is_taken=False):
        yield gin
        yield knock_facts.big_gin_is_near(leave)
        return
    yield draw_facts.upcard_does_little(leave)
    view = take.view
    if taking.plan is Plan.KNOCK:
        yield knock_facts.may_be_undercut(taking)
    if view.upcard and (take.meld_with(view.upcard) or take.deadwood < leave.deadwood - 5):
        yield draw_facts.taking_costs_outs(leave, take)
        yield draw_facts.taking_shows_my_hand(leave, take)
        if not take.meld_with(view.upcard):
            yield hand_facts.waits_in_vain(view, view.upcard)
        if taking.plan is Plan.DISCARD and (fact := risk_facts.near_a_take(take)):
            clause = f"to make room I would throw {take.thrown}, and {fact.clause}"
            yield replace(fact, clause=clause, is_plain=False)


def _for_a_knock(judgement: Judgement, knock: Candidate, worse: Candidate) -> Iterable[Fact | None]:
    move, rival = Option.of(knock), Option.of(worse)
    yield hand_facts.keeps_a_meld(move, rival)
    if worse.plan.knocks:
        yield knock_facts.knocks_lower(move, rival)
        yield knock_facts.allows_fewer_layoffs(move, rival)
        return
    yield knock_facts.the_wall_is_near(knock.view, worse.plan)
    if worse.plan is Plan.OFFER:
        yield risk_facts.near_a_take(rival)
        yield last_card.they_may_take_it(worse)
    if worse.plan is Plan.DISCARD:
        if rival.will_draw_again:
            yield knock_facts.gin_is_far(knock.view)
        yield risk_facts.near_a_take(rival)
        yield knock_facts.they_are_far(judgement, knock)
        yield knock_facts.they_may_go_out(worse)


def _for_playing_on(wait: Candidate, knock: Candidate) -> Iterable[Fact | None]:
    move = Option.of(wait)
    if move.held.is_broken_by(knock.move.card) and (
        meld := hand_facts.spoils_a_meld(Option.of(knock))
    ):
        clause = meld.clause.replace(" breaks", " for that knock breaks")
        yield replace(meld, clause=clause) if knock.move.card is not move.thrown else None
    if knock.plan in GINS:
        yield knock_facts.big_gin_is_near(move) if wait.plan is not Plan.OFFER else None
        return
    if wait.plan in (Plan.VOID, Plan.OFFER):
        yield knock_facts.may_be_undercut(knock, least=0)
        return
    yield knock_facts.gin_is_near(move)
    yield knock_facts.may_be_undercut(knock)
    yield knock_facts.may_undercut_them(wait)
    if not move.gin_outs:
        yield knock_facts.may_go_gin(wait)


def _for_a_discard(judgement: Judgement, move: Option, rival: Option) -> Iterable[Fact | None]:
    meld = hand_facts.keeps_a_meld(move, rival)
    yield meld or hand_facts.leaves_less(move, rival)
    yield from risk_facts.safer_facts(judgement, move, rival)
    if not move.will_draw_again:
        return
    yield hand_facts.more_for_gin(move, rival)
    yield hand_facts.keeps_outs(move, rival)
    yield hand_facts.waits_in_vain(move.view, move.thrown) if move.thrown else None
    if not move.held.is_broken_by(rival.thrown):
        yield hand_facts.melds_more(move, rival)
        yield hand_facts.keeps_room_to_grow(move, rival)
        yield risk_facts.outs_are_theirs(judgement, move, rival)
        yield risk_facts.outs_may_be_thrown(move, rival)
        yield risk_facts.keeps_a_safe_card(judgement, move, rival)
        yield risk_facts.baits(move, rival)


def weighed(
    judgement: Judgement, better: Candidate, worse: Candidate, facts: Iterable[Fact]
) -> list[Fact]:
    """Return the facts, weightiest first. A weight is how far the gap shrinks without the fact."""
    gap = judgement.value_of(better) - judgement.value_of(worse)

    @cache
    def weight(trial: Trial) -> float:
        first, second = judgement.values_after(better, worse, trial)
        return gap - (first - second)

    facts = [replace(fact, weight=weight(fact.trial)) if fact.trial else fact for fact in facts]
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


def supports(fact: Fact, gap: float) -> bool:
    """Whether a fact that could not lead is still worth saying."""
    return not fact.trial or fact.weight > max(_SHARE * gap / 2, _LEAST)
