"""A number is read as pupils type it, and a near miss is told what went wrong."""

from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gin_widget as gin
from gin_widget.coaching.exercises.typed_numbers import read_typed_number
from tests.coaching.course import LESSON_FILES, lesson_in
from tests.samples import DEFENDER
from tests.widgets.wire import Wire

ASKED = "Three outs among 31 unseen cards: the chance?"
TYPED = {
    "3/31": "3/31| 3 / 31 |3⁄31|³⁄₃₁|3÷31|3 in 31|3 out of 31|3 of 31|3 Over 31|a 3 in 31 chance"
    "|3 chances in 31|=3/31|P = 3/31|３／３１|3/31.|6/62|\u200e3/31",
    "0.097": "0.097|.097|0,097|,097|0·097|9.7%|9,7 %|9.7\u202f%|9.7 per cent|9.7 Percent|%9,7"
    "|about 9.7%|≈0.097|~ 9.7% chance|0.097...|0.097…|9.7e-2|+0.097|٠٫٠٩٧|9,700%",
    "1/2": "½|1 in 2|50%|.5",
    "3/2": "1½|1 ½|1 1/2|1,5|1,50",
    "25/200": "12½%|12 1/2 %",
    "-5/2": "-2.5|−2,5|– 2 1/2|-5/2",
    "4": "4|4 outs|4 cards.|4.0|04",
    "1/1326": "1/1,326|1 in 1 326|1/1'326",
    "15820024220": "15,820,024,220|15 820 024 220",
    "1326.5": "1,326.5|1 326,5",
}


def chance(**more):
    return gin.Exercise(**{"question": ASKED, "answers": 3 / 31} | more)


def reply(exercise, answer):
    exercise.answer(answer)
    return exercise._attempt.remark.text.replace("\u2068", "").replace("\u2069", "")


@pytest.mark.parametrize("value", TYPED)
def test_a_number_is_read_however_it_is_typed(value):
    for text in TYPED[value].split("|"):
        read = read_typed_number(text)
        assert (read.value, read_typed_number(read.text)) == (Fraction(value), read), text


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ("| ", "Type a number first"),
        ("3:31|3 to 28|28 to 3 against", "odds or a fraction"),
        ("1,326", "1326 or 1.326"),
        ("1 - 28/31|3*31|2²|1/31+2/31", "Work the sum out"),
        ("3/0", "0 below the line"),
        (f"three|3/|%|1/2/3|0.0.97|3 31|3/31 = 0.5|nan|1e999|{'9' * 5000}", "Type one number"),
    ],
)
def test_what_is_not_one_clear_number_is_refused_and_costs_no_attempt(texts, cause):
    exercise = chance()
    for text in texts.split("|"):
        with pytest.raises(gin.GinError, match=cause):
            exercise.answer(text)
    assert exercise.attempts == 0


@given(st.text("0123456789 ,./%-e½in²'٣", max_size=12))
def test_whatever_is_read_is_stored_in_a_form_that_reads_the_same(text):
    try:
        read = read_typed_number(text)
    except gin.GinError:
        return
    assert read_typed_number(read.text) == read


@pytest.mark.parametrize(
    ("given", "right", "wrong"),
    [
        ({"tolerance": 0.005}, "3/31 0.097 9.7% 0.1 0.092", "0.091 0.102 9.7 3/20"),
        ({}, "3/31 0.097 9.7% 0.0968 9.677%", "0.1 10% 0.096 3/30 3/32"),
        ({"tolerance": 0}, "3/31 6/62", "0.097 0.09677"),
        ({"answers": "25%", "tolerance": "1%"}, "0.24 26% 1/4", "0.239 25"),
        ({"answers": 0.3, "tolerance": 0.1}, "0.2 0.4", "0.41"),
        ({"answers": 4}, "4 4.0 8/2", "5 4.01 4%"),
        ({"answers": 85 / 13}, "85/13 6.54 6.538", "6.5 7"),
        ({"answers": [np.int64(4), Fraction(1, 3), Decimal("2.5")]}, "4 0.33 5/2", "3 0.3"),
        ({"answers": 2**0.5}, f"1.41 {2**0.5}", "1.4"),
        ({"answers": 1e-7}, "0.0000001 1e-07", "0"),
    ],
)
def test_an_answer_is_right_within_the_tolerance_or_else_if_well_rounded(given, right, wrong):
    exercise = chance(**given)
    assert [text for text in f"{right} {wrong}".split() if exercise.answer(text)] == right.split()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("9.7", "Did you mean 9.7%?"),
        ("0.097%", "hundred times smaller"),
        ("31/3", "above the line"),
        ("28/31", "the opposite"),
        ("10%", "rounded too far"),
        ("3 in 20", "3/20 is too high."),
        ("0", "0 is too low."),
    ],
)
def test_a_miss_is_told_what_went_wrong_and_not_the_answer(typed, said):
    exercise = chance()
    assert said in reply(exercise, typed)
    Wire(exercise).command("hint")
    assert (exercise.result, "3/31" in str(exercise._scene)) == (False, False)


