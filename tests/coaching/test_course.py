"""The lessons use no word before they explain it, keep their answers, and back their advice."""

import re

import pytest

import gin_widget as gin
from gin_widget.coaching.course import LESSONS, lesson_of
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.text.moves import read_move
from gin_widget.live.table.commentary import hint
from tests.coaching.course import (
    LESSON_FILES,
    cells_of,
    exercises_among,
    exercises_in,
    questions_of,
    shown_in,
    some_answers,
)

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
def shown(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIN_WIDGET_HOME", str(tmp_path_factory.mktemp("home")))
        return [shown_in(path) for path in LESSON_FILES]


@pytest.fixture(scope="module")
def course(shown):
    return [*zip(LESSON_FILES, map(exercises_among, shown), strict=True)]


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


def test_each_lesson_teaches_its_own_rules_by_name_and_no_others():
    for number, path in enumerate(LESSON_FILES, start=1):
        taught = re.findall(r"> \*\*(.*?)\.\*\* (.*?\.)(?=\s|$)", prose_of(path))
        own = [(rule.name, rule.text) for rule in gin.principles() if rule.lesson == number]
        assert sorted(taught) == sorted(own)


# Each position that a lesson advises on, in order: its words, the move they mean, and their rule.
ADVICE = [
    ("Throwing K♠ leaves 9, so knock", "knock Ks", "Knock early"),
    ("so a queen should go", "discard Q", "Give up on dead cards"),
    ("Early, Expert keeps the kings", "discard [^K]", "Keep your outs"),
    ("Late, it throws one", "discard K", None),
    ("so knock while", "knock", "Knock early"),
    ("worth waiting for", "discard", "Wait when gin is near"),
    ("so waiting loses less", "discard", "Beware the late undercut"),
    ("Here they took 8♦", "discard Ks", None),
    ("throw near what they have refused", "discard Ks", None),
    ("J♣ is safer than 10♥", "discard Jc", "Throw the safer card"),
    ("worth playing on with", "discard", None),
    ("the same cards are a knock", "knock", "Knock to win the match"),
]
LEVELS = ("easy", "standard", "expert")


def hinted(view, level):
    heading = hint(view, level)["heading"].removeprefix("Hint: ")
    return read_move(heading.replace("gin, throwing", "knock"))


def test_hint_and_review_agree_with_the_advice_in_the_prose(shown):
    advised = []
    for prose, one in (pair for lesson in shown for pair in lesson):
        if isinstance(one, gin.Analysis | gin.Reason):
            advised.append((prose, one.view))
        elif isinstance(one, gin.Inspector) and len(one.hand) == 11:
            advised.append((prose, gin.situation(one.hand, stock_size=27)))
    for (prose, view), (words, move, rule) in zip(advised, ADVICE, strict=True):
        assert words in prose
        for level in LEVELS:
            assert re.match(move, str(best := hinted(view, level))), words
            assert judge_move(view, best, level).loss == 0
        assert rule in (None, str(gin.analyse(view).principle)), words


def test_an_exercise_accepts_the_hint_and_refuses_just_what_a_review_calls_a_mistake(course):
    asked = [one for _, widgets in course for widget in widgets for one in questions_of(widget)]
    decisions = [one for one in asked if one.kind in ("draw", "discard", "knock")]
    assert len(decisions) == 21
    for question in decisions:
        original = getattr(question, "_original", question)
        moves = {answer: original.understood(answer) for answer in some_answers(question)}
        if question.kind == "knock":
            moves = {"Knock": original.best_of[True].move, "Wait": original.best_of[False].move}
        for answer, move in moves.items():
            move, is_right = read_move(str(move)), question.mark(answer).correct
            assert is_right != judge_move(original.view, move).is_mistake, (original.view, answer)
        for level in LEVELS:
            best = hinted(original.view, level)
            assert any(question.mark(one).correct for one in moves if best == moves[one])


def test_the_lesson_on_knocking_asks_for_both_answers(course):
    answers = {one.answer for widget in course[6][1] for one in questions_of(widget)}
    assert answers == {"Knock", "Wait"}
