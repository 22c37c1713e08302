import json
from collections import Counter
from itertools import islice

import ipywidgets
import pytest

import gin_widget as gin
from gin_widget.coaching.exercises.puzzles import DIFFICULTIES, longest_run_misleads
from gin_widget.coaching.exercises.subjects import KINDS
from gin_widget.engine.text.cards import in_symbols
from tests.samples import DEFENDER, EXERCISES, at_the_wall, on_offer
from tests.widgets.wire import Wire

SHOWDOWN = gin.showdown("789h 2cds JQKs 4d", DEFENDER)


@pytest.mark.parametrize(("code", "wrong", "right"), EXERCISES.values(), ids=EXERCISES)
def test_each_kind_is_marked_and_explained_and_keeps_its_answer_back(code, wrong, right):
    exercise = eval(code, {"gin": gin})
    wire = Wire(exercise)
    before = json.dumps(wire.scene)
    assert wire.command("solution")
    assert (exercise.result, wire.scene["figure"], wire.scene["remark"]["text"]) == (None, None, "")
    for answer, result in ((wrong, False), (right, True)):
        assert wire.command("answer", text=answer) is None
        assert exercise.result is result
        assert len(wire.scene["remark"]["text"]) > 7
        assert json.dumps(wire.scene["remark"]) not in before
    assert exercise.attempts == 2
    assert "<img" in exercise._repr_mimebundle_()[0]["text/html"]


def test_every_answer_as_good_as_the_best_is_accepted():
    tie = gin.Exercise("789h 8cd Kc", "layout")
    assert [tie.answer(melds) for melds in (["789h"], "8c 8d 8h", "")] == [True, True, False]
    twins = gin.Exercise(gin.situation("A23c A23d 5h 6s 7c Kh Qs", knock_limit=0))
    assert [twins.answer(card) for card in ("Kh", "discard Qs", "Ac")] == [True, True, False]
    spare = gin.Exercise(gin.showdown("789h 2cds JQKs 4d", "3456h 456c 9cds"), "layoff")
    assert [spare.answer(cards) for cards in ("", "6h", "6h 5h", "3h")] == [
        True,
        True,
        False,
        False,
    ]


def test_an_answer_that_cannot_be_read_is_no_attempt():
    exercise = gin.Exercise(DEFENDER)
    with pytest.raises(gin.GinError, match="whole number"):
        exercise.answer("lots")
    with pytest.raises(gin.GinError, match="Type a whole number first"):
        exercise.answer(" ")
    assert (exercise.attempts, exercise.answer(" ２２ ")) == (0, True)


def test_a_teacher_overrules_the_engine_in_their_own_words():
    exercise = gin.Exercise(
        on_offer().view(0), question="And to lose?", answers="pass", explanation="<b>So.</b>"
    )
    assert (exercise.answer("take"), exercise.answer("Pass")) == (False, True)
    shown = exercise._scene["prompt"], exercise._scene["remark"]["text"]
    assert [*map(in_symbols, shown)] == ["And to lose?", "<b>So.</b>"]
    own = gin.Exercise(question="How many cards?", choices=[7, 10], answers=10)
    assert (own.answer(7), own.answer(10)) == (False, True)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gin.Exercise(), "needs a subject"),
        (lambda: gin.Exercise(DEFENDER, "bluff"), 'no kind "bluff"'),
        (lambda: gin.Exercise(DEFENDER, "knock"), "eleven cards that can knock"),
        (lambda: gin.Exercise(on_offer().view(1)), "the other player's turn"),
        (lambda: gin.Exercise(at_the_wall().view(0), answers="draw"), "not a card"),
        (lambda: gin.Exercise(question="?", choices=["a"], answers="b"), 'Answer "a"'),
        (lambda: gin.Quiz([]), "at least one"),
        (lambda: gin.puzzles("meld", difficulty="fiendish"), "fiendish"),
    ],
)
def test_a_question_that_cannot_be_set_says_why(make, cause):
    with pytest.raises(gin.GinError, match=cause):
        make()


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_puzzles_repeat_by_seed_and_accept_their_own_answer(kind, difficulty):
    (puzzle,) = gin.puzzles(kind, 1, difficulty=difficulty, seed=1)
    (again,) = islice(gin.puzzles(kind, difficulty=difficulty, seed=1), 1)
    assert (puzzle.rows, puzzle.facts) == (again.rows, again.facts)
    assert gin.Exercise(puzzle).answer(puzzle.answer)
    assert puzzle.solution.endswith(".")


