"""Drills on a player's habits: their own mistakes and fresh puzzles, on a spaced schedule."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import islice, permutations

import fsrs

from gin_widget.coaching.exercises.puzzles import played_round
from gin_widget.coaching.exercises.question import Question
from gin_widget.coaching.exercises.subjects import question_on
from gin_widget.coaching.habits import Habit, habit_behind
from gin_widget.coaching.leaks import Habits, Leak
from gin_widget.coaching.review import Decision
from gin_widget.coaching.verdict import MISTAKE, judge_move
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.position import replayed
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng
from gin_widget.engine.text.card_tokens import SUITS
from gin_widget.explain.analysis import analyse
from gin_widget.situations.code_reader import read_code
from gin_widget.situations.suit_swap import resuited
from gin_widget.storage.drill_schedule import Drill, Schedule, load_schedule, store_schedule
from gin_widget.storage.quiz_answers import Work

_OWN, _FRESH = 2, 1  # new drills on each habit in a day
_AT_A_SITTING = 10
_TEMPTING = 2  # a puzzle's habit must lead to one of the next best so many moves
_MOST_ROUNDS = 40  # searched for a puzzle
# Whole days from the first answer on, and the same for everyone.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_PHASES = {Habit.PASSES: ("draw",), Habit.TAKES: ("draw",), Habit.LAYOFFS: ("layoff",)}


def now() -> datetime:
    return datetime.now(UTC)


class Drills:
    """Those that are due. New ones are added once a day, while there is room in a sitting."""

    def __init__(self, habits: Habits) -> None:
        self._player = habits.player
        schedule, today = load_schedule(habits.player), str(now().astimezone().date())
        if habits.leaks and schedule.last_added != today:
            room = max(_AT_A_SITTING - len(_due(schedule)), 0)
            schedule.drills += [*islice(_new_drills(habits.leaks, schedule), room)]
            schedule.last_added = today
            with suppress(OSError):  # the first answer will give a notice
                store_schedule(habits.player, schedule)
        if not (due := _due(schedule)[:_AT_A_SITTING]):
            raise GinError(_none_due(schedule))
        # Mixed, so that the last question does not tell the habit of the next.
        self._due = Rng("drills", today).shuffled(due)
        self.questions = [*map(_question, self._due)]

    def note_answer(self, work: Work) -> None:
        """Only the first answer of a day counts, even if the quiz is started again."""
        schedule, code = load_schedule(self._player), self._due[work.number - 1].code
        right = fsrs.Rating.Hard if work.hinted else fsrs.Rating.Good
        for drill in (drill for drill in _due(schedule) if drill.code == code):
            _reschedule(drill, right if work.scores else fsrs.Rating.Again)
        store_schedule(self._player, schedule)


def _due(schedule: Schedule) -> list[Drill]:
    """By the day, so that tomorrow morning is soon enough."""
    drills = sorted(schedule.drills, key=lambda drill: drill.due)
    return [drill for drill in drills if _day(drill) <= now().astimezone().date()]


def _day(drill: Drill) -> date:
    return datetime.fromisoformat(drill.due).astimezone().date()


def _none_due(schedule: Schedule) -> str:
    if not schedule.drills:
        return "There are no drills yet, since no habit has shown itself. Play a few more matches."
    return f"No drill is due until {min(map(_day, schedule.drills))}."


def _reschedule(drill: Drill, rating: fsrs.Rating) -> None:
    card = fsrs.Card(card_id=0)
    if drill.last_review:
        card = fsrs.Card(
            card_id=0,
            state=fsrs.State.Review,
            stability=drill.stability,
            difficulty=drill.difficulty,
            last_review=datetime.fromisoformat(drill.last_review),
        )
    card, _ = _SCHEDULER.review_card(card, rating, time := now())
    drill.due, drill.last_review = card.due.isoformat(), time.isoformat()
    drill.stability, drill.difficulty = card.stability, card.difficulty
    drill.reviews += 1


def _other_suits(fixed: str) -> list[dict[str, str]]:
    """Every way to change all the suits but those."""
    ways = (dict(zip(SUITS, order, strict=True)) for order in permutations(SUITS))
    return [way for way in ways if all((way[suit] == suit) == (suit in fixed) for suit in SUITS)]


def _question(drill: Drill) -> Question:
    """In other suits each time, so that the idea is learnt and not the picture."""
    view = read_code(drill.code)
    orders = Rng("suits", drill.code).shuffled(_other_suits("s" * view.rules.spades_double))
    view = resuited(view, orders[drill.reviews % len(orders)])
    return question_on(view, None, view.rules)


def _new_drills(leaks: list[Leak], schedule: Schedule) -> Iterator[Drill]:
    known = {drill.code for drill in schedule.drills}
    for leak in leaks:
        made = (found.decision() for found in leak.found if found.loss >= MISTAKE)
        own = (one.view for one in made if _is_always_a_mistake(one))
        fresh = _puzzles_on(leak.habit, seed=len(schedule.drills))
        for views, count in ((own, _OWN), (fresh, _FRESH)):
            for view in islice((view for view in views if view.code not in known), count):
                known.add(view.code)
                yield Drill(view.code, now().isoformat())


def _is_always_a_mistake(decision: Decision) -> bool:
    """A drill names no opponent, so it must not hang on the one who sat there."""
    verdict = judge_move(decision.view, decision.move)
    return verdict is not None and verdict.is_mistake


def _puzzles_on(habit: Habit, seed: int) -> Iterator[View]:
    """Moments of the computer's play at which that habit would be a mistake."""
    for number in range(_MOST_ROUNDS):
        rng = Rng("drill", habit, seed, number)
        for position in rng.shuffled(replayed(played_round(rng))[:-1]):
            view = position.view(position.turn or 0)
            if view.phase not in _PHASES.get(habit, ("discard",)):
                continue
            best, *others = analyse(view).candidates
            costly = (one for one in others[:_TEMPTING] if best.value - one.value >= MISTAKE)
            if any(habit_behind(one, best) is habit for one in costly):
                yield view
                break
