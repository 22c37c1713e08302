"""What is wrong with a move, said so that the better ones stay a secret."""

import re
from collections.abc import Collection
from dataclasses import replace

from gin_widget.engine.cards.card import Card
from gin_widget.explain.comparison import plain_first
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_as_theirs, marked_hopes
from gin_widget.explain.facts.last_card import MAY_BE_TAKEN
from gin_widget.explain.holding import needed
from gin_widget.explain.options import Option
from gin_widget.explain.wording.phrases import any_of
from gin_widget.explain.wording.reasons import calling_it_it, that_fit
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.trials import Aspect

_MOST = 2


def flaws(
    causes: list[Fact], better: Candidate, worse: Candidate, secret: Collection[Card]
) -> list[Fact]:
    """Reword the facts for the better move as flaws of the worse, naming no secret card."""
    are_discards = better.move.kind == worse.move.kind == "discard"
    found = (
        _of_a_discard(fact, Option.of(better), Option.of(worse))
        if are_discards
        else _as_it_is(fact, better, worse)
        for fact in plain_first(causes)
        if not fact.is_cost
    )
    kept = (
        replace(fact, marks=tuple(mark for mark in fact.marks if not {*mark[1:]} & {*secret}))
        for fact in filter(None, found)
        if not any(re.search(rf"\b{card}\b", fact.clause) for card in secret)
    )
    first = calling_it_it(worse.move.card if are_discards else None, that_fit("", kept, _MOST))
    # Beside a broken meld, nothing else is worth saying.
    return [fact for fact in first if are_discards and fact.kind is Kind.MELD] or first


def _as_it_is(fact: Fact, better: Candidate, worse: Candidate) -> Fact | None:
    """Return a flaw of a draw or a knock. Most such facts name no move, so need no rewording."""
    if fact.kind is Kind.SCORE:
        return _on_the_score(fact)
    if fact.kind is Kind.MELD and not (better.then or worse.then):
        return hand_facts.spoils_a_meld(Option.of(worse))
    if better.plan in (Plan.GIN, Plan.BIG_GIN) and not better.then:
        return Fact(Kind.COUNT, "count your deadwood again, as it would be after each discard")
    # These two speak of the better move, which the pupil has not been told.
    return None if "chances" in fact.data or "points" in fact.data or "fits" in fact.data else fact


def _on_the_score(fact: Fact) -> Fact:
    mine, theirs = fact.data["needs"]
    return replace(
        fact, clause=f"the score matters, since I need {mine} more and they need {theirs}"
    )


def _of_a_discard(fact: Fact, better: Option, worse: Option) -> Fact | None:
    card = worse.thrown
    assert card is not None
    if fact.kind is Kind.SCORE:
        return _on_the_score(fact)
    if fact.kind is Kind.TOOK:
        return fact
    if fact.kind is Kind.MELD:
        return hand_facts.spoils_a_meld(worse)
    if fact.kind is Kind.COUNT:
        clause = (
            f"throwing {card} leaves {worse.deadwood} deadwood, and another discard leaves less"
        )
        return Fact(Kind.COUNT, clause, data=hand_facts.counts(worse))
    aspect = fact.trial.levelled if fact.trial else None
    if fact.kind is Kind.ESTIMATE and worse.view.public.is_last_discard:
        return MAY_BE_TAKEN
    if fact.kind is Kind.REFUSED or aspect is Aspect.RISK:
        marks = marked_as_theirs(worse.view, sorted({one for way in worse.ways for one in way}))
        return Fact(Kind.WAYS, f"{card} could meld for them, and I have a safer card", marks)
    if fact.kind is Kind.DEAD:
        dead = [mark.card for mark in fact.marks if mark.role is Role.DEAD]
        clause = "another of my cards is waiting for a card that cannot come"
        return Fact(Kind.DEAD, clause, marked(Role.DEAD, dead))
    if fact.kind in (Kind.OUTS, Kind.GIN) and (hopes := better.hopes_for(card)):
        clause = f"{card} is worth keeping, since {any_of(needed(hopes))} would meld it"
        return Fact(Kind.OUTS, clause, marked_hopes(hopes), {"outs": needed(hopes)})
    return None