def test_a_hard_layout_is_one_whose_longest_run_is_the_wrong_start():
    assert longest_run_misleads(gin.Hand("6789h 9cd"))
    assert not longest_run_misleads(gin.Hand("789h 7cd"))
    assert all(
        longest_run_misleads(one.hand)
        for one in gin.puzzles("layout", 3, difficulty="hard", seed=2)
    )


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
@pytest.mark.parametrize("kind", ["meld", "draw", "knock"])
@pytest.mark.slow
def test_pressing_the_same_button_every_time_does_not_solve_the_puzzles(kind, difficulty):
    answers = Counter(one.answer for one in gin.puzzles(kind, 20, difficulty=difficulty, seed=5))
    assert max(answers.values()) <= 16


def test_a_hand_to_score_says_when_its_layoffs_are_still_to_be_made():
    def facts(knocker):
        return Wire(gin.Exercise(gin.showdown(knocker, DEFENDER))).scene["facts"]

    assert "The defender has yet to lay off." in facts("789h 2cds JQKs 4d")
    assert "The defender has yet to lay off." not in facts("789h 2cds TJQKs")


def test_a_quiz_scores_first_answers():
    quiz = gin.Quiz([gin.Exercise("7h 8h 9h"), DEFENDER])
    with pytest.raises(gin.GinError, match="Answer this one first"):
        quiz.next()
    quiz.answer("no"), quiz.answer("yes"), quiz.next(), quiz.answer(22)
    assert (quiz.score, quiz.results, quiz.finished) == (1, (False, True), True)


def test_a_reviews_mistakes_become_a_quiz():
    quiz = gin.review(on_offer().play("pass")).quiz()
    assert (quiz.answer("take"), quiz.finished) == (True, True)


def test_a_knock_with_a_poor_layout_is_a_wrong_answer():
    exercise = gin.Exercise(gin.situation("A23s 789TJQh Kd Ac", stock_size=28))
    assert [exercise.answer(f"knock Kd{layout}") for layout in (" showing 789TJQh", "")] == [
        False,
        True,
    ]


@pytest.mark.parametrize("kind", ["meld", "draw", "knock"])
@pytest.mark.slow
def test_hard_puzzles_have_each_answer_about_as_often(kind):
    answers = Counter(one.answer for one in gin.puzzles(kind, 6, difficulty="hard", seed=5))
    assert max(answers.values()) <= 4


@pytest.mark.parametrize(
    ("subject", "kind", "answers", "right", "wrong"),
    [
        ("789h 2cds Kc Qd 4s 5c", "layout", ["789h", "2cds"], [["2cds", "789h"]], ["789h"]),
        ("789h 8cd Kc", "layout", ["789h", "8cdh"], ["789h", "8cdh"], [""]),
        ("789h 2cds Kc", "layout", [["789h", "2cds"], ["789h"]], ["789h, 2cds", "789h"], ["2cds"]),
        (SHOWDOWN, "layoff", ["6h", "5h"], [["6h", "5h"], "5h 6h"], ["6h"]),
        (SHOWDOWN, "layoff", ["6h", "6h 5h"], ["6h", "5h 6h"], [""]),
    ],
)
def test_a_teachers_answers_read_as_a_pupils_do(subject, kind, answers, right, wrong):
    exercise = gin.Exercise(subject, kind, answers=answers)
    assert [exercise.answer(one) for one in right + wrong] == [True] * len(right) + [False]


def test_a_teachers_explanation_waits_and_a_reply_meets_its_own_answer():
    view = gin.situation("789h 2cds Ah 4d 45s Kc")
    wire = Wire(gin.Exercise(view, explanation="The king.", replies={"5♠": "As a pair, it stays."}))

    def reply_to(answer):
        wire.command("answer", text=answer)
        return in_symbols(wire.scene["remark"]["text"])

    assert reply_to("discard 5s") == "As a pair, it stays."
    assert "king" not in reply_to("4d")
    assert reply_to("Kc") == "The king."


def test_a_teachers_words_stay_words_wherever_they_are_shown():
    words = "As a first step, count <all> of it."
    exercise = gin.Exercise(DEFENDER, question=words, name="As one")
    choice = gin.Exercise(question="Which?", choices=["As well", "Ah no"], answers="As well")
    assert choice.answer(choice._scene["form"]["buttons"][0])
    exercise.answer(1)
    pages = (
        exercise._repr_mimebundle_()[0]["text/html"],
        gin.Quiz([exercise, choice]).to_html(answers=True),
        gin.class_results(gin.answers().hand_in("Zoë"))._repr_mimebundle_()["text/html"],
    )
    assert all("As a first step, count &lt;all&gt; of it." in page for page in pages)
    assert ("As well" in pages[1], repr(exercise)) == (True, f"<Exercise: {words}>")


