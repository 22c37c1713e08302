"""The bounds on a result are reached by real cards, and are never passed."""

import pytest

import gin_widget as gin
from gin_widget.engine.scoring.possible_results import possible_results, results_under

WORST_HAND = "Tcd Jhs Qcd Khs 9hs"


@pytest.mark.parametrize(
    ("kind", "knocker", "defender"),
    [
        ("knock", "2cds 3cds 4cds Ah", WORST_HAND),
        ("gin", "2cdhs 3cds 4cds", WORST_HAND),
        ("big gin", "2cdhs 3cdhs 4cds", WORST_HAND),
        ("undercut", "2cds 3cds 4cds Kc", "5cdhs 6cds 7cds"),
    ],
)
@pytest.mark.parametrize("doubled", [False, True])
def test_the_highest_result_of_each_kind_is_that_of_real_cards(kind, knocker, defender, doubled):
    rules = gin.Rules(spades_double=doubled)
    outcome = gin.showdown(knocker, defender, rules, doubled=doubled)
    highest = max(line.points for line in results_under(rules) if line.kind == kind)
    assert (outcome.kind, outcome.points) == (kind, highest)


def test_the_defender_cannot_hold_the_cards_that_were_shown():
    position = gin.deal(hands=("Kcdhs Qcdhs Jc 2c", None), upcard="Ac", dealer=1, seed=0)
    public = position.play("take").play("knock Jc").view(0).public
    most = max(line.points for line in possible_results(public, None) if line.kind == "knock")
    assert most == 2 * (10 + 10 + 9 + 8 + 7) - 3
