"""The answers, hand-ins and drills that the second release stored open whole."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.coaching import drills
from gin_widget.storage.drill_schedule import SCHEDULES
from tests.samples import short_record

RELEASED = Path(__file__).parents[1] / "formats/whole-2"
AS_READ = json.loads((RELEASED / "as-read.json").read_bytes())


@pytest.fixture(autouse=True)
def released_home(home):
    for kind in ("answers", "drills"):
        shutil.copytree(RELEASED / "home" / kind, home / kind)


def test_the_answers_are_as_the_release_read_them_and_their_quizzes_go_on():
    assert gin.answers().rows() == AS_READ["answers"]
    quiz = gin.Quiz(["7h 8h 9h", "Qs Ks As", "Ac 3c 4c 9c As 3s 9s Ah 2h 9h"], name="Week 1")
    assert (quiz.results, quiz.finished) == ((False, True, False), True)
    assert gin.Exercise("7h 7d 7c 8c 9c As 2s 3s Kd Qh", name="Counting").result is True
    assert gin.answers().rows() == AS_READ["answers"]


def test_the_hand_in_has_those_answers_and_so_has_a_new_one():
    expected = [{"pupil": "Zoë", **row, "restarts": 0} for row in AS_READ["answers"]]
    assert gin.class_results(RELEASED / "handed-in.txt").rows() == expected
    assert gin.class_results(gin.answers().hand_in("Zoë")).rows() == expected


def test_answers_that_the_release_had_displaced_are_handed_in(home):
    path = home / "answers/de62707997353337.json"
    stored = json.loads(path.read_bytes())
    path.write_text(json.dumps(stored | {"work": [], "put_by": stored["work"]}), encoding="utf-8")
    assert gin.answers().rows() == AS_READ["answers"]


def test_the_drills_keep_their_memory_and_their_wait(monkeypatch):
    def due_on(*day):
        monkeypatch.setattr(drills, "now", lambda: datetime(*day, 1, 54, tzinfo=UTC))
        return gin.progress([short_record()]).drills()._scene["quiz"]["total"]

    assert (due_on(2027, 1, 1), due_on(2027, 1, 2)) == (2, AS_READ["drills"])
    known = SCHEDULES.all()[0].drills[-1]
    assert (known.stability, known.reviews) == (2.3065, 1)
