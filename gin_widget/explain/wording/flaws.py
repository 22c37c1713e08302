"""What is wrong with a move, said so that the better ones stay a secret."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from gin_widget.engine.cards.card import Card, spell
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts import risk as risk_facts
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_as_theirs, marked_outs
from gin_widget.explain.options import Option, cards_of, without
from gin_widget.explain.wording.reasons import that_fit
from gin_widget.explain.wording.sentences import in_words
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.trials import Aspect

_MOST = 2


def flaws(
    causes: Iterable[Fact], better: Candidate, worse: Candidate, secret: Collection[Card]
) -> list[Fact]:
    """From the facts that speak for the better move. No secret card is named or marked."""
    are_discards = better.move.kind == worse.move.kind == "discard"
    found = (
        _of_a_discard(fact, Option.of(better), Option.of(worse))
        if are_discards
        else _as_it_is(fact, better)
        for fact in causes
        if not fact.is_cost
    )
    kept = (
        replace(fact, marks=tuple(mark for mark in fact.marks if not {*mark[1:]} & {*secret}))
        for fact in filter(None, found)
        if not any(re.search(rf"\b{card}\b", fact.clause) for card in secret)
    )
    first = that_fit("", kept, _MOST)
    # Beside a broken meld, nothing else is worth saying.
    return [fact for fact in first if are_discards and fact.kind is Kind.MELD] or first


def _as_it_is(fact: Fact, better: Candidate) -> Fact | None:
    """Facts on a draw or a knock are about the cards, and name no move."""
    if fact.kind is Kind.SCORE:
        return _on_the_score(fact)
    if better.plan in (Plan.GIN, Plan.BIG_GIN) and not better.then:
        return Fact(Kind.COUNT, "count your deadwood again, as it would be after each discard")
    return fact


def _on_the_score(fact: Fact) -> Fact:
    mine, theirs = fact.data["needs"]
    return replace(fact, clause=f"look at the score: you need {mine} more, and they need {theirs}")


def _of_a_discard(fact: Fact, better: Option, worse: Option) -> Fact | None:
    card = worse.thrown
    assert card is not None
    if fact.kind is Kind.SCORE:
        return _on_the_score(fact)
    if fact.kind is Kind.TOOK:
        return fact
    if fact.kind is Kind.MELD:
        meld = fact.data["meld"]
        clause = f"it spoils {spell(sorted(meld))}, and leaves {worse.deadwood} deadwood"
        return replace(
            fact, clause=clause, data={"meld": meld, "deadwood": {worse.kept: worse.deadwood}}
        )
    if fact.kind is Kind.COUNT:
        clause = f"it leaves {worse.deadwood} deadwood, and another discard leaves less"
        return Fact(Kind.COUNT, clause, data={"deadwood": {worse.kept: worse.deadwood}})
    if fact.kind in (Kind.WAYS, Kind.REFUSED) or (
        fact.trial and fact.trial.levelled is Aspect.RISK
    ):
        if len(worse.ways) <= len(better.ways) or (
            fact.trial and fact.trial.levelled is Aspect.RISK_KEPT
        ):
            return None
        return risk_facts.near_a_take(worse) or Fact(
            Kind.WAYS,
            f"{card} could meld for them with {in_words(len(worse.ways), 'pair')} of "
            "cards, and you hold a safer card",
            marked_as_theirs(worse.view, sorted({one for way in worse.ways for one in way})),
            {"ways": {card: len(worse.ways)}},
        )
    if lost := without(better.outs_for(card), worse.outs) or without(better.gin_outs, worse.outs):
        return Fact(
            Kind.OUTS,
            f"it gives up {hand_facts.named(lost)}, which would have melded",
            marked_outs(lost, better.kept),
            {"some outs": {better.kept: cards_of(lost)}},
        )
    if fact.kind is Kind.DEAD:
        dead = [mark.card for mark in fact.marks if mark.role is Role.DEAD]
        clause = "another of your cards is waiting for cards that will not come"
        return Fact(Kind.DEAD, clause, marked(Role.DEAD, dead))
    return None
