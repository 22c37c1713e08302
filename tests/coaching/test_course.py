"""The lessons use no word before they explain it, keep their answers, and back their advice."""

import json
import re
import shutil

import pytest

import gin_widget as gin
from gin_widget.coaching.course import LESSONS, lesson_of
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.text.moves import read_move
from gin_widget.live.table.commentary import hint
from tests.coaching.course import LESSON_FILES, cells_of, go_through, lesson_in, some_answers
from tests.samples import ROOT
from tests.widgets.wire import Wire

# A lesson explains a word by setting it in bold.
WORDS = {
    "meld": r"melds?|melded",
    "run": r"runs?",
    "set": r"(?<!upcard )sets?",
    "rank": r"ranks?",
    "hand": r"hands?",
    "deadwood": r"deadwood",
    "layout": r"layouts?",
    "stock": r"stock",
    "pile": r"pile",
    "upcard": r"upcards?",
    "draw": r"draws?|drew|drawn",
    "discard": r"discard\w*",
    "throw": r"throw\w*|threw",
    "pass": r"pass|passe[ds]",
    "loose": r"loose",
    "expert": r"expert",
    "dead": r"dead",
    "unseen": r"unseen",
    "out": r"outs|(?:an|one) out",
    "way": r"ways? to meld|many ways",
    "feed": r"feed\w*",
    "knock": r"knock\w*",
    "knock limit": r"limit",
    "knocker": r"knocker",
    "gin": r"(?<!big )gin(?! rummy)",
    "big gin": r"big gin",
    "defender": r"defender",
    "undercut": r"undercut\w*",
    "lay off": r"layoffs?|la(?:y|ys|id|ying) off",
    "match": r"match(?:es)?",
    "void": r"void",
    "shutout": r"shutout",
    "line bonus": r"line bonus\w*",
    "game bonus": r"game bonus",
    "oklahoma": r"oklahoma",
    "combination": r"combinations?",
    "go out": r"(?:go|goes|went) out",
    "coach": r"coach",
    "review": r"review",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIN_WIDGET_HOME", str(tmp_path_factory.mktemp("home")))
        return [*map(lesson_in, LESSON_FILES)]


def questions_in(*lessons):
    return [one for lesson in lessons for page in lesson._pages for one in page.questions]


def all_said_on(page):
    said = [page.heading, page.text, *(f"{rule.name} {rule.text}" for rule in page.rules)]
    rows = list(page.exhibit().rows)
    for one in page.questions:
        replies = [one.mark(answer).remark.text for answer in some_answers(one)]
        said += [one.prompt, *one.facts, *one.form.buttons, one.hint, one.solution, *replies]
        rows += one.rows
    said += [text for row in rows for text in (row.title, *(one.caption for one in row.groups))]
    return " ".join(" ".join(said).lower().split())


def unexplained(pages):
    """Each word that is used on some page before a page has set it in bold."""
    explained, early = set(), []
    for page in pages:
        explained |= {" ".join(bold.lower().split()) for bold in page.text.split("**")[1::2]}
        said = all_said_on(page)
        early += [
            (page.heading, word)
            for word, pattern in WORDS.items()
            if explained.isdisjoint([word, f"{word}s"]) and re.search(rf"\b(?:{pattern})\b", said)
        ]
    return early


def test_no_word_comes_before_the_page_that_explains_it_in_the_text_or_in_any_reply(course):
    pages = [page for lesson in course for page in lesson._pages]
    assert unexplained(pages) == []
    assert ("Knocking", "deadwood") in unexplained(course[2]._pages[:1])


def test_each_lesson_is_as_the_list_says_and_leads_to_the_next(course):
    assert sorted(LESSON_FILES) == sorted((ROOT / "notebooks/lessons").glob("*.ipynb"))
    onward = [lesson.notebook for lesson in LESSONS[1:]] + [None]
    for number, (lesson, listed) in enumerate(zip(course, LESSONS, strict=True), start=1):
        assert (lesson._attempt.name, lesson._title) == (f"Lesson {number}", listed.title)
        assert {lesson_of(quiz.name) for quiz in lesson._attempt.quizzes} == {number}
        assert len(questions_in(lesson)) == listed.questions, listed.title
        assert (lesson._next_lesson, bool(lesson._learnt)) == (onward[number - 1], True)


def test_each_lesson_opens_on_cards_and_a_question_and_no_page_is_long(course):
    for lesson, path in zip(course, LESSON_FILES, strict=True):
        scene = lesson._scene
        assert scene["exercise"]["rows"] or scene["page"]["rows"], path.name
        assert max(len(page.text.split()) for page in lesson._pages) <= 70, path.name


@pytest.mark.parametrize(
    "path", [ROOT / "notebooks/start.ipynb", *LESSON_FILES], ids=lambda path: path.stem
)
def test_the_code_is_folded_runs_on_opening_and_needs_no_other_cell(path):
    cells = [cell for cell in cells_of(path) if cell.cell_type == "code" and cell.source]
    for cell in cells:
        assert cell.metadata.jupyter.source_hidden
        assert cell.metadata.tags == ["run-on-opening"]
        assert cell.source.splitlines()[1] == "import gin_widget as gin"
    assert "Run All Cells" in cells[0].outputs[-1].data["text/html"]


def test_each_lesson_teaches_the_coachs_rules_that_name_it_and_none_before_its_time(course):
    for number, lesson in enumerate(course, start=1):
        taught = {rule for page in lesson._pages for rule in page.rules}
        new = {rule for rule in taught if rule.lesson >= number}
        assert new == {rule for rule in gin.principles() if rule.lesson == number}


def decision_in(question):
    original = getattr(question, "_original", question)
    return original if question.kind in ("draw", "discard", "knock") else None


def test_where_a_page_teaches_a_rule_the_coach_names_it_for_the_first_question(course):
    named = {
        page.rules[0].name: str(gin.analyse(asked.view).principle)
        for lesson in course
        for page in lesson._pages
        if page.rules and page.questions and (asked := decision_in(page.questions[0]))
    }
    # Three loose cards are equally good there, so the coach speaks of the choice between them.
    del named["Keep your melds"]
    assert (len(named), named) == (11, {name: name for name in named})


def hinted(view, level):
    heading = hint(view, level)["heading"].removeprefix("Hint: ")
    return read_move(heading.replace("gin, throwing", "knock"))


def test_a_question_accepts_the_hint_and_refuses_just_what_a_review_calls_a_mistake(course):
    decisions = [one for one in questions_in(*course) if decision_in(one)]
    assert len(decisions) >= 23
    near_misses = []
    for question in decisions:
        original = decision_in(question)
        moves = {answer: original.understood(answer) for answer in some_answers(question)}
        if question.kind == "knock":
            moves = {"Knock": original.best_of[True].move, "Wait": original.best_of[False].move}
        for answer, move in moves.items():
            move, is_right = read_move(str(move)), question.mark(answer).correct
            verdict = judge_move(original.view, move)
            if is_right == verdict.is_mistake:
                near_misses.append((answer, is_right, verdict.loss > 1))
        for level in ("easy", "standard", "expert"):
            best = hinted(original.view, level)
            assert any(question.mark(one).correct for one in moves if best == moves[one])
    # Lesson 8 refuses two throws that a review calls close. Other cards would orphan saved answers.
    assert near_misses == [("discard Jh", False, True), ("discard 7s", False, True)]


def test_the_lessons_on_knocking_and_on_the_score_give_the_answers_that_their_text_leads_to(course):
    knocking, score = ([one.answer for one in questions_in(course[n])] for n in (6, 8))
    assert knocking == ["Knock", "Wait", "Wait", "Wait", "Knock"]
    assert score == ["Wait", "Knock", "Knock", "Wait"]


@pytest.mark.parametrize("number", [6, 8])
def test_throwing_the_highest_card_does_not_solve_a_lesson_on_discards(course, number):
    views = [one.decision for one in questions_in(course[number - 1]) if one.kind == "discard"]
    highest = [max(card.points for card in view.hand.layouts()[0].unmatched) for view in views]
    assert any(
        gin.analyse(view).best.card.points < top for view, top in zip(views, highest, strict=True)
    )


def test_the_page_on_keeping_combinations_accepts_no_discard_that_breaks_one(course):
    (question,) = course[5]._pages[0].questions
    assert [one for one in some_answers(question) if question.mark(one).correct] == ["discard 9c"]


def test_scoring_asks_about_gin_and_a_miss_in_oklahoma_is_told_the_limit(course):
    asked = {page.heading: page.questions for page in course[4]._pages}
    assert "25 gin bonus = 49" in asked["Scoring gin"][0].solution
    assert "7♦ makes the limit 7" in asked["Oklahoma"][0].mark("Yes").remark.text


def test_nobody_is_in_a_seat(course):
    said = " ".join(all_said_on(page) for lesson in course for page in lesson._pages)
    assert re.findall(r"\b(?:seat|south|north)\b", said) == []


def states(listing):
    return [(one["state"], one["detail"]) for one in listing._scene["lessons"][:3]]


def test_the_start_page_shows_which_lessons_are_done_and_hands_the_answers_in():
    wire = Wire(listing := gin.Course())
    assert (states(listing), wire.scene["hasAnswers"]) == ([("new", "")] * 3, False)
    go_through(lesson_in(LESSON_FILES[0]))
    go_through(lesson_in(LESSON_FILES[1]), until="Then, throw one away")
    wire.command("look again")
    assert states(listing) == [("done", "Done"), ("begun", "3 of 6"), ("new", "")]
    assert wire.command("hand in", name=" ") == "Type your name first."
    wire.command("hand in", name="Zoë")
    assert len(gin.class_results(wire.scene["handedIn"]).rows()) == 10
    assert "7 of 7 ✓" in gin.answers()._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("name", ["Lesson 2", "Lesson 2: fractions", "Lesson 11"])
def test_a_teachers_own_lesson_is_not_taken_for_the_courses(name):
    own = go_through(gin.Lesson(name, [gin.Page("Runs", ask="789h")]))
    assert {one["state"] for one in gin.Course()._scene["lessons"]} == {"new"}
    assert own._scene["end"]["startPage"] is None
    assert name in gin.answers()._repr_mimebundle_()["text/html"]


def test_the_course_ends_with_a_whole_match_and_its_review():
    lesson = go_through(lesson_in(LESSON_FILES[-1], names := {}))
    assert (lesson.finished, lesson._scene["end"]["firstUndone"]) == (False, 3)
    Wire(lesson).command("turn to", step=2)
    table, player = lesson._frame.children[1], gin.bot("easy", seed=1)
    assert (table is names["table"], table.match.rules) == (True, gin.Rules())
    table.new_match(score=(95, 95))
    while table.phase != "discard":
        table.next_round() if table.phase == "over" else table.play(player(table.view))
    table.play(gin.analyse(table.view).candidates[-1].move)  # so that there is a mistake to review
    while not table.match.result:
        table.next_round() if table.phase == "over" else table.play(player(table.view))
    lesson.next()
    review = lesson._scene["page"]["picture"]
    assert "Rule broken" in review
    lesson = lesson_in(LESSON_FILES[-1])  # as after a restart
    assert lesson._scene["page"]["picture"] == review
    lesson.next()
    assert lesson._frame.children[1].answer(gin.review(table.record).mistakes[0].best)
    assert (go_through(lesson).finished, repr(gin.Course())) == (
        True,
        "<Course: 1 of 11 lessons done>",
    )


def test_answers_from_the_second_releases_course_count_wherever_the_question_is_still_asked(home):
    released = ROOT / "tests/formats/course-2"
    shutil.copytree(released / "home", home, dirs_exist_ok=True)
    as_read = json.loads((released / "as-read.json").read_bytes())
    assert gin.answers().rows() == as_read
    listed = gin.Course()._scene["lessons"]
    assert [one["detail"] for one in listed[:9]] == [
        *("Done", "1 of 6", "Done", "5 of 6", "3 of 6", "", "", "Done", "Done")
    ]
    lessons = [*map(lesson_in, LESSON_FILES[:9])]
    assert [len(lesson.rows()) for lesson in lessons] == [7, 1, 4, 5, 3, 0, 0, 4, 4]

    assert gin.Course()._scene["lessons"] == listed

    def without_numbers(rows):
        return sorted(str(row | {"number": 0}) for row in rows)

    assert without_numbers(gin.answers().rows()) == without_numbers(as_read)
