"""Whether the coach's sentences are true, and whether its reasons teach.

Every text that can be had from a decision is read by `benchmarks.sentences`.
"""

import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import gin_widget as gin
from benchmarks.measure import with_interval
from benchmarks.sentences import Table, false_sentences, omissions, sentences_of
from gin_widget.coaching.exercises.decisions import ChooseTheDiscard, KnockOrWait, TakeOrDraw
from gin_widget.engine.play.moves import DRAW, Move
from gin_widget.engine.play.round_state import WALL
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import NAMED_SETS
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.facts.ranking import is_a_cause
from gin_widget.explain.wording.reasons import LONGEST
from gin_widget.simulator.jit import wait_for_compiler

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_PAIRINGS = (
    ("expert", "expert"),
    ("expert", "standard"),
    ("easy", "expert"),
    ("standard", "easy"),
    ("random", "greedy"),
)
_CLEAR = 2.0  # points


class Case(NamedTuple):
    view: View
    typed: dict[str, Any] | None = None  # the arguments of `gin.situation`, if it was typed in


class Text(NamedTuple):
    kind: str
    words: str
    table: Table


def played(seed: str, rules: gin.Rules, players: tuple[str, str]) -> Iterator[View]:
    match = gin.Match(rules=rules, seed=seed)
    while not match.result:
        if (turn := match.position.turn) is None:
            match = match.next_round()
            continue
        view = match.position.view(turn)
        yield view
        match = match.play(gin.bot(players[turn])(view))


def expert_decisions(seeds: str) -> Iterator[View]:
    """Expert's, in whole matches against itself and against Standard."""
    for number in count():
        players = _PAIRINGS[number % 2]
        for view in played(f"{seeds} {number}", gin.Rules(), players):
            if players[view.seat] == "expert" and len(view.legal_moves) > 1:
                yield view


def mixed_decisions(seeds: str) -> Iterator[Case]:
    """Under every named set of rules, by strong and weak players. A fifth are typed in again.

    Late turns and the ends of hands are rare in play, so more of them are kept.
    """
    chance, names = random.Random(seeds), [*NAMED_SETS]
    for number in count():
        rules, players = (
            gin.Rules.named(names[number % len(names)]),
            _PAIRINGS[number % len(_PAIRINGS)],
        )
        for view in islice(played(f"{seeds} mixed {number}", rules, players), 300):
            is_rare = view.stock_size < 8 or view.phase == "layoff" or view.hand.deadwood < 15
            if chance.random() < (0.3 if is_rare else 0.15):
                can_be_typed = view.phase in ("draw", "discard") and len(view.legal_moves) > 1
                yield _typed(view, chance) if can_be_typed and chance.random() < 0.2 else Case(view)


def tournament_decisions(seeds: str) -> Iterator[Case]:
    """The openings of eleven-card deals and the ends of hands that reach the fiftieth card."""
    chance = random.Random(seeds)
    for number in count():
        rules = gin.Rules(
            fiftieth_card=True, eleven_card_deal=True, knock_limit=chance.choice([10, 10, 0, 25])
        )
        score = chance.choice([None, (chance.randrange(100), chance.randrange(100))])
        position = gin.deal(rules=rules, seed=f"{seeds} {number}", score=score)
        while position.turn is not None:
            view = position.view(position.turn)
            if len(view.history) < 2 or (view.stock_size <= WALL and view.phase != "layoff"):
                can_be_typed = view.phase != "layoff" and chance.random() < 0.2
                yield _typed_in_full(view) if can_be_typed else Case(view)
            position = position.play(_putting_off_the_end(view, chance))


def _putting_off_the_end(view: View, chance: random.Random) -> Move:
    """Standard's move, but it knocks only with the last card, and now and then spoils its hand."""
    move = gin.bot("standard")(view)
    if view.public.is_last_offer or view.public.must_knock or view.phase == "layoff":
        return move
    if view.phase == "draw":
        return move if view.hand.deadwood > view.knock_limit else DRAW
    discards = [one for one in view.legal_moves if one.kind == "discard"]
    is_careless = move.card is None or chance.random() < 0.2
    return chance.choice(discards) if is_careless else Move("discard", move.cards)


