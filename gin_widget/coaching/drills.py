"""Drills on a player's habits: their own mistakes and fresh puzzles, on a spaced schedule."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, permutations

import fsrs

from gin_widget.coaching.exercises.puzzles import moment_for
from gin_widget.coaching.exercises.question import Question
from gin_widget.coaching.exercises.subjects import question_on
from gin_widget.coaching.leaks import Habits, Leak
from gin_widget.coaching.verdict import MISTAKE
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng
from gin_widget.engine.text.card_tokens import SUITS
from gin_widget.explain.principles import Principle
from gin_widget.situations.code_reader import read_code
from gin_widget.situations.suit_swap import resuited
from gin_widget.storage.drill_schedule import SCHEDULES, Drill, Schedule, schedule_key
from gin_widget.storage.quiz_answers import Work

_OWN, _FRESH = 2, 1  # new drills on each habit in a day
_AT_A_SITTING = 10
_MOST_ROUNDS = 40  # searched for a puzzle
_MOST_PUT_BACK = timedelta(days=7)  # a clock that goes back further than this had been wrong
# Whole days from the first answer on, and the same for everyone.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def now() -> datetime:
    return datetime.now(UTC)


def _today() -> date:
    return now().astimezone().date()


class Drills:
    """The drills that are due. New ones are added once a day, while there is room in a sitting."""

    def __init__(self, habits: Habits) -> None:
        self._key, today = schedule_key(habits.player), _today()
        if habits.leaks:
            self._add_new(habits.leaks, today)
        schedule = SCHEDULES.get(self._key) or Schedule()
        due = _due(schedule, today)[:_AT_A_SITTING]
        self.why_none = "" if due else _none_due(schedule, today, bool(habits.leaks))
        # Mixed, so that the last question does not tell the habit of the next.
        self._asked = Rng("drills", str(today)).shuffled(due)
        self.questions = [*map(_question, self._asked)]

    def _add_new(self, leaks: list[Leak], today: date) -> None:
        before = SCHEDULES.get(self._key) or Schedule()
        if not _is_a_new_day(today, before.last_added):
            return
        # They are slow to find, so that is done before other kernels are made to wait.
        room = max(_AT_A_SITTING - len(_due(before, today)), 0)
        codes = [*islice(_new_codes(leaks, before), room)]

        def add(saved: Schedule | None) -> Schedule:
            schedule = saved or Schedule()
            if _is_a_new_day(today, schedule.last_added):
                known = {drill.code for drill in schedule.drills}
                schedule.drills += [Drill(code, str(today)) for code in codes if code not in known]
                schedule.last_added = str(today)
            return schedule

        with suppress(OSError):  # the first answer will give a notice
            SCHEDULES.change(self._key, add)

    def note_answer(self, work: Work) -> None:
        """Reschedule a drill. Only the first answer counts, in any tab, until it is due again."""
        asked, today = self._asked[work.number - 1], _today()
        right = fsrs.Rating.Hard if work.hinted else fsrs.Rating.Good
        rating = right if work.scores else fsrs.Rating.Again

        def reschedule(schedule: Schedule | None) -> Schedule | None:
            for drill in schedule.drills if schedule else ():
                if drill.code == asked.code and (drill == asked or _is_due(drill, today)):
                    _reschedule(drill, rating, today)
            return schedule

        SCHEDULES.change(self._key, reschedule)


def _is_far_ahead(day: str, today: date) -> bool:
    """Whether a day was written by a clock that was wrong, so that it is no use to wait for it."""
    return day > str(today + _MOST_PUT_BACK)


def _is_a_new_day(today: date, last_day: str) -> bool:
    return str(today) > last_day or _is_far_ahead(last_day, today)


def _is_due(drill: Drill, today: date) -> bool:
    if not drill.last_review:
        return True
    return drill.due <= str(today) or _is_far_ahead(drill.last_review, today)


def _due(schedule: Schedule, today: date) -> list[Drill]:
    due = (drill for drill in schedule.drills if _is_due(drill, today))
    return sorted(due, key=lambda drill: drill.due)


def _none_due(schedule: Schedule, today: date, has_habits: bool) -> str:
    if not schedule.drills:
        return "There are no drills yet, since no habit has shown itself. Play a few more matches."
    first = date.fromisoformat(min(drill.due for drill in schedule.drills))
    # While a habit lasts, each day brings new drills on it.
    if has_habits or first <= today + timedelta(days=1):
        return "Nothing is due until tomorrow."
    return f"Nothing is due until {first.day} {first:%B %Y}."


def _reschedule(drill: Drill, rating: fsrs.Rating, today: date) -> None:
    # FSRS counts spans of 24 hours, so it is given every day as its midnight in UTC.
    midnight = datetime.combine(today, time(), UTC)
    card = fsrs.Card(card_id=0)
    if drill.last_review:
        last_review = datetime.combine(date.fromisoformat(drill.last_review), time(), UTC)
        card = fsrs.Card(
            card_id=0,
            state=fsrs.State.Review,
            stability=drill.stability,
            difficulty=drill.difficulty,
            last_review=min(last_review, midnight),
        )
    card, _ = _SCHEDULER.review_card(card, rating, midnight)
    # However well it was known, a drill that is missed comes back the next day.
    due = today + timedelta(days=1) if rating == fsrs.Rating.Again else card.due.date()
    drill.due, drill.last_review = str(due), str(today)
    drill.stability, drill.difficulty = card.stability, card.difficulty
    drill.reviews += 1


def _other_suits(fixed: str) -> list[dict[str, str]]:
    """Return every way to change all the suits except the fixed ones."""
    ways = (dict(zip(SUITS, order, strict=True)) for order in permutations(SUITS))
    return [way for way in ways if all((way[suit] == suit) == (suit in fixed) for suit in SUITS)]


def _question(drill: Drill) -> Question:
    """Ask a drill in other suits each time, so that the idea is learnt and not the picture."""
    view = read_code(drill.code)
    fixed = "s" if view.rules.spades_double else ""
    orders = Rng("suits", drill.code).shuffled(_other_suits(fixed))
    view = resuited(view, orders[drill.reviews % len(orders)])
    return question_on(view, None, view.rules)


def _new_codes(leaks: list[Leak], schedule: Schedule) -> Iterator[str]:
    known = {drill.code for drill in schedule.drills}
    for leak in leaks:
        own = (found.decision().view for found in leak.found if found.loss >= MISTAKE)
        fresh = _puzzles_on(leak.principle, seed=len(schedule.drills))
        for views, count in ((own, _OWN), (fresh, _FRESH)):
            for view in islice((view for view in views if view.code not in known), count):
                known.add(view.code)
                yield view.code


def _puzzles_on(principle: Principle, seed: int) -> Iterator[View]:
    rngs = (Rng("drill", principle.name, seed, number) for number in range(_MOST_ROUNDS))
    return filter(None, (moment_for(principle, rng) for rng in rngs))
