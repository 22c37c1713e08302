"""A pupil's saved work stands when Expert is trained again."""

import shutil

import pytest

import gin_widget as gin
from gin_widget.coaching.exercises import decisions, puzzles
from tests.samples import ROOT

CALLS = [("draw", "medium"), ("draw", "hard"), ("discard", None), ("knock", "hard")]


def picking_others(monkeypatch):
    """Expert no longer picks a puzzle in any hand that it used to, among the first few."""
    found_with, refused = puzzles._found_with, set()

    def choosy(kind, level, seed):
        found = [*found_with(kind, level, seed)]
        if len(refused) < 2 and any(level in (None, puzzles.DIFFICULTIES[at]) for _, at in found):
            refused.add(seed)
        return iter([] if seed in refused else found)

    monkeypatch.setattr(puzzles, "_found_with", choosy)


def keys(questions):
    return sorted(question.key for question in questions)


@pytest.mark.parametrize(("kind", "level"), CALLS)
def test_a_quiz_finished_with_the_second_release_is_still_finished(kind, level, home, monkeypatch):
    shutil.copytree(ROOT / "tests/formats/puzzles-2/home", home)
    picking_others(monkeypatch)
    today = gin.puzzles(kind, 3, difficulty=level, seed=1)
    for _ in range(2):
        quiz = gin.Quiz(today, name=f"{kind} {level}")
        assert (quiz.results, quiz.finished) == ((True, True, True), True)
        assert keys(quiz._attempt.questions(3)) != keys(today)
    assert gin.answers(f"{kind} {level}").quizzes[0].question_count == 3


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("kind", ["discard", "Keep your melds"])
def test_a_quiz_keeps_its_puzzles(kind, seed, monkeypatch):
    def opened():
        worded = [gin.Exercise(one, question="Well?") for one in gin.puzzles(kind, 2, seed=seed)]
        return gin.Quiz(worded, name="Week 1")

    first = opened()._attempt.questions(2)
    opened().answer(first[0].answer)
    picking_others(monkeypatch)
    again = opened()
    assert (keys(again._attempt.questions(2)), again.results) == (keys(first), (True,))


def test_a_teacher_who_chooses_other_puzzles_gets_them():
    three = gin.puzzles("discard", 3, seed=1)
    gin.Quiz(three[:1], name="Week 1").answer(three[0].answer)
    for others in (three[1:], gin.puzzles("discard", 1, seed=2)):
        assert keys(gin.Quiz(others, name="Week 1")._attempt.questions(2)) == keys(others)


def test_an_answer_that_expert_took_still_counts_and_one_that_it_refused_may_come_to(monkeypatch):
    def opened():
        return gin.Exercise(gin.situation("789h 2cds Kc Qd 4s 5c Ad"), name="Throw")

    def accepting(loss):
        monkeypatch.setattr(decisions, "ACCEPTED_LOSS", loss)

    assert not opened().answer("7h")
    accepting(1000)
    assert opened().result
    accepting(1)
    assert opened().result
    assert opened()._attempt.remark.text.startswith("Your answer still counts.")
    assert not gin.Exercise(opened()._attempt.question, answers="Kc", name="Throw").result