def _typed_in_full(view: View) -> Case:
    given = {
        "upcard": view.upcard if view.phase != "discard" else None,
        "just_took": view.just_taken,
        "discards": view.dead,
        "opponent_took": [*view.opponent_known],
        "stock_size": view.stock_size,
        "rules": view.rules,
    }
    return Case(gin.situation(view.hand, **given), given)  # type: ignore[arg-type]


def _typed(view: View, chance: random.Random) -> Case:
    """As someone would type it who remembers only some of the hand."""
    dead = [card for card in view.dead if chance.random() < 0.6]
    given = {
        "upcard": view.upcard if view.phase == "draw" else None,
        "discards": dead,
        "opponent_took": [*view.opponent_known],
        "opponent_discarded": [card for card in dead if view.refused.get(card) == "threw"][:2],
        "stock_size": chance.choice([view.stock_size, None]),
        "knock_limit": view.knock_limit,
        "score": chance.choice([None, (chance.randrange(100), chance.randrange(100))]),
        "rules": view.rules,
    }
    if view.stock_size == 31:  # a card may have been taken, which is not typed
        given["stock_size"] = None
    return Case(gin.situation(view.hand, **given), given)  # type: ignore[arg-type]


def texts(case: Case, chance: random.Random) -> Iterator[Text]:
    """All that is said of one decision. Of the other moves, two are asked about."""
    view, analysis = case.view, gin.analyse(case.view)
    best, why = analysis.candidates[0], analysis.why

    def table(*moves: Move | None) -> Table:
        better, worse = (move and analysis.candidate(move) for move in (*moves, None)[:2])
        return Table(analysis, better, worse, case.typed)

    yield Text("reason", why.text, table(best.move, why.against))
    yield Text("own reason", gin.why(view), table(best.move, why.against))
    planned = table(best.move)
    planned.thrown = best.move.card and str(best.move.card)
    yield Text("plan", analysis.plan, planned)
    for step in analysis.steps[:-1]:
        yield Text("step", step.text, table(best.move))
    for level in ("easy", "standard", "greedy"):
        yield Text("level's reason", gin.why(view, level), table(gin.bot(level)(view)))
    others = [move for move in view.legal_moves if analysis.candidate(move).move != best.move]
    asked = chance.sample(others, min(2, len(others)))
    for comparison in map(analysis.compare, asked):
        yield Text("comparison", comparison.text, table(comparison.better, comparison.worse))
    if others and view.phase != "layoff":
        yield from _replies(analysis, asked[0], table)


def _replies(analysis: Analysis, answer: Move, table: Any) -> Iterator[Text]:
    view = analysis.view
    question = (ChooseTheDiscard if view.phase == "discard" else TakeOrDraw)(view)
    question.analysis = analysis
    for said in sentences_of(" ".join(question.facts)):
        if re.match("They (threw|passed)|.*(stock has|knock limit)", said):
            yield Text("exercise", said, table(analysis.best))
    yield Text("exercise", question.clue.text, table(analysis.best))
    yield Text("exercise", question.mark(str(answer)).remark.text, table(analysis.best, answer))
    if {"knock", "discard"} <= {move.kind for move in view.legal_moves}:
        knock = KnockOrWait(view)
        knock.analysis = analysis
        moves = [one.move for one in sorted(knock.best_of.values(), key=analysis.candidates.index)]
        wrong = knock.mark("Wait" if knock.answer == "Knock" else "Knock").remark
        for remark in (knock.clue, knock.explanation, wrong):
            yield Text("exercise", remark.text, table(*moves))


def faults(text: Text) -> list[str]:
    """The false sentences, the plain things left out, and any word in the wrong voice."""
    found = false_sentences(text.table, text.words)
    if text.kind in ("reason", "own reason", "comparison"):
        found += [f"leaves out {what}" for what in omissions(text.table, text.words)]
    is_own = text.kind in ("own reason", "level's reason")
    wrong = r"\b([Yy]ou|[Yy]our)\b" if is_own else r"\b(I|me|[Mm]y)\b"
    return found + [f"says {word}" for word in re.findall(wrong, text.words)]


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
    cause = next((fact for fact in why.facts if fact.weight > 0), None)
    if cause is None or why.against is None or not (changes := as_a_what_if(view, cause)):
        return
    try:
        supposed = gin.situation(view, **changes)
    except gin.GinError:  # as when more cards are to die than the stock has
        return
    before, after = (gap(one, analysis.best, why.against) for one in (view, supposed))
    yield "the first cause is tried again with gin.situation, and the gap shrinks", after < before