def test_a_teachers_replies_go_by_value_and_never_to_a_right_answer():
    replies = {"3/20": "As if the stock were all.", 3 / 30: "One too few."}
    exercise = chance(tolerance=0.005, replies=replies | {0.104: "Near."}, explanation="Of 31.")
    assert reply(exercise, "15 %") == "As if the stock were all."
    assert (reply(exercise, "0.105"), exercise.result) == ("Near.", False)
    assert reply(chance(tolerance=0.005, replies={0.104: "Near."}), "0.1").startswith("The answer")
    assert exercise._attempt.question.solution == "The answer is 3/31 (about 9.68%). Of 31."


def test_it_is_stored_marked_again_handed_in_and_printed():
    def quiz(answers):
        outs = gin.Exercise("78h", "number", question="How many outs?", answers=2)
        return gin.Quiz([chance(answers=answers), outs], name="Chances")

    first = quiz(3 / 20)
    assert (first.answer("9,7 %"), first._scene["form"]["mode"]) == (False, "fraction")
    mended = quiz(3 / 31)
    assert (mended.results, mended._scene["form"]["mode"]) == ((True,), "number")
    assert mended._scene["rows"][0]["groups"][0]["cards"] == "7h 8h"
    mended.answer("4 outs")
    assert mended.rows()[-1]["answer"] == "4"
    results = gin.class_results(gin.answers().hand_in("Li"))
    assert [(row["answer"], row["correct"]) for row in results.rows()] == [
        ("9.7%", True),
        ("4", False),
    ]
    assert ("3/31" in mended.to_html(), "3/31" in mended.to_html(answers=True)) == (False, True)


def test_answers_for_cards_or_choices_mean_what_they_did():
    counted = gin.Exercise(DEFENDER, answers=30)
    assert (counted._attempt.question.kind, counted.answer(30)) == ("deadwood", True)
    chosen = gin.Exercise(question="Which?", choices=[0.25, 0.5], answers=0.5)
    assert (chosen._attempt.question.kind, chosen.answer("0.5")) == ("choice", True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"question": None}, "needs its words"),
        ({"answers": None, "tolerance": 0.1}, "needs its words and its answer"),
        ({"answers": "Paris"}, "give choices too"),
        ({"answers": float("nan")}, "must be a number"),
        ({"answers": True}, "must be a number"),
        ({"tolerance": -1}, "0 or more"),
        ({"tolerance": 0.1, "choices": [1, 2]}, "leave out the choices"),
        ({"tolerance": 1, "subject": DEFENDER, "kind": "deadwood"}, "for a number question"),
        ({"replies": {"soon": "No."}}, "Each key of replies"),
    ],
)
def test_a_teachers_slip_is_named(given, cause):
    with pytest.raises(gin.GinError, match=cause):
        chance(**given)


def test_the_lesson_on_outs_agrees_with_a_count_of_every_draw():
    lesson = lesson_in(LESSON_FILES[9], names := {})
    hand = gin.Hand(names["hand"])
    others = [gin.Card(rank + suit) for rank in "A23456789TJQK" for suit in "cdhs"]
    others = [card for card in others if card not in hand]
    outs = [one for one in others if gin.Hand([*hand, one]).deadwood < hand.deadwood + one.points]
    unseen = outs + [card for card in others if card not in outs][11:]  # those are in the pile
    after_their_take = [card for card in unseen if card != gin.Card("9d")]

    def chance_of_an_out(cards, draws):
        hits = [any(card in outs for card in drawn) for drawn in permutations(cards, draws)]
        return Fraction(sum(hits), len(hits))

    counted = [len(outs), len(unseen), chance_of_an_out(unseen, 1)]
    counted += [chance_of_an_out(after_their_take, 1), 1 - chance_of_an_out(unseen, 2)]
    counted += [chance_of_an_out(unseen, 2)]
    questions = [question for page in lesson._pages for question in page.questions]
    assert [Fraction(question.answer) for question in questions] == counted
    assert [questions[-1].mark(one).correct for one in ("18.7%", "6/31")] == [True, False]


def test_a_teachers_slip_that_would_mark_wrongly_or_puzzle_them_is_named():
    with pytest.raises(gin.GinError, match="give the tolerance as one too"):
        gin.Exercise(question="The chance?", answers="9.7%", tolerance=0.5)
    with pytest.raises(gin.GinError, match='as in question="How many outs'):
        gin.Exercise("How many outs?", answers=4)