def test_a_layoff_that_fits_only_later_or_is_needed_at_home_is_explained():
    (puzzle,) = gin.puzzles("layoff", 1, difficulty="hard", seed=1)
    early, greedy, right = (puzzle.mark(cards).remark.text for cards in ("4h", "4h 5h", "5h"))
    assert "fits only once the gap is filled" in early
    assert "Without 4h, 4c 4d is no longer a meld" in greedy
    assert "4h would fit after 5h, but is needed for 4c 4d 4h" in right


def test_knock_or_wait_is_answered_as_it_was_asked():
    for puzzle in gin.puzzles("knock", 4, difficulty="easy", seed=1):
        assert puzzle.solution.startswith(f"{puzzle.answer}: it is")
        assert [*puzzle.figure.lines] == ["Knock", "Wait"]
    gin_or_wait = eval(EXERCISES["knock"][0])._attempt.question.figure.bars
    assert [(bar.label, bar.chosen) for bar in gin_or_wait] == [("Knock", True), ("Wait", False)]


def test_a_knocks_layouts_are_offered_where_there_are_several():
    form = gin.Exercise(gin.situation("Acdh 23c 789TJs Jd"))._scene["form"]
    assert [layout["deadwood"] for layout in form["layouts"]["Jd"]] == [2, 5]


@pytest.mark.parametrize(
    ("hand", "details", "advice"),
    [
        ("789h 2cds A3s 4d 5c Kc", {}, "discard K"),
        ("A23c 456d 2s Jhs Qhd", {"discards": "Qc Qs Kh Th"}, "discard Q"),
        ("234c 567d As 3h 6s Khs", {"stock_size": 29}, "discard 6"),
        ("234c 567d As 3h 6s Khs", {"stock_size": 11}, "discard K"),
        ("456c JQKh As 2d 3h 4s Kc", {"stock_size": 27}, "knock"),
        ("456c JQKh As 2d 3h 4s Kc", {"stock_size": 9}, "discard"),
        ("456c 789h 2dhs 3d Kc", {"stock_size": 24}, "discard"),
        ("456c 789h Adh 23s Kc", {"stock_size": 22}, "discard"),
        ("456c 789h Adh 23s Kc", {"stock_size": 22, "score": (96, 88)}, "knock"),
    ],
)
def test_expert_agrees_with_the_courses_advice(hand, details, advice):
    assert str(gin.analyse(gin.situation(hand, **details)).best).startswith(advice)


@pytest.mark.parametrize(
    "make",
    [
        lambda: gin.Exercise(DEFENDER),
        lambda: gin.Quiz([DEFENDER, "789h"]),
        lambda: gin.Inspector("789h 2cds JQKs 4d", DEFENDER, rules=gin.Rules(knock_limit=5)),
        lambda: gin.Inspector(gin.play("easy", seed=1, rules=gin.Rules(oklahoma=True), save=False)),
    ],
    ids=["exercise", "quiz", "inspector", "following"],
)
def test_the_scene_that_a_widget_opens_with_is_whole(make, monkeypatch):
    """A page that is stalled may see no later one."""
    opened_with, open_comm = {}, ipywidgets.Widget.open

    def note_scene(widget):
        opened_with[id(widget)] = getattr(widget, "_scene", None)
        open_comm(widget)

    monkeypatch.setattr(ipywidgets.Widget, "open", note_scene)
    widget = make()
    assert opened_with[id(widget)] == widget._scene
    assert widget._scene["widget"] in ("exercise", "inspector")


@pytest.mark.parametrize("form", ["code", "node"])
def test_a_views_code_or_a_node_is_taken_wherever_the_view_is(form):
    node = gin.Record(on_offer().play("take")).mainline[-1]
    view = node.view
    given = view.code if form == "code" else node
    for make in (
        gin.Exercise,
        lambda subject: gin.Exercise(subject, "deadwood"),
        lambda subject: gin.Exercise(subject, question="Good?", choices=["a", "b"], answers="a"),
        lambda subject: gin.Quiz([subject]),
        gin.Inspector,
    ):
        assert make(given)._scene == make(view)._scene
    inspector = gin.Inspector()
    inspector.hand = given
    assert inspector.hand == view.hand


def test_an_inspector_of_a_view_has_its_knock_limit_unless_rules_are_given():
    view = gin.deal(upcard="4h", rules=gin.Rules(oklahoma=True), seed=1).view(0)
    assert gin.Inspector(view).rules.knock_limit == 4
    assert gin.Inspector(view, rules=gin.Rules()).rules.knock_limit == 10


def test_setting_an_inspectors_cards_to_none_clears_them():
    inspector = gin.Inspector(DEFENDER, "789h")
    inspector.hand = inspector.defender = inspector.rules = None
    assert (len(inspector.hand), inspector.deadwood, inspector.rules) == (0, 0, gin.Rules())