def score_changes_the_move(analysis: Analysis) -> bool:
    """By over a point, at either score."""
    level = gin.analyse(gin.situation(analysis.view, score=(0, 0)))
    losses = (
        one.candidates[0].value - one.candidate(other.best).value
        for one, other in ((analysis, level), (level, analysis))
    )
    return max(losses) > 1


def has_a_reason(analysis: Analysis) -> bool:
    """Whether it gives a fact that passed its trial, or says that the move gives gin."""
    why = analysis.why
    assert why.against is not None
    lead = analysis.candidates[0].value - analysis.candidate(why.against).value
    return any(
        is_a_cause(fact, lead) or (fact.is_plain and fact.kind is Kind.GIN) for fact in why.facts
    )


def measures(analysis: Analysis) -> Iterator[tuple[str, bool]]:
    view, why, text = analysis.view, analysis.why, analysis.reason
    best, *others = analysis.candidates
    yield f"{LONGEST} characters or fewer", len(text) <= LONGEST
    yield "two or three sentences", len(sentences_of(text)) in (2, 3)
    yield "has a principle", analysis.principle is not None
    if not others or view.phase == "layoff":
        return
    if best.value - others[0].value > _CLEAR:
        yield "a move that is best by over 2 points has a reason", has_a_reason(analysis)
    if best.move.kind == "discard" and any(move.kind == "knock" for move in view.legal_moves):
        yield "a declined knock is answered", text.startswith("You could ")
    if any(view.score) and score_changes_the_move(analysis):
        cites = any(fact.kind is Kind.SCORE for fact in why.facts)
        yield "the score is cited where it changes the move", cites
    yield from trial_results(analysis)


def report(found: dict[str, list[float]]) -> None:
    for name, results in sorted(found.items()):
        share = with_interval(results, ".1f")
        print(f"{name}: {share}% (n = {len(results)}, of which not {results.count(0)})")


def check_sentences(
    decisions: int = 5000,
    seeds: str = "report",
    cases: Callable[[str], Iterator[Case]] = mixed_decisions,
) -> None:
    found, chance = defaultdict[str, list[float]](list), random.Random(seeds)
    sentences = typed = late = 0
    for case in islice(cases(seeds), decisions):
        typed, late = typed + (case.typed is not None), late + (case.view.stock_size < 8)
        for text in texts(case, chance):
            sentences += len(sentences_of(text.words))
            found[f"no fault in: {text.kind}"].append(100 * (not (wrong := faults(text))))
            if wrong:
                print(f"{case.view.code} {text.kind}: {wrong} in: {text.words}")
        for name, holds in measures(gin.analyse(case.view)):
            found[name].append(100 * holds)
    print(f"{decisions} decisions ({typed} typed, {late} late), {sentences} sentences")
    report(found)


def check_reasons(decisions: int = 4000, seeds: str = "report") -> None:
    found, times, alone = defaultdict[str, list[float]](list), [], []
    expert = gin.bot("expert")
    for view in islice(expert_decisions(seeds), decisions):
        start = perf_counter()
        expert(view)
        alone.append(perf_counter() - start)
        start = perf_counter()
        analysis = gin.analyse(view)
        analysis.reason  # noqa: B018
        times.append(perf_counter() - start)
        for name, holds in measures(analysis):
            found[name].append(100 * holds)
            if not holds and name.endswith("has a reason"):
                print(f"{view.code} has no reason: {analysis.reason}")
    report(found)
    print(f"a move with its reason: {1000 * median(times):.1f} ms at the median", end=", ")
    print(f"{median(times) / median(alone):.1f} times the move alone")


def main(seeds: str = "report") -> None:
    wait_for_compiler()
    print("Expert's own play")
    check_reasons(seeds=seeds)
    print("\nAll rules and players")
    check_sentences(seeds=seeds)
    print("\nThe eleven-card deal and the fiftieth card")
    check_sentences(1000, seeds, tournament_decisions)


if __name__ == "__main__":
    main(*sys.argv[1:])
