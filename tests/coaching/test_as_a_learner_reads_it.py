"""What the coach says beside a reason: the rule, the plan, the tip and an exercise's reply."""

import pytest

import gin_widget as gin
from gin_widget.coaching.exercises.melds import IsItAMeld
from gin_widget.coaching.exercises.scoring import ScoreTheHand, ScoreTheMatch
from gin_widget.coaching.tips import tip
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.wording.reasons import calling_it_it
from tests.samples import decisions, on_offer


def test_no_rule_forbids_what_the_reason_calls_about_as_good():
    analysis = gin.analyse(
        gin.deal(hands=("8QKc 3d ATh 579Js", None), upcard="Jd", dealer=1).view(0)
    )
    assert "about as good" in analysis.reason
    assert analysis.principle is None


def test_a_reason_about_dead_cards_names_the_rule_on_dead_cards():
    analysis = gin.analyse(gin.situation("A23c 456d 2s Jcs Qhd", discards="Qc Qs 8h 7c"))
    assert "it is going nowhere, since Qc and Qs are dead" in analysis.reason
    assert analysis.principle.name == "Give up on dead cards"


def test_a_reason_about_safety_is_not_put_down_to_outs():
    analysis = gin.analyse("gin1ksxqfaeqqccnbtmaambqclacgyfduaqsb4")
    assert analysis.reason.startswith("Throw Jd: it is less likely than Kh to meld for them")
    assert analysis.principle.name == "Throw the safer card"


def test_a_mistake_put_down_to_outs_says_which():
    view = gin.situation("A23c 456d 2s 2h 7h 9s Kc", discards="Jc Kd Ks")
    why = gin.analyse(view).compare("Kc", "2s")
    assert why.principle.name == "Keep your outs"
    assert "outs" in [fact.kind for fact in why.facts]


def test_a_plan_does_not_aim_at_gin_with_cards_for_a_knock():
    plans = [
        plan for view in decisions(6, 3) if "let you knock" in (plan := gin.analyse(view).plan)
    ]
    assert plans
    assert not any("towards" in plan for plan in plans)


@pytest.mark.parametrize(
    ("clause", "said"),
    [
        ("8c or 8h would meld 8s, but no single draw would meld Kh", "meld Kh"),
        ("they passed up Kc, so they are unlikely to want Kh", "want Kh"),
        ("they threw Kc and Qh, so they are unlikely to want Kh", "want it"),
        ("only Qh would meld Kh", "meld it"),
    ],
)
def test_the_card_thrown_is_called_it_only_where_no_other_card_could_be_meant(clause, said):
    assert calling_it_it(gin.Card("Kh"), [Fact(Kind.OUTS, clause)])[0].clause.endswith(said)


def test_a_tip_names_both_its_moves_and_does_not_excuse_a_third():
    view = gin.situation("456c JQKh As 2d 3h 4s Kc", stock_size=21)
    said = tip(view, "easy")
    assert "more than knocking" in said
    assert "Easy will knock and be undercut" in said
    assert tip(view, "easy", gin.analyse(view, opponent="easy").best) == said
    assert tip(view, "easy", gin.analyse(view).candidate("5c").move) == ""


@pytest.mark.parametrize(("cards", "odd"), [("4c 56h", "4c"), ("7cd 8h", "8h"), ("QKAh", "Ah Kh")])
def test_a_wrong_yes_points_at_the_card_that_does_not_belong(cards, odd):
    remark = IsItAMeld(gin.Hand(cards)).mark("yes")[1]
    assert gin.Hand(mark.card for mark in remark.moves) == gin.Hand(odd)
    assert ("ace is always low" in remark.text) == ("A" in cards)


def test_a_wrong_score_for_gin_is_not_put_down_to_layoffs():
    rules = gin.Rules.named("oklahoma")
    outcome = gin.showdown("6789h 2cds JQKs", "456c 9cds Ad Kd 5h 3s", rules=rules, doubled=True)
    question = ScoreTheHand(outcome, 0, rules)
    assert [question.mark(given)[1].text for given in ("19", "38", "44")] == [
        "It looks as if you left out the gin bonus, and left out the doubling.",
        "It looks as if you left out the gin bonus.",
        "It looks as if you left out the doubling.",
    ]


def test_a_match_to_score_gives_an_unusual_game_bonus():
    assert "The game bonus is 50." in ScoreTheMatch([(0, 101)], gin.Rules(game_bonus=50)).facts


def test_the_habits_of_two_people_are_not_added_up_as_one():
    records = [gin.Record(on_offer().play(move)) for move in ("pass", "take")]
    for record, name in zip(records, ("Ana", "Ben"), strict=True):
        record.tags["South"] = name
    with pytest.raises(gin.GinError, match=r"whose habits.*Ana, Ben"):
        gin.progress(records)
    assert gin.progress(records, player="ana").matches == 1


def test_a_saved_player_is_called_by_their_name_however_it_was_typed():
    gin.play("person", names=("Ana", "Ben"), seed=1).play("pass")
    assert gin.rating(player=" ANA ").summary.startswith("Ana's rating")
    assert gin.rating(player="you").summary.startswith("Your rating")
    assert gin.progress(player="you").player is None
