"""A lesson of a teacher's own: its pages, the way through them, and what is kept."""

import re

import ipywidgets
import pytest

import gin_widget as gin
from tests.coaching.course import go_through
from tests.coaching.pupils import at_the_computer_of, cell_of, notebook_of, write_all
from tests.samples import DEFENDER, full_disk
from tests.widgets.wire import Wire


def week():
    pages = [
        gin.Page("Runs", "A **run**.", ask=["789h", "Qs Ks As"], rule="keep your melds"),
        gin.Page("*Look*", show={"A set": "2cds"}),
        gin.Page("Count", ask=DEFENDER, topic="sums"),
    ]
    return gin.Lesson(
        "Melds", pages, name="Week 1", learnt=["Aces are low."], next_lesson="2.ipynb"
    )


def progress(lesson):
    return [step["progress"] for step in lesson._scene["steps"]]


def test_a_question_must_be_answered_and_going_back_finds_it_as_it_was_left():
    lesson = week()
    with pytest.raises(gin.GinError, match="Answer this question first"):
        lesson.next()
    lesson.answer("no"), lesson.answer("yes"), lesson.next(), lesson.answer("no"), lesson.next()
    assert progress(lesson) == ["missed", "right", "read", "undone"]
    with pytest.raises(gin.GinError, match="no question"):
        lesson.answer("yes")
    lesson.back(), lesson.back()
    asked = lesson._scene["exercise"]
    assert (asked["state"], asked["given"], asked["tries"], lesson.score) == ("right", "Yes", 2, 1)
    with pytest.raises(gin.GinError, match="no such page"):
        lesson.back()


def test_the_end_has_the_score_what_was_learnt_and_the_way_on():
    scene = go_through(week())._scene
    assert (scene["end"]["verdict"], scene["end"]["nextLesson"], scene["end"]["startPage"]) == (
        "You got 3 of 3 right at the first try.",
        "2.ipynb",
        None,
    )
    assert "<li>Aces are low.</li>" in scene["page"]["html"]
    assert [rule["name"] for rule in scene["page"]["rules"]] == ["Keep your melds"]
    assert [row["quiz"] for row in gin.answers().rows()] == ["Week 1", "Week 1", "Week 1: sums"]


def test_skipping_to_the_end_does_not_finish_it():
    wire = Wire(lesson := week())
    wire.command("turn to", step=4)
    assert (lesson.finished, wire.scene["end"]["firstUndone"]) == (False, 0)
    page = wire.scene["page"]
    assert (page["heading"], page["rules"]) == ("Still to do", [])
    assert re.findall("<li>(.*)</li>", page["html"]) == ["Runs", "*Look*", "Count"]
    assert "no such page" in wire.command("turn to", step=5)


def test_a_pupil_who_missed_everything_is_told_what_to_do_and_not_a_score_of_nothing():
    lesson = gin.Lesson("Runs", [gin.Page("Runs", ask="789h")])
    lesson.answer("no"), lesson.next()
    assert lesson._scene["end"]["verdict"].endswith("press Start again.")


def test_it_opens_where_it_was_left_and_at_the_top_once_it_is_done():
    go_through(week(), until="Count")
    assert (week()._scene["step"], week().score) == (3, 2)
    go_through(week())
    again = week()
    assert (again._scene["step"], again.finished) == (0, True)
    again.start_again()
    assert (progress(week()), gin.answers().rows()) == (["undone"] * 4, [])


def test_a_lesson_that_was_shortened_still_opens():
    go_through(week(), until="Count")
    assert gin.Lesson("Week 1", [gin.Page("Runs", ask="789h")])._scene["end"]["firstUndone"] is None


def test_a_full_disk_is_told_and_does_not_stop_the_lesson(monkeypatch):
    monkeypatch.setattr("pathlib.Path.replace", full_disk)
    lesson = go_through(week())
    assert (lesson.finished, "No space left" in lesson._scene["notice"]) == (True, True)


def test_a_saved_lesson_carries_all_of_its_answers(in_tmp):
    with at_the_computer_of("Zoë"):
        write_all({"class/Zoë.ipynb": notebook_of(cell_of(go_through(week())))})
    assert [row["correct"] for row in gin.class_results("class").rows()] == [True] * 3


def test_the_text_is_markdown_and_can_carry_no_script():
    text = """A **run**, like 7♥.

        <script>alert(1)</script>

        [Go](javascript:alert(1)) ![9♥](nine.png)"""
    html = gin.Lesson("<b>", [gin.Page("Runs", text)])._scene["page"]["html"]
    assert '<strong>run</strong>, like <span data-suit="h">7♥</span>' in html
    assert ("<script" in html, 'href="javascript' in html, 'alt="9♥"' in html) == (
        False,
        False,
        True,
    )


def test_a_page_shows_a_picture_a_widget_or_why_it_cannot_yet():
    slider, shown = (
        ipywidgets.IntSlider(),
        iter(["zz", gin.showdown("789h 2cds JQKs 4d", DEFENDER)]),
    )
    pages = [gin.Page("Slide", show=slider), gin.Page("Later", show=lambda: next(shown))]
    lesson = gin.Lesson("Things", pages)
    frame = lesson._frame
    assert frame.children == (lesson, slider)
    lesson.next()
    assert (frame.children, progress(lesson)) == ((lesson,), ["read", "undone"])
    assert "zz" in lesson._scene["page"]["excuse"]
    lesson.back(), lesson.next()
    assert ("<img" in lesson._scene["page"]["picture"], lesson.finished) == (True, True)
    lesson.close()
    assert (frame.comm, "closed" in lesson._repr_mimebundle_()[0]["text/html"]) == (None, True)


def test_a_fault_in_the_authors_function_is_reported_and_the_lesson_goes_on():
    wire = Wire(gin.Lesson("Faults", [gin.Page("One"), gin.Page("Two", show=lambda: 1 / 0)]))
    wire.command("next")
    again = gin.Lesson("Faults", wire.widget._pages)
    assert "ZeroDivisionError" in again._scene["page"]["excuse"]
    assert (type(again.error), go_through(again).finished) == (ZeroDivisionError, False)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gin.Lesson("Melds", []), "at least one page"),
        (lambda: gin.Lesson("Melds", ["Some text"]), "is not one"),
        (lambda: gin.Lesson([gin.Page("Runs")], "Melds"), "title is some text"),
        (lambda: gin.Page("Runs", gin.Hand("789h")), "Put cards in show="),
        (lambda: gin.Page("Runs", rule="Nock early"), 'Did you mean "Knock early"'),
        (lambda: gin.Page("Runs", ask=gin.Quiz(["789h"])), "without gin.Quiz"),
        (lambda: gin.Page("Runs", ask=gin.puzzles("meld")), "must end"),
        (lambda: gin.Page("Runs", show=3), "but not 3"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(gin.GinError, match=cause):
        call()


def test_a_quiz_goes_back_and_then_on_by_one():
    quiz = gin.Quiz(["789h", "Qs Ks As", "2cds"])
    quiz.answer("no"), quiz.next(), quiz.answer("no"), quiz.next(), quiz.answer("yes")
    quiz.back(), quiz.back()
    assert (quiz._scene["number"], quiz.result, quiz.answer("yes")) == (1, False, True)
    quiz.next()
    assert (quiz._scene["number"], quiz.results) == (2, (False, True, True))
    quiz.next()
    with pytest.raises(gin.GinError, match="over"):
        quiz.next()
