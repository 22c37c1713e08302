"""Drills go by the days of the learner's own calendar."""

import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

import gin_widget as gin
from gin_widget.coaching import drills
from gin_widget.storage.drill_schedule import SCHEDULES


@pytest.fixture
def set_clock():
    with pytest.MonkeyPatch.context() as patch:

        def set_to(moment, zone="UTC"):
            patch.setenv("TZ", zone)
            time.tzset()
            local = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone))
            patch.setattr(drills, "now", lambda: local.astimezone(UTC))

        yield set_to
    time.tzset()


def progress_of(move, hands):
    deals = (gin.deal(hands=("78h", None), upcard="9h", dealer=1, seed=n) for n in range(hands))
    return gin.progress([gin.Record(deal.play(move)) for deal in deals])


def with_a_habit():
    return progress_of("pass", 16)


def sit(quiz, right):
    while True:
        wrong = "pass" if quiz._attempt.question.view.phase == "offer" else "draw"
        assert quiz.answer("take" if right else wrong) == right
        if quiz.finished:
            return
        quiz.next()


def due_drills():
    """Returns a quiz of those that are due, or None. It adds no new ones."""
    quiz = progress_of("take", 1).drills()
    return None if quiz.finished else quiz


def stored():
    (schedule,) = SCHEDULES.all()
    return schedule.drills


def test_the_time_of_day_does_not_change_the_schedule(set_clock, monkeypatch, tmp_path):
    def days_due(hour_on):
        set_clock(f"2030-01-01 {hour_on(1):02}:00")
        sit(with_a_habit().drills(), right=False)
        for day in range(2, 14):
            set_clock(f"2030-01-{day:02} {hour_on(day):02}:00")
            if quiz := due_drills():
                sit(quiz, right=True)
                yield day

    ever_earlier = list(days_due(lambda day: 23 - day))
    monkeypatch.setenv("GIN_WIDGET_HOME", str(tmp_path / "another"))
    assert ever_earlier == list(days_due(lambda day: day))
    assert 2 <= len(ever_earlier) <= 4


@pytest.mark.parametrize(
    ("missed", "not_yet", "due"),
    [
        pytest.param(
            ("2030-03-30 23:30", "Europe/Berlin"),
            ("2030-03-30 23:59", "Europe/Berlin"),
            ("2030-03-31 00:01", "Europe/Berlin"),
            id="a day of 23 hours",
        ),
        pytest.param(
            ("2030-10-27 00:30", "Europe/Berlin"),
            ("2030-10-27 23:45", "Europe/Berlin"),
            ("2030-10-28 00:01", "Europe/Berlin"),
            id="a day of 25 hours",
        ),
        pytest.param(
            ("2030-01-05 08:00", "Asia/Tokyo"),
            ("2030-01-05 20:00", "America/Los_Angeles"),
            ("2030-01-06 07:00", "America/Los_Angeles"),
            id="going west",
        ),
        pytest.param(
            ("2030-01-05 20:00", "America/New_York"),
            ("2030-01-05 23:00", "America/New_York"),
            ("2030-01-06 18:00", "Europe/London"),
            id="going east",
        ),
        pytest.param(
            ("2030-01-05 12:00",), ("2030-01-02 12:00",), ("2030-01-06 00:01",), id="put back"
        ),
        pytest.param(
            ("2040-01-05 12:00",), ("2040-01-05 13:00",), ("2030-01-06 12:00",), id="put right"
        ),
    ],
)
def test_a_missed_drill_is_due_on_the_next_day_and_no_sooner(set_clock, missed, not_yet, due):
    set_clock(*missed)
    sit(with_a_habit().drills(), right=False)
    set_clock(*not_yet)
    assert repr(with_a_habit().drills()) == "<Quiz: Nothing is due until tomorrow.>"
    set_clock(*due)
    sit(due_drills(), right=True)
    assert (due_drills(), [drill.reviews for drill in stored()]) == (None, [2, 2, 2])


def test_a_drill_that_was_long_known_is_due_the_day_after_a_miss(set_clock):
    set_clock("2030-01-01")
    sit(with_a_habit().drills(), right=True)
    for day, right in (("2030-02-01", True), ("2031-01-01", True), ("2040-01-01", False)):
        set_clock(day)
        sit(due_drills(), right)
    assert {drill.due for drill in stored()} == {"2040-01-02"}


def test_an_answer_counts_though_the_date_went_back_during_the_quiz(set_clock):
    set_clock("2030-01-01")
    sit(with_a_habit().drills(), right=False)
    set_clock("2030-01-02 00:30", "Europe/Paris")
    quiz = due_drills()
    set_clock("2030-01-01 23:40", "Europe/London")
    sit(quiz, right=True)
    assert [drill.reviews for drill in stored()] == [2, 2, 2]


def test_a_kernel_that_is_slow_to_find_new_drills_undoes_nothing(set_clock, monkeypatch):
    set_clock("2030-01-01")
    find = drills._new_codes

    def find_while_another_kernel_drills(*arguments):
        monkeypatch.setattr(drills, "_new_codes", find)
        sit(with_a_habit().drills(), right=True)
        return find(*arguments)

    monkeypatch.setattr(drills, "_new_codes", find_while_another_kernel_drills)
    assert repr(with_a_habit().drills()) == "<Quiz: Nothing is due until tomorrow.>"
    assert [drill.reviews for drill in stored()] == [1, 1, 1]


def test_only_the_first_of_two_tabs_reschedules_a_drill(set_clock):
    set_clock("2030-01-01")
    one, other = with_a_habit().drills(), with_a_habit().drills()
    sit(one, right=False), sit(other, right=True)
    assert [(drill.reviews, drill.due) for drill in stored()] == [(1, "2030-01-02")] * 3
