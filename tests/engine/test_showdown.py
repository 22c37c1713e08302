import random

import pytest

import gin_widget as gin
from tests import slow_solver as slow
from tests.samples import DEFENDER, cases, drawn, played


@pytest.mark.parametrize("case", cases("rules.json", "showdowns"), ids=lambda case: case["why"])
def test_showdown_cases_directly_and_in_play(case):
    rules = gin.Rules(**case.get("rules", {}))
    shown = gin.Layout(case["knocker_melds"], case["knocker_unmatched"])
    outcome = gin.showdown(shown, case["defender"], rules=rules)
    assert (outcome.kind, outcome.points) == (case["kind"], case["points"])
    assert outcome.deadwood[1] == case["defender_least_deadwood"]

    spare = next(c for c in slow.DECK if c not in shown.hand + case["defender"])
    position = drawn(shown.hand, spare, case["defender"], rules=rules)
    position = position.play(f"knock {spare} showing {', '.join(case['knocker_melds'])}")
    while position.turn is not None:
        position = position.play(gin.bot("easy")(position.view(1)))
    assert position.outcome == outcome


@pytest.mark.parametrize("seed", range(150))
def test_the_best_defence_agrees_with_the_slow_solver(seed):
    chance = random.Random(seed)
    low = chance.randrange(8)
    cards = chance.sample([c for c in slow.DECK if c[0] in slow.RANKS[low : low + 6]], 20)
    shown = chance.choice(gin.Hand(cards[:10]).layouts())
    outcome = gin.showdown(shown, cards[10:], gin.Rules(knock_limit=100))
    melds = frozenset(map(slow.names, shown.melds if shown.deadwood else ()))
    assert outcome.deadwood[1] == slow.least_after_layoffs(melds, frozenset(cards[10:]))
    assert outcome.hands == (gin.Hand(cards[:10]), gin.Hand(cards[10:]))


def test_big_gin_replaces_the_gin_bonus():
    outcome = gin.showdown("789Th 2cds TJQKs", DEFENDER)
    assert (outcome.kind, outcome.points, outcome.layoffs) == ("big gin", 22 + 31, ())
    assert outcome.explanation == "22 deadwood + 31 Big Gin bonus = 53"


def test_a_missed_layoff_stays_missed():
    position = drawn("789h 2cds JQKs 4d", "Kc", DEFENDER)
    assert played(position, "knock Kc", "done").outcome.points == 22 - 4
    assert played(position, "knock Kc", "layoff 6h on 9h", "done").outcome.points == 16 - 4


@pytest.mark.parametrize(
    ("knocker", "defender", "rules", "reason"),
    [
        ("789h 2cds JQKs Kd", DEFENDER, None, "Both hands hold Kd"),
        ("789h 2cds JQKs 4d", "Ac", None, "ten cards, not 1"),
        ("789h", DEFENDER, None, "not 3"),
        ("789h 2cds JQs 4d Kc", DEFENDER, None, "34 deadwood; a knock needs 10 or less"),
        ("789Th 2cds TJQKs", DEFENDER, gin.Rules(big_gin=False), "switched off"),
        ("789h 2cds JQKs 4d", DEFENDER, {"target": 5}, "gin.Rules"),
    ],
)
def test_an_impossible_showdown_is_refused(knocker, defender, rules, reason):
    with pytest.raises(gin.GinError, match=reason):
        gin.showdown(knocker, defender, rules)
