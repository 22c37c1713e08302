"""The reason for the best move, as a teacher would give it.

What anyone can see on the cards comes first. The cause and the plan follow. What the move gives up,
or that it is a near tie, comes last.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from gin_widget.explain.comparison import (
    NO_ONE_CAUSE,
    NO_SCORE,
    Comparer,
    is_near_tie,
    plain_first,
)
from gin_widget.explain.facts.costs import cost_of, plain_costs
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.facts.hand import can_be_spared, has_few_chances
from gin_widget.explain.facts.knock import WORTH_SAYING, is_gin
from gin_widget.explain.facts.last_card import MAY_BE_TAKEN, MUST_KNOCK, is_of_no_use
from gin_widget.explain.facts.plan import plan_of
from gin_widget.explain.facts.ranking import GINS
from gin_widget.explain.facts.risk import near_a_take
from gin_widget.explain.holding import holding
from gin_widget.explain.options import Option
from gin_widget.explain.principles import principle_behind, principle_for
from gin_widget.explain.wording.moves import deed, named, opening
from gin_widget.explain.wording.reasons import (
    MOST_FACTS,
    Reason,
    calling_it_it,
    move_marks,
    that_fit,
)
from gin_widget.explain.wording.sentences import each, either
from gin_widget.players.expert.candidates import Candidate, Plan

_CLEAR = 2.0  # points; a smaller gap with no one cause is called close
_ALIKE = 4  # points of deadwood
_OF_OUTS = (Kind.OUTS, Kind.DEAD, Kind.COUNT)
_FELT = 0.08  # points; a card that they took must matter this much to explain holding one back


def rivals_of(comparer: Comparer, candidates: list[Candidate]) -> list[Candidate]:
    """The moves that a person might make instead, the most tempting first."""
    return [*{one.move: one for one in _rivals(comparer, candidates)}.values()] or candidates[1:2]


def _rivals(comparer: Comparer, candidates: list[Candidate]) -> Iterator[Candidate]:
    best, *others = candidates
    if best.view.phase != "discard":
        return
    held = holding(best.view.hand)
    # Nobody asks why a meld is not broken up.
    sane = [one for one in others if one.plan.knocks or not held.is_broken_by(one.move.card)]
    if best.plan not in GINS:
        yield from [one for one in others if one.plan in GINS][:1]
    yield from [one for one in sane if one.plan.knocks != best.plan.knocks][:1]
    level = [one.move for one in comparer.at_level_score[:1]]
    yield from (one for one in sane if one.move in level)
    if best.move.kind == "discard":
        discards = [one for one in sane if one.move.kind == "discard"]
        loose = [one for one in discards if one.move.card in held.loose]
        least = min(loose, key=lambda one: one.deadwood, default=best)
        yield from ([least] if least.deadwood < best.deadwood else [])
        # Nobody asks why a low card is kept when a high one is thrown.
        alike = [one for one in loose if one.deadwood <= best.deadwood + _ALIKE]
        yield from (alike or sorted(loose, key=lambda one: one.deadwood) or discards)[:1]
        yield from [one for one in alike if not is_near_tie(best, one)][:1]


def reason_for(comparer: Comparer, candidates: list[Candidate]) -> Reason:
    best, *others = candidates
    view = best.view
    if best.plan is Plan.DEFEND:
        facts, rule = comparer.causes(best, best), principle_for(best, candidates[-1])
        return Reason(view, f"{deed(best)}.", facts, move_marks(view, best.move), principle=rule)
    if not others:
        return _for_the_only_move(best)
    main, *rivals = rivals_of(comparer, candidates)
    causes = comparer.causes(best, main)
    if not causes and main.plan is best.plan and is_near_tie(best, main) and rivals:
        main, *rivals = rivals
        causes = comparer.causes(best, main)
    first = opening(best, main)
    if best.plan in GINS and not best.then:
        facts = [is_gin(best)]
    elif best.plan is main.plan is Plan.VOID:
        facts = [NO_SCORE]
    elif best.plan is main.plan is Plan.OFFER:
        facts = _for_a_last_discard(best, main, causes)
    elif view.public.is_last_offer:
        facts = that_fit(first, [*plain_first(causes), _closeness(best, main, causes)])
    elif best.plan is main.plan is Plan.DISCARD and not best.then:
        facts = _for_a_discard(comparer, candidates, [main, *rivals], causes)
    else:
        score = _the_score(comparer, best, [main, *rivals], causes)
        facts = _for_a_choice(best, main, causes, score, first)
    if first == f"{deed(best)}." and best.move.kind in ("take", "discard"):
        facts = calling_it_it(best.move.card or view.upcard, facts)
    named_cards = {fact.data.get("card") for fact in facts}
    shown = [main, *(one for one in rivals if one.move.card in named_cards - {None})]
    marks = move_marks(view, best.move, *(one.move for one in shown if best.plan not in GINS))
    # "Take the upcard only when..." must not stand under "taking it is about as good".
    is_open = best.move.kind != main.move.kind and is_near_tie(best, main)
    rule = None if is_open else principle_behind(candidates, main, plain_first(facts))
    return Reason(view, first, facts, marks, against=main.move, principle=rule)


def _for_the_only_move(best: Candidate) -> Reason:
    view, marks = best.view, move_marks(best.view, best.move)
    if view.public.is_last_offer:
        return Reason(view, "Passing is my only move.", [is_of_no_use(view)], marks)
    if view.public.must_knock:
        return Reason(
            view, f"{deed(best)}.", [MUST_KNOCK if best.deadwood else is_gin(best)], marks
        )
    return Reason(view, "Drawing is my only move.", [plan_of(best)], marks)


def _for_a_last_discard(best: Candidate, rival: Candidate, causes: list[Fact]) -> list[Fact]:
    """Return the facts for the fiftieth card: the plain ones, then the rule if there is room."""
    plain = plain_first([*(fact for fact in causes if fact.is_plain), *plain_costs(best)])
    closeness = _closeness(best, rival, causes)
    wanted = [*plain, *causes[:1], MAY_BE_TAKEN] if plain else [MAY_BE_TAKEN, *causes[:1]]
    return _in_order(that_fit(f"{deed(best)}.", [*wanted, closeness, *causes[1:]]))


def _for_a_choice(
    best: Candidate, rival: Candidate, causes: list[Fact], score: Fact | None, first: str
) -> list[Fact]:
    """Return the facts for whether to take or to knock. Two usually follow the opening sentence."""
    plain = [*(fact for fact in causes if fact.is_plain), *plain_costs(best)]
    closeness = _closeness(best, rival, causes)
    needed = that_fit(first, [*plain_first([*plain, *causes[:1]]), score, closeness])
    if best.plan in GINS:
        return needed[:2]
    plan = None
    if best.plan in (Plan.DISCARD, Plan.DECLINE):
        plan = plan_of(best)
        if best.then:
            is_named = any(f"{best.then.card}" in fact.clause for fact in needed)
            after = "that" if is_named else f"throwing {best.then.card}"
            plan = replace(plan, clause=f"after {after}, {plan.clause}")
    if best.view.phase == "discard":
        telling = [fact for fact in causes[1:] if fact.data.get("chance", 1) >= WORTH_SAYING]
        more = [*telling[:1], cost_of(best, rival), plan]
    else:
        # A meld that is passed up needs more excuse, and so does a take with only a broad cause.
        needs_more = causes and ("chances" if best.then else "tempts") in causes[0].data
        if plan and "is vague" in plan.data and any("swapping" in one.clause for one in needed):
            plan = None  # it would ask for lower cards, just as one is turned down
        more = [*(causes[1:2] if needs_more else ()), plan, *causes[1:]]
    return _in_order(that_fit(first, [*needed, *more], most=max(len(needed), 2)))


def _for_a_discard(
    comparer: Comparer, candidates: list[Candidate], rivals: list[Candidate], causes: list[Fact]
) -> list[Fact]:
    """Why this card goes, what the others are kept for, and what that costs."""
    best, main = candidates[0], rivals[0]
    causes = [_held_back(fact) if fact.kind is Kind.TOOK else fact for fact in causes]
    lead = next((fact for fact in causes if fact.weight > 0), None)
    spare, plan = can_be_spared(Option.of(best)), plan_of(best, first=main.move.card)
    if lead and spare and _is_said_by_the_throw(lead, spare, plan):
        lead = spare = _standing_for(lead, spare)
    elif lead and _is_said_by_the_plan(lead, plan):
        lead = plan = _standing_for(lead, plan)
    elif lead and plan.cards and {*plan.cards} <= {*lead.cards}:
        plan = lead
    plain = plain_first([*(fact for fact in causes if fact.is_plain), *plain_costs(best)])
    if not any(fact.kind is Kind.TOOK for fact in plain):
        plain += filter(None, [_also_held_back(comparer, candidates, rivals)])
    # "Throw 8h: it goes with nothing" is one sentence, so only a meld comes before it.
    is_simple = lead in (spare, plan, None) and not any(one.kind is Kind.MELD for one in plain)
    start = [spare, *plain] if is_simple and (lead is spare or len(plain) < 2) else plain
    ties = [one for one in candidates[1:] if one.plan is best.plan and is_near_tie(best, one)]
    if lead and lead.kind is Kind.COUNT and main in ties and lead is not spare:
        lead = None  # a point or two of deadwood is no lesson
    closeness = _near_tie(best, ties) if ties else _closeness(best, main, causes)
    wanted = [*start, lead, _the_score(comparer, best, rivals, causes), closeness, plan]
    facts = that_fit(f"{deed(best)}.", [*wanted, cost_of(best, main)])
    # There may be room to say something of the card thrown, if nothing has been.
    spare = spare or has_few_chances(best.view, best.move.cards[0])
    says_it = (one is spare or (one is not plan and _is_of(one, best)) for one in facts)
    if spare and len(facts) < MOST_FACTS and not any(says_it):
        at = int(facts[0] is not plan and facts[0].kind is not Kind.TIE)
        facts = that_fit(f"{deed(best)}.", [*facts[:at], spare, *facts[at:]])
    if len(facts) == MOST_FACTS and facts[0].is_cost:
        # A drawback must not follow "Throw 8h:" as if it were the reason, so the plan makes room.
        facts = [fact for fact in facts if fact is lead or fact is not plan]
    return _in_order(facts)


def _is_of(fact: Fact, best: Candidate) -> bool:
    """Whether a fact already says what the card thrown is worth to the hand."""
    return fact.kind in _OF_OUTS and f"{best.move.card}" in fact.clause


def _the_score(
    comparer: Comparer, best: Candidate, rivals: list[Candidate], causes: list[Fact]
) -> Fact | None:
    """Return a fact on the score, against the main rival or the move that is best at 0 to 0."""
    level = [one.move for one in comparer.at_level_score[:1]]
    others = (comparer.causes(best, one) for one in rivals[1:] if one.move in level)
    return next((one for one in chain(causes, *others) if one.kind is Kind.SCORE), None)


def _standing_for(cause: Fact, words: Fact) -> Fact:
    return replace(words, kind=cause.kind, trial=cause.trial, weight=cause.weight)


def _is_said_by_the_throw(cause: Fact, spare: Fact, plan: Fact) -> bool:
    """Whether what is said of the card thrown gives this cause in plainer words."""
    if cause.kind is Kind.COUNT:
        return bool(spare.data["is highest"])
    if "outs for" in cause.data:
        return bool(spare.data["is alone"]) and _is_said_by_the_plan(cause, plan)
    return cause.clause == spare.clause


def _is_said_by_the_plan(cause: Fact, plan: Fact) -> bool:
    """Whether the cause is only that a card is worth keeping, and the plan keeps it."""
    kept = {*cause.data.get("outs for", ())}
    return bool(kept) and kept <= plan.data.get("pairs", set())


def _held_back(took: Fact) -> Fact:
    if took.weight < _FELT:
        return took
    cards, card = took.data["took"], took.data["card"]
    help_them = "would" if " would " in took.clause else "could"
    clause = f"they took {each(cards)}, so I hold back {card}, which {help_them} meld for them"
    return replace(took, clause=clause)


def _also_held_back(
    comparer: Comparer, candidates: list[Candidate], rivals: list[Candidate]
) -> Fact | None:
    """Return a fact on a tempting discard that is kept because it is near a card that they took."""
    best, *others = candidates
    move = Option.of(best)
    if not best.view.opponent_known or near_a_take(move):
        return None
    for one in others:
        card = one.move.card
        if one.plan is not Plan.DISCARD or card is None or card not in move.held.loose:
            continue
        is_useless = not move.hopes_for(card) and one.deadwood <= best.deadwood + _ALIKE
        if (is_useless or one in rivals) and near_a_take(Option.of(one)):
            facts = comparer.causes(best, one)
            return next((_held_back(fact) for fact in facts if fact.kind is Kind.TOOK), None)
    return None


def _near_tie(best: Candidate, ties: list[Candidate]) -> Fact:
    cards = [card for one in ties[:2] for card in one.move.cards]
    if all(one.move.kind == "discard" == best.move.kind for one in ties):
        other = f"throwing {either(cards)}"
    else:
        other = named(ties[0], best)
    return Fact(Kind.TIE, f"{other} is about as good, in a near tie", marked(Role.RIVAL, cards))


def _closeness(best: Candidate, rival: Candidate, causes: list[Fact]) -> Fact | None:
    if is_near_tie(best, rival):
        return _near_tie(best, [rival])
    if any(fact.weight > 0 or fact.is_plain for fact in causes):
        return None
    if best.value - rival.value >= _CLEAR:
        return NO_ONE_CAUSE
    clause = f"{named(rival, best)} is only a little worse"
    return Fact(Kind.TIE, clause, marked(Role.RIVAL, rival.move.cards))


def _in_order(facts: list[Fact]) -> list[Fact]:
    """Return the facts with those on what the move gives up, and on a near tie, put last."""
    return sorted(facts, key=lambda one: (one.is_cost and not one.is_plain) or one.kind is Kind.TIE)
