"""Whether Expert's reasons name cards, answer the natural question, and are true."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import gin_widget as gin
from benchmarks.measure import with_interval
from benchmarks.slow_count import miscounts
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.wording.reasons import LONGEST, NO_PLAIN_FACT
from gin_widget.simulator.jit import wait_for_compiler

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


def real_decisions(seeds: str) -> Iterator[View]:
    """Expert's, in whole matches against itself and against Standard."""
    for number in count():
        match, players = (
            gin.Match(seed=f"{seeds} {number}"),
            ["expert", ("expert", "standard")[number % 2]],
        )
        while not match.result:
            if (turn := match.position.turn) is None:
                match = match.next_round()
                continue
            view = match.position.view(turn)
            if players[turn] == "expert" and len(view.legal_moves) > 1:
                yield view
            match = match.play(gin.bot(players[turn])(view))


def gap(view: View, better: Move, worse: Move) -> float:
    analysis = gin.analyse(view)
    return analysis.candidate(better).value - analysis.candidate(worse).value


def as_a_what_if(view: View, fact: Fact) -> dict[str, Any] | None:
    """Its trial as anyone can run it, where `gin.situation` can say it."""
    trial = fact.trial
    if fact.kind is Kind.SCORE:
        return {"score": (0, 0)}
    if trial is None:
        return None
    if trial.killed:
        return {"dead": trial.killed}
    if trial.upcard:
        return {"upcard": trial.upcard}
    if trial.stock is not None:
        return {"stock_size": trial.stock}
    if gone := trial.revived or (trial.forgotten if fact.kind is Kind.TOOK else ()):
        return {
            "discards": [card for card in view.dead if card not in gone],
            "opponent_took": [card for card in view.opponent_known if card not in gone],
        }
    return None


def trial_results(analysis: Analysis) -> Iterator[tuple[str, bool]]:
    view, why = analysis.view, analysis.why
    if not why.facts or why.facts[0].weight <= 0 or why.against is None:
        return
    changes = as_a_what_if(view, why.facts[0])
    try:
        supposed = gin.situation(view, **changes) if changes else None
    except gin.GinError:  # as when more cards are to die than the stock has
        supposed = None
    yield "the leading fact can be tried again with gin.situation", supposed is not None
    if supposed:
        before, after = (gap(one, analysis.best, why.against) for one in (view, supposed))
        yield "... and then the gap shrinks", after < before


def score_changes_the_move(analysis: Analysis) -> bool:
    """By over a point, at either score."""
    level = gin.analyse(gin.situation(analysis.view, score=(0, 0)))
    losses = (
        one.candidates[0].value - one.candidate(other.best).value
        for one, other in ((analysis, level), (level, analysis))
    )
    return max(losses) > 1


def measures(view: View) -> Iterator[tuple[str, bool]]:
    analysis = gin.analyse(view)
    best, runner_up = analysis.candidates[:2]
    why, text = analysis.why, analysis.reason
    yield f"{LONGEST} characters or fewer", len(text) <= LONGEST
    facts = [*why.facts, *(fact for step in analysis.steps[:-1] for fact in step.facts)]
    for fact in (fact for fact in facts if fact.data):
        yield "a countable fact agrees with the slow count", not miscounts(view, fact)
    if view.phase == "layoff":
        return
    if best.move.kind == "discard" or view.phase != "discard":
        moved = (
            {*best.move.cards, *runner_up.move.cards} if view.phase == "discard" else {view.upcard}
        )
        topic = "discard" if view.phase == "discard" else "draw"
        yield f"a {topic} names a card beyond the two moves", bool({*CARD.findall(text)} - moved)
    if best.move.kind == "discard" and any(move.kind == "knock" for move in view.legal_moves):
        yield "a declined knock is answered", text.startswith("I could ")
    if score_changes_the_move(analysis):
        yield (
            "the score is cited where it changes the move",
            any(fact.kind is Kind.SCORE for fact in why.facts),
        )
    has_cause = bool(why.facts) and why.facts[0].weight > 0
    yield "no plain fact", not has_cause
    if not has_cause:
        yield (
            "... and it says so, or calls a near tie or a void hand",
            any(words in text for words in (NO_PLAIN_FACT, "near tie", "whatever I throw")),
        )
    yield from trial_results(analysis)


def main(decisions: int = 4000, seeds: str = "report") -> None:
    wait_for_compiler()
    found = defaultdict[str, list[float]](list)
    for view in islice(real_decisions(seeds), decisions):
        for name, holds in measures(view):
            found[name].append(100 * holds)
    for name, results in sorted(found.items()):
        print(
            f"{name}: {with_interval(results, '.1f')}% (n = {len(results)}, of "
            f"which not {results.count(0)})"
        )


if __name__ == "__main__":
    main()
