"""The lessons use no word before they explain it, keep their answers, and back their advice."""

import re

import pytest

import gin_widget as gin
from gin_widget.coaching.course import LESSONS, lesson_of
from tests.coaching.course import LESSON_FILES, cells_of, exercises_in, questions_of, some_answers

# A lesson explains a word by setting it in bold.
WORDS = {
    "meld": r"melds?|melded",
    "deadwood": r"deadwood",
    "layout": r"layouts?",
    "stock": r"stock",
    "upcard": r"upcard",
    "dead": r"dead",
    "out": r"outs|(?:an|one) out",
    "way": r"ways? to meld",
    "knock": r"knock\w*",
    "gin": r"(?<!in )(?<!big )gin(?! rummy)",
    "big gin": r"big gin",
    "defender": r"defender",
    "undercut": r"undercut\w*",
    "lay off": r"layoffs?|la(?:y|ys|id|ying) off",
    "void": r"void",
    "shutout": r"shutout",
    "line bonus": r"line bonus\w*",
    "combination": r"combinations?",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIN_WIDGET_HOME", str(tmp_path_factory.mktemp("home")))
        return [(path, exercises_in(path)) for path in LESSON_FILES]


def prose_of(path):
    text = " ".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")
    return re.sub(r"\[.*?\]\(.*?\)", "", text)  # a link may name the next lesson


def all_said_by(question):
    replies = [question.mark(answer).remark.text for answer in some_answers(question)]
    return " ".join([question.prompt, *question.facts, question.hint, question.solution, *replies])


def test_no_word_comes_before_its_lesson_in_the_prose_or_in_any_reply(course):
    explained, early = "", []
    for path, widgets in course:
        explained += " | ".join(["", *re.findall(r"\*\*(.*?)\*\*", prose_of(path))]).lower()
        said = " ".join(
            [
                prose_of(path),
                *(all_said_by(one) for widget in widgets for one in questions_of(widget)),
            ]
        )
        early += [
            (path.stem, word)
            for word, pattern in WORDS.items()
            if re.search(rf"\b(?:{pattern})\b", said.lower())
            and not re.search(rf"\| {word}(s|ing)?( \||$)", explained)
        ]
    assert early == []


def test_every_exercise_is_named_and_the_start_notebook_counts_them(course):
    assert len(course) == len(LESSONS)
    for number, ((path, widgets), lesson) in enumerate(zip(course, LESSONS, strict=True), start=1):
        names = [widget._attempt.name for widget in widgets]
        assert {*map(lesson_of, names)} == {number}
        assert len({*names}) == len(names)
        assert sum(len(questions_of(widget)) for widget in widgets) == lesson.questions
        assert lesson.title in prose_of(path)


def test_the_start_notebook_shows_how_far_i_am():
    for widget in exercises_in(LESSON_FILES[1]):
        for question in questions_of(widget):
            widget.answer(question.answer)
            if not getattr(widget, "finished", True):
                widget.next()
    rows = re.findall(r"<tr>(.*?)</tr>", gin.answers()._repr_mimebundle_()["text/html"])
    assert ("not begun" in rows[1], "4 of 4 ✓" in rows[2]) == (True, True)


def test_a_count_of_11_is_told_that_it_cannot_knock(course):
    question = questions_of(course[2][1][0])[0]
    assert "cannot knock" in question.mark("11").remark.text


def test_each_question_of_the_last_two_lessons_has_one_right_answer(course):
    for _, widgets in course[-2:]:
        for question in (one for widget in widgets for one in questions_of(widget)):
            assert sum(question.mark(answer).correct for answer in some_answers(question)) == 1


def test_throwing_the_highest_card_does_not_solve_the_lesson_on_safety(course):
    views = [
        one.view for widget in course[7][1] for one in questions_of(widget) if one.kind == "discard"
    ]
    assert any(
        gin.analyse(view).best.card < max(view.hand.layouts()[0].unmatched) for view in views
    )


def test_a_cell_that_holds_its_answer_is_collapsed():
    telling = [
        cell
        for path in LESSON_FILES
        for cell in cells_of(path)
        if re.search("answers=|explanation=", cell.source)
    ]
    assert [cell.metadata.jupyter.source_hidden for cell in telling] == [True] * 3


def test_the_stored_arenas_of_the_last_two_lessons_say_what_the_prose_does():
    outputs = [
        output
        for path in LESSON_FILES[-2:]
        for cell in cells_of(path)
        for output in cell.get("outputs", [])
    ]
    text = " ".join(output.data["text/plain"] for output in outputs)
    lows = [float(low) for low in re.findall(r"interval ([\d.]+)%", text)]
    assert [low > 50 for low in lows] == [True, True, True, False]
