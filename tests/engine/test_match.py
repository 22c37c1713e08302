import pytest

import gin_widget as gin
from tests.samples import (
    DEFENDER,
    EVERY_MIX_OF_OPTIONS,
    KNOCKER,
    cases,
    drawn,
    finished_match,
    finished_round,
    played,
)

BOTS = gin.bot("standard"), gin.bot("easy")


def never_knocks(view):
    return "draw" if "draw" in view.legal_moves else view.legal_moves[view.phase == "offer"]


@pytest.mark.parametrize("case", cases("rules.json", "matches"), ids=lambda case: case["why"])
def test_match_cases(case):
    result = gin.score_match(case["hands"], gin.Rules(**case.get("rules", {})))
    assert (list(result.totals), result.winner) == (case["totals"], case["winner"])


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        ([(0, 60)], "not over: it is 60 to 0"),
        ([(0, 100), (1, 5)], "Hand 2 is one too many"),
        ([(None, 5)], "no winner"),
        ([(2, 100)], "winner of hand 1"),
        ([(0, -3)], "points of hand 1"),
        ([100], r"\(winner, points\)"),
    ],
)
def test_an_impossible_score_sheet_is_refused(hands, reason):
    with pytest.raises(gin.GinError, match=reason):
        gin.score_match(hands)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS)))
def test_a_match_ends_at_the_target_and_the_loser_deals(seed, rules):
    match = finished_match(gin.Match(rules, seed=seed), BOTS)
    assert max(match.rounds[-1].view(0).score) >= rules.target
    for before, after in zip(match.rounds, match.rounds[1:], strict=False):
        winner = before.outcome.winner
        assert max(before.view(0).score) < rules.target
        assert after.dealer == (before.dealer if winner is None else 1 - winner)
    assert match.result == gin.score_match([line[:2] for line in match.sheet], rules)
    with pytest.raises(gin.GinError, match="match is over"):
        match.next_round()


def test_a_void_hand_is_dealt_again_by_the_same_player():
    void = finished_round(gin.Match(seed=3), (never_knocks, never_knocks))
    assert (void.position.outcome.kind, void.score) == ("void", (0, 0))
    assert void.next_round().position.dealer == void.position.dealer


def test_deals_depend_on_the_seed_and_the_round_number_only():
    deals = []
    for bots in (BOTS, BOTS[::-1], (never_knocks, never_knocks)):
        second = finished_round(gin.Match(seed=5), bots).next_round().position.deal
        deals.append((second.hands, second.upcard, second.stock))
    assert deals[0] == deals[1] == deals[2]
    assert deals[0][0] != gin.Match(seed=5).position.hands


def test_chance_picks_the_first_dealer():
    assert {gin.Match(seed=seed).position.dealer for seed in range(20)} == {0, 1}


def test_playing_leaves_the_old_match_as_it_was():
    match = gin.Match(seed=7)
    assert match.play("pass") != match == gin.Match(seed=7)
    with pytest.raises(AttributeError):
        match.seed = 8
    with pytest.raises(gin.GinError, match="still being played"):
        match.next_round()


def test_a_match_plays_on_from_a_position():
    match = played(gin.Match(start=drawn(KNOCKER, "4d", DEFENDER)), "knock Kc", "done")
    assert match.score == match.next_round().position.view(1).score == (18, 0)
    with pytest.raises(gin.GinError, match="next_round"):
        match.play("draw")
    with pytest.raises(gin.GinError, match="other rules"):
        gin.Match(gin.Rules(target=250), start=match.position)
