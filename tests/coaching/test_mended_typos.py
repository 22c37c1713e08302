"""Answers stay with a question whose typo is mended, and never pass to a different question."""

import shutil

import pytest

import gin_widget as gin
from gin_widget.coaching.exercises.typos import differ_by_typos
from tests.coaching.pupils import at_the_computer_of
from tests.samples import ROOT

TYPOS = [
    ("How many cards are delt?", "How many cards are dealt?"),
    ("wich card is teh highest", "Which card is the highest?"),
    ("Is the the ace high?", "Is  the ace high ?"),
    ("How many cards dealt?", "How many cards are dealt?"),
    ("What is the dead wood?", "What is the deadwood?"),
    ("Whats the limit in Oklahma?", "What’s the limit in Oklahoma?"),
    ("Can you nkock with 8?", "Can you knock with 8?"),
]
CHANGES = [
    ("Can you knock with 8?", "Can you knock with 9?"),
    ("Is 7♥ an out?", "Is 7♦ an out?"),
    ("Is Kh an out?", "Is Qh an out?"),
    ("Is Kh an out?", "Is Kd an out?"),
    ("Which card is highest?", "Which card is lowest?"),
    ("Is that legal?", "Is that illegal?"),
    ("You can knock. Why?", "You can't knock. Why?"),
    ("Is it a meld?", "Is it not a meld?"),
    ("What does an ace count?", "What does a face count?"),
    ("Which counts last?", "Which counts least?"),
    ("Three outs in 31?", "Four outs in 31?"),
    ("What is 3 + 4?", "What is 3 - 4?"),
    ("What is 2.5 of 10?", "What is 25 of 10?"),
    ("What is 5!?", "What is 5?"),
    ("Does Tim win?", "Does Tom win?"),
    ("Is A 2 2 a run?", "Is A 2 a run?"),
    ("Does A beat B?", "Does B beat A?"),
]


@pytest.mark.parametrize(("old", "new"), TYPOS + CHANGES)
def test_a_typo_is_told_from_a_change_of_meaning(old, new):
    assert {differ_by_typos(old, new), differ_by_typos(new, old)} == {(old, new) in TYPOS}


def asked(question="How many are delt?", choices=("Sevn", "Ten"), answers="Ten", cards=None):
    return gin.Exercise(cards, question=question, choices=choices, answers=answers, name="Deal")


def test_a_typo_is_mended_in_the_question_and_in_a_choice():
    asked().answer("Sevn")
    assert asked("How many are dealt?", ["Seven", "Ten"]).attempts == 1
    assert [(row["question"], row["answer"]) for row in gin.answers().rows()] == [
        ("How many are dealt?", "Seven")
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"question": "How many are left?"},
        {"choices": ["Nine", "Ten"]},
        {"choices": ["Sevn", "Ten", "Six"]},
        {"question": "How many are dealt?", "cards": "789h"},
        {"question": "How many are dealt?", "answers": "Sevn"},
    ],
    ids=str,
)
def test_a_different_question_inherits_nothing_and_the_old_answer_is_still_handed_in(change):
    asked().answer("Ten")
    assert asked(**change).attempts == 0
    assert [row["question"] for row in gin.answers().rows()] == ["How many are delt?"]


def test_a_typo_is_mended_on_cards_and_on_a_number_in_a_lesson():
    def lesson(count, chance):
        questions = [
            gin.Exercise("789h 2cds Kc Qd 4s 5c", question=count),
            gin.Exercise(question=chance, answers=3 / 31),
        ]
        return gin.Lesson("Week 1", [gin.Page("Sums", ask=questions)])

    before = lesson("Cuont it.", "The chanse?")
    before.answer(29), before.next(), before.answer("3/31")
    assert lesson("Count it.", "The chance?").score == 2


def test_two_questions_that_read_alike_keep_their_own_answers():
    def quiz():
        texts = ("Is it a meld?", "Is it a mild?")
        return gin.Quiz([gin.Exercise("789h", question=text) for text in texts], name="Alike")

    quiz().answer("yes")
    assert quiz().results == (True,)


def test_an_answer_that_a_release_stored_follows_a_mended_typo(home):
    shutil.copytree(ROOT / "tests/formats/course-2/home", home, dirs_exist_ok=True)
    mended = "In Oklahoma, this is the first up-card. Can you knock with 8?"
    exercise = gin.Exercise(
        "7d", question=mended, choices=["Yes", "No"], answers="No", name="Lesson 5: Oklahoma"
    )
    assert exercise.result is True


def test_the_class_has_one_column_for_a_question_however_it_was_spelt():
    texts = []
    for pupil, words in (("Ann", "are delt"), ("Bo", "are dealt"), ("Cy", "are left")):
        with at_the_computer_of(pupil):
            asked(f"How many {words}?").answer("Ten")
            texts.append(gin.answers().hand_in(pupil))
    assert [[*one.work] for one in gin.class_results(texts).questions] == [["Ann", "Bo"], ["Cy"]]
