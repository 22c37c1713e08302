"""Puzzles sifted from real play: only those with a clear answer, graded by what they teach."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from itertools import count as counting_up
from typing import NamedTuple, TypeAlias, overload

from gin_widget.coaching.exercises.decisions import (
    ACCEPTED_LOSS,
    ChooseTheDiscard,
    KnockOrWait,
    TakeOrDraw,
)
from gin_widget.coaching.exercises.melds import CountTheDeadwood, FindTheLayout, IsItAMeld
from gin_widget.coaching.exercises.question import PuzzleOrigin, Question
from gin_widget.coaching.exercises.scoring import FindTheLayoffs, ScoreTheHand, ScoreTheMatch
from gin_widget.coaching.exercises.subjects import question_on, read_kind
from gin_widget.coaching.verdict import MISTAKE
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.layoffs import layoff_plans
from gin_widget.engine.cards.melds import in_runs, is_meld, separate_runs
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.play.dealing import deal
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position, replayed
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng, Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.explain.analysis import analyse
from gin_widget.explain.principles import Principle, principle_for, principle_meant, principle_named
from gin_widget.players.levels import bot
from gin_widget.players.protocol import deadwood_by_discard

DIFFICULTIES = ("easy", "medium", "hard")
EASY, MEDIUM, HARD = range(3)
_MOST_AHEAD = 2
_SCORE_LESSON, _NEARLY_OUT = 9, (96, 94)  # the rules of that lesson apply only at such a score

Found: TypeAlias = tuple[Question, int] | None


def _difficulty(*, hard: object, medium: object) -> int:
    if hard:
        return HARD
    return MEDIUM if medium else EASY


def played_round(rng: Rng, score: tuple[int, int] = (0, 0)) -> Position:
    """Return a hand played by Standard, who here may delay a knock so that late endings turn up."""
    position = deal(seed=rng.below(2**62), score=score)
    player = bot("standard")
    patience = rng.choice([0, 0, 60, 85])
    while position.turn is not None:
        move = player(position.view(position.turn))
        waits = (
            move.kind == "knock" and position.play(move).phase == "layoff" and rng.happens(patience)
        )
        position = position.play(Move("discard", move.cards) if waits else move)
    return position


def _views(played: Position) -> list[View]:
    return [one.view(one.turn or 0) for one in replayed(played)[:-1]]


def _some_view(rng: Rng, wanted: Callable[[View], bool]) -> View | None:
    views = [view for view in _views(played_round(rng)) if wanted(view)]
    return rng.choice(views) if views else None


def _can_knock(view: View) -> bool:
    return view.phase == "discard" and min(deadwood_by_discard(view).values()) <= view.knock_limit


def _must_play_on(view: View) -> bool:
    return view.phase == "discard" and not _can_knock(view)


def _meld(rng: Rng) -> Found:
    hand = played_round(rng).hands[0]
    size = rng.choice([3, 3, 4])
    wants_meld = rng.happens(45)
    groups = map(Hand, rng.shuffled(combinations(sorted(hand), size)))
    for cards in (cards for cards in groups if is_meld(cards.bits) == wants_meld):
        if wants_meld:
            return IsItAMeld(cards), EASY if size == 3 else rng.choice([MEDIUM, HARD])
        if _goes_round_the_ace(cards):
            return IsItAMeld(cards), HARD
        if _is_nearly_a_run(cards):
            return IsItAMeld(cards), EASY if size == 3 else MEDIUM
    return None


def _goes_round_the_ace(cards: Hand) -> bool:
    ranks = {card.rank for card in cards}
    return len({card.suit for card in cards}) == 1 and ({1, 2, 13} <= ranks or {1, 12, 13} <= ranks)


def _is_nearly_a_run(cards: Hand) -> bool:
    """Whether the cards would be a run but for one gap, or but for being in two suits."""
    ranks, suits = {card.rank for card in cards}, {card.suit for card in cards}
    gaps = max(ranks) - min(ranks) + 1 - len(cards)
    return len(ranks) == len(cards) and (len(suits), gaps) in ((1, 1), (2, 0))


def longest_run_misleads(hand: Hand) -> bool:
    runs = sorted(separate_runs(in_runs(hand.bits)), key=int.bit_count)
    return bool(runs) and Hand.from_bits(hand.bits ^ runs[-1]).deadwood > hand.deadwood


def _on_layouts(question: Callable[[Hand], Question], rng: Rng) -> Found:
    view = _some_view(
        rng, lambda view: view.phase == "draw" and len(view.hand.layouts()[0].melds) > 1
    )
    if view is None:
        return None
    costs = {layout.deadwood for layout in view.hand.layouts()}
    return question(view.hand), _difficulty(
        hard=longest_run_misleads(view.hand), medium=len(costs) > 1
    )


def _wants_a_meld(rng: Rng) -> bool:
    """Half are upcards that meld, or the answer would nearly always be to draw."""
    return rng.happens(50)


def _draw(rng: Rng) -> Found:
    melding = _wants_a_meld(rng)
    view = _some_view(rng, lambda view: _can_take(view) and _upcard_melds(view) == melding)
    return _graded_draw(view) if view else None


def _hard_draws(rng: Rng) -> Iterator[Found]:
    """Try every draw of a hand, since hard ones are rare. Yield at most one with each answer."""
    views = rng.shuffled(_views(played_round(rng)))
    found = filter(None, (_graded_draw(view) for view in views if _can_take(view)))
    yield from {one.answer: (one, grade) for one, grade in found if grade == HARD}.values()


def _can_take(view: View) -> bool:
    return view.phase == "draw" and not view.public.both_passed


def _upcard_melds(view: View) -> bool:
    return view.upcard not in (view.hand + (view.upcard or ())).layouts()[0].unmatched


def _graded_draw(view: View) -> Found:
    question, melding = TakeOrDraw(view), _upcard_melds(view)
    best, other = question.analysis.candidates
    if best.value - other.value < MISTAKE:
        return None
    if (best.move == "take") != melding:
        return question, HARD
    # Missing a meld costs far more than taking a useless card, so each has its own bar.
    obvious = (3 if melding else 1.5) * MISTAKE
    return question, EASY if best.value - other.value > obvious else MEDIUM


def _discard(rng: Rng) -> Found:
    view = _some_view(rng, _must_play_on)
    if view is None:
        return None
    question = ChooseTheDiscard(view)
    left = deadwood_by_discard(view)
    best = question.analysis.candidates[0]
    losses = {one.move: best.value - one.value for one in question.analysis.candidates}
    right = [move for move, loss in losses.items() if loss < ACCEPTED_LOSS]
    if len(right) > 2 or any(ACCEPTED_LOSS <= loss < MISTAKE for loss in losses.values()):
        return None
    if best.deadwood == min(left.values()):
        return question, EASY
    return question, MEDIUM if bot("standard")(view) in right else HARD


def _knock(rng: Rng) -> Found:
    view = _some_view(
        rng, lambda view: _can_knock(view) and min(deadwood_by_discard(view).values()) > 0
    )
    if view is None:
        return None
    question = KnockOrWait(view)
    gap = abs(question.best_of[True].value - question.best_of[False].value)
    if gap < MISTAKE:
        return None
    return question, _difficulty(hard=gap <= 4, medium=gap <= 8)


def _layoff(rng: Rng) -> Found:
    outcome = played_round(rng).outcome
    if outcome is None or outcome.knocker is None or not outcome.layoffs:
        return None
    shown = outcome.layouts[outcome.knocker]
    hand = outcome.hands[1 - outcome.knocker]
    question = FindTheLayoffs(shown, shown.melds, hand)
    everything = max(
        (sum(plan) for plan in layoff_plans(shown.melds, hand.bits)), key=int.bit_count
    )
    if not question.mark(str(Hand.from_bits(everything))).correct:
        return question, HARD
    return question, EASY if len(question.best) == 1 else MEDIUM


def _score(rng: Rng) -> Found:
    outcome = played_round(rng).outcome
    if outcome is None or outcome.knocker is None:
        return None
    difficulty = _difficulty(
        hard=outcome.kind == "undercut", medium=outcome.layoffs or outcome.bonus
    )
    return ScoreTheHand(outcome, outcome.knocker, Rules()), difficulty


def _match(rng: Rng) -> Found:
    hands, scoreboard = [], starting_at(rules := Rules())
    while not scoreboard.is_over:
        outcome = played_round(rng).outcome
        assert outcome is not None
        hands.append((outcome.winner, outcome.points))
        scoreboard = scoreboard.scored(*hands[-1])
    question = ScoreTheMatch(hands, rules)
    if not scoreboard.hands_won[0]:
        return None
    result = question.result
    return question, _difficulty(hard=result.shutout[0], medium=result.finisher == 0)


# By lesson, a quick test of where its rules could apply. It spares most of the analyses.
_MAY_APPLY: dict[int, Callable[[View], bool]] = {
    **dict.fromkeys((3, 7, 9), _can_knock),
    **dict.fromkeys((6, 8), lambda view: view.phase == "discard"),
    4: lambda view: view.phase == "layoff",
}


def _views_for(principle: Principle, rng: Rng) -> Iterator[View]:
    played = played_round(rng, _NEARLY_OUT if principle.lesson == _SCORE_LESSON else (0, 0))
    return filter(_MAY_APPLY.get(principle.lesson), rng.shuffled(_views(played)))


def moment_for(principle: Principle, rng: Rng) -> View | None:
    """Play a hand, and return a moment of it at which to break that rule is a tempting mistake."""
    for view in _views_for(principle, rng):
        best, *others = (analysis := analyse(view)).candidates
        wrong = [one for one in others if best.value - one.value >= ACCEPTED_LOSS]
        if not wrong or best.value - wrong[0].value < MISTAKE or len(others) - len(wrong) > 1:
            continue
        tempting = wrong[:3] + [one for one in wrong if one.plan.knocks != best.plan.knocks][:1]
        is_broken = principle in (principle_for(best, one) for one in tempting)
        if is_broken and analysis.principle in (principle, None):  # or its answer teaches another
            return view
    return None


_FINDERS: dict[str, Callable[[Rng], Found]] = {
    "meld": _meld,
    "deadwood": lambda rng: _on_layouts(CountTheDeadwood, rng),
    "layout": lambda rng: _on_layouts(FindTheLayout, rng),
    "draw": _draw,
    "discard": _discard,
    "knock": _knock,
    "layoff": _layoff,
    "score": _score,
    "match": _match,
}


def _found_with(kind: str, level: str | None, seed: str) -> Iterator[tuple[Question, int]]:
    """Return the puzzles that one seed leads to, each with its difficulty. There may be none."""
    rng = Rng("puzzle", kind, seed)
    if principle := principle_named(kind):
        view = moment_for(principle, rng)
        return iter([(question_on(view, None, view.rules), MEDIUM)] if view else [])
    is_rare = (kind, level) == ("draw", DIFFICULTIES[HARD])
    return filter(None, _hard_draws(rng) if is_rare else [_FINDERS[kind](rng)])


class _Seeded(NamedTuple):
    question: Question
    seed: str


def _evenly(found: Iterator[_Seeded]) -> Iterator[_Seeded]:
    """Skip puzzles so that neither of two answers gets far ahead, and guessing does not help."""
    given = Counter[str]()
    for puzzle in found:
        answer = puzzle.question.answer
        if 2 * given[answer] - given.total() < _MOST_AHEAD:
            given[answer] += 1
            yield puzzle


@overload
def puzzles(
    kind: str | Principle,
    count: None = None,
    *,
    difficulty: str | None = ...,
    seed: Seed | None = ...,
) -> Iterator[Question]: ...
@overload
def puzzles(
    kind: str | Principle, count: int, *, difficulty: str | None = ..., seed: Seed | None = ...
) -> list[Question]: ...
def puzzles(
    kind: str | Principle,
    count: int | None = None,
    *,
    difficulty: str | None = None,
    seed: Seed | None = None,
) -> Iterator[Question] | list[Question]:
    """Return a list of puzzles for a quiz or an exercise, or with no count an endless supply.

    The kinds are meld, deadwood, layout, draw, discard, knock, layoff, score and match.
    In place of a kind, give one of `gin.principles()`, or its name, to drill that rule.
    The difficulty is easy, medium or hard; with none, any will do. A seed repeats the puzzles.
    Without one they are new each time. A named quiz always keeps its first ones.

    >>> puzzles("layout", 1, difficulty="hard", seed=1)
    [<Exercise: Group the cards to leave the least deadwood.>]
    """
    principle = principle_named(str(kind))
    if principle and difficulty is not None:
        raise GinError(f"The puzzles on “{principle}” are not graded, so leave out the difficulty.")
    if not principle and (meant := principle_meant(str(kind))):
        raise GinError(
            f"There is no kind {quoted(kind)}. Did you mean the rule {quoted(meant.name)}?"
        )
    kind = principle.name if principle else read_kind(kind, ", or a name from gin.principles()")
    given, seed = None if seed is None else str(as_seed(seed)), as_seed(seed)
    level = difficulty.strip().lower() if isinstance(difficulty, str) else difficulty
    if level is not None and level not in DIFFICULTIES:
        raise GinError(f'The difficulty is "easy", "medium" or "hard", not {quoted(difficulty)}.')
    found: Iterator[_Seeded] = (
        _Seeded(question, own_seed)
        for own_seed in (f"{seed}/{number}" for number in counting_up())
        for question, grade in _found_with(kind, level, own_seed)
        if level in (None, DIFFICULTIES[grade])
    )
    if level == DIFFICULTIES[HARD] and kind in ("meld", "draw", "knock"):
        found = _evenly(found)

    def supply() -> Iterator[Question]:
        for number, (question, own_seed) in enumerate(found, start=1):
            if given is None or question.is_judged or principle:
                question.origin = PuzzleOrigin(kind, level, given, number, own_seed, question.key)
            yield question

    if count is None:
        return supply()
    return list(islice(supply(), whole_number(count, "count", 1, 100_000)))


def questions_from(kind: str, level: str | None, seed: str) -> Iterator[Question]:
    """Yield every puzzle that one seed could lead to, whatever Expert were to make of it."""
    rng = Rng("puzzle", kind, seed)
    if principle := principle_named(kind):
        yield from (question_on(view, None, view.rules) for view in _views_for(principle, rng))
    elif kind == "draw":
        if level != DIFFICULTIES[HARD]:
            _wants_a_meld(rng)  # as `_draw` does, so that the same hand follows
        yield from map(TakeOrDraw, filter(_can_take, _views(played_round(rng))))
    elif kind == "discard":
        yield from map(ChooseTheDiscard, filter(_must_play_on, _views(played_round(rng))))
    elif kind == "knock":
        yield from map(KnockOrWait, filter(_can_knock, _views(played_round(rng))))
    else:
        yield from (question for question, _ in _found_with(kind, level, seed))
