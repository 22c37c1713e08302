"""The rules to carry away: each fits the cards, Expert bears it out, and it can be drilled."""

import shutil
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.coaching.verdict import judge_move
from gin_widget.explain.principles import principle_for
from gin_widget.storage.review_cache import load_slips
from tests.samples import DEFENDER, KNOCKER, ROOT, decisions, drawn, on_offer, played

TWO_MELDS = "A23c 456d"
FAR_FROM_GIN, NEAR_GIN = "456c JQKh As 2d 3h 4s Kc", "456c 789h 2dhs 3d Kc"


def at(cards, **more):
    return lambda: gin.situation(cards, **more)


# For each rule: a position, a move that keeps it, and one that breaks it.
CASES = {
    "Take what melds": (at("78h 2cds Kc Qd 4s 5c Ad", upcard="9h"), "take", "draw"),
    # Three jacks, but only by breaking both runs.
    "Leave what doesn't help": (at("9TJs 9TJd 6d 6s Ah 2c", upcard="Jc"), "draw", "take"),
    "Keep your melds": (at(f"{TWO_MELDS} Kh 9s 7h 2s Qd"), "Kh", "5d"),
    "Throw high cards first": (at(f"{TWO_MELDS} Kh 9s 7h 2s Td"), "Kh", "2s"),
    "Go gin when you can": (at("6789h 2cds 345c Ks"), "knock Ks", "Ks"),
    "Lay off to leave the least": (
        lambda: played(drawn(KNOCKER, "4d", DEFENDER), "knock Kc").view(1),
        "layoff 6h 5h on 7h",
        "done",
    ),
    "Give up on dead cards": (at(f"{TWO_MELDS} 2s Jhs Qhd", discards="Qc Qs Kh Th"), "Qd", "Js"),
    "Keep your outs": (at(f"{TWO_MELDS} Khs 9s 7h 2s"), "9s", "Kh"),
    "Knock early": (at(FAR_FROM_GIN, stock_size=27), "knock Kc", "Kc"),
    "Wait when gin is near": (at(NEAR_GIN, stock_size=24), "Kc", "knock Kc"),
    "Beware the late undercut": (at(FAR_FROM_GIN, stock_size=9), "Kc", "knock Kc"),
    "Don't feed them": (at(f"{TWO_MELDS} 2s 3h 7s Jh Qc", opponent_took="Th"), "Qc", "Jh"),
    "Throw the safer card": (at(f"{TWO_MELDS} 2s 3h 7s Th Jc", discards="Jd Js Qc"), "Jc", "Th"),
    "Knock to win the match": (at(NEAR_GIN, stock_size=24, score=(97, 0)), "knock Kc", "Kc"),
}


@pytest.mark.parametrize("rule", gin.principles(), ids=str)
def test_a_rule_is_named_for_the_move_that_keeps_it_and_not_the_other_way_round(rule):
    view, *moves = CASES[rule.name]
    keeping, breaking = map(gin.analyse(view()).candidate, moves)
    assert principle_for(keeping, breaking) is rule
    assert principle_for(breaking, keeping) is not rule


def test_a_discard_is_not_credited_with_a_rule_that_a_third_card_keeps_better():
    analysis = gin.analyse(gin.situation(f"{TWO_MELDS} Kh 9s 7h 2s Td"))
    assert principle_for(*map(analysis.candidate, ("7h", "2s"))) is None


@pytest.mark.parametrize("rule", gin.principles(), ids=str)
def test_a_puzzle_on_a_rule_has_a_mistake_that_breaks_it(rule):
    (puzzle,) = gin.puzzles(rule.name.upper().replace("'", "’"), 1, seed=0)
    assert puzzle.mark(puzzle.answer).correct
    if puzzle.kind != "layoff":
        verdicts = (judge_move(puzzle.view, move) for move in puzzle.view.legal_moves)
        assert rule in {one.principle for one in verdicts if one.is_mistake}


def test_most_reasons_name_a_rule_and_only_one_that_they_speak_for():
    analyses = [gin.analyse(view) for view in decisions(6, 3)]
    assert sum(one.principle is not None for one in analyses) > 0.7 * len(analyses)
    held_back = [one.reason for one in analyses if str(one.principle) == "Don't feed them"]
    assert held_back
    assert all("took" in reason for reason in held_back)


def test_a_named_quiz_keeps_its_puzzles_on_a_rule():
    def quiz():
        return gin.Quiz(gin.puzzles(gin.principles()[0], 2), name="Takes")

    assert quiz().answer("take")
    assert quiz().results[0] is True
    with pytest.raises(gin.GinError, match="leave out the difficulty"):
        gin.puzzles("Knock early", difficulty="hard")
    for typed, told in {
        "Knock erly": 'Did you mean the rule "Knock early"',
        "knocks too early": 'Did you mean the rule "Wait when gin is near"',
        "bluffing": r"gin\.principles",
    }.items():
        with pytest.raises(gin.GinError, match=f'no kind "{typed}".*{told}'):
            gin.puzzles(typed)


def test_a_review_names_the_rule_wherever_it_shows_a_mistake():
    review = gin.review(gin.Record(on_offer().play("pass")))
    (mistake,) = review.mistakes
    assert mistake.principle.name == review.rows()[0]["principle"] == "Take what melds"
    assert "Take what melds" in review._repr_mimebundle_()["text/html"]
    review.annotate()
    assert mistake.node.expert_note.endswith("Rule: Take what melds.")


def first_rows(page):
    """The first row of a table that starts with each name."""
    lines = (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines()
    return {name: cells for name, *cells in (line[2:-2].split(" | ") for line in lines[::-1])}


def test_the_manual_lists_every_rule_with_figures_that_bear_it_out():
    rules, figures = first_rows("principles.md"), first_rows("figures.md")
    for rule in gin.principles():
        (text, lesson), (_, follows, cost) = rules[rule.name], figures[rule.name]
        assert (text, lesson[1]) == (rule.text, str(rule.lesson))
        for figure, least in ((follows, 50), (cost, 0)):
            mean, margin = map(float, figure.split(" ± "))
            assert mean - margin > least


def test_a_released_review_cache_opens_and_its_matches_are_judged_by_the_one_loss(home, recwarn):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "formats/whole-2/home/slips.json", home)
    shutil.copytree(Path(__file__).parents[1] / "formats/whole-2/home/matches", home / "matches")
    assert load_slips("2.93e0728a/1").by_match
    assert gin.progress().matches == len([one for one in gin.saved_matches() if not one.player])
    assert not load_slips("2.93e0728a/1").by_match
    assert (recwarn.list, [*home.glob("*.damaged*")]) == ([], [])
