"""Whatever the exercise, neither a wrong answer's reply nor a hint names the right one."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gin_widget as gin
from gin_widget.coaching.exercises.subjects import KINDS, question_on
from tests.coaching.course import some_answers
from tests.samples import decisions

# What each right answer of a choice would be called.
NAMES = {
    "Yes": r"\b(is a meld|A run|A set)\b",
    "No": r"\b[Nn]ot a meld\b",
    "take": r"\b([Tt]ake|[Tt]aking)\b",
    "draw": r"\b(Draw|[Dd]rawing)\b",
    "pass": r"\b(Pass|[Pp]assing)\b",
    "Knock": r"\b([Kk]nocking|Knock)\b",
    "Wait": r"\b([Ww]ait|[Ww]aiting)\b",
}


def secrets(question, given):
    """Patterns that would give it away, and the cards that a mark would."""
    answer = question.answer
    if question.form.mode == "choice":
        return [NAMES[answer]], set()
    if question.form.mode == "number":
        return [rf"(?:is|=|leaves?|make|as|than) {answer}\b(?! melds?)"], set()
    if question.kind == "layout":
        return [meld for meld in answer.split(", ") if meld not in given], set()
    cards = {*re.findall(r"\b[2-9TJQKA][cdhs]\b", answer)} - {*given.split()}
    return [rf"\b{card}\b" for card in cards], cards


def check(question):
    wrong = [(one, question.mark(one)) for one in some_answers(question)]
    remarks = [(one, remark) for one, (correct, remark) in wrong if not correct]
    assert question.mark(question.answer).correct
    for answer, remark in [*remarks, ("", question.clue)]:
        patterns, cards = secrets(question, answer)
        assert len(remark.text) > 15
        assert [one for one in patterns if re.search(one, remark.text)] == [], remark.text
        marks = [*remark.moves, *(mark for fact in remark.facts for mark in fact.marks)]
        assert not cards & {card for mark in marks for card in mark[1:]}, remark.text


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=6)
@given(seed=st.integers(0, 10**6))
def test_a_puzzle_keeps_its_secret(kind, seed):
    check(next(gin.puzzles(kind, seed=seed)))


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_any_moment_of_play_keeps_its_secret(seed):
    for view in decisions(seed)[-6:]:
        check(question_on(view, None, view.rules))


def test_a_wrong_discard_is_told_what_it_costs():
    remark = (
        gin.Exercise(gin.situation("789h 2cds Ah 4d 45s Kc"))._attempt.question.mark("5s").remark
    )
    assert remark.text.startswith("Throwing 5s gives away about")
    assert ("rival", "5s", None) in remark.moves
    assert {"4s", "6s"} <= {card for fact in remark.facts for card in fact.cards}


def test_a_hint_for_a_discard_leaves_a_few_cards_in_doubt():
    question = next(gin.puzzles("discard", seed=1))
    left = {*question.view.hand} - {mark.card for mark in question.clue.moves}
    assert 3 <= len(left) <= 4
    assert question.analysis.best.card in left
