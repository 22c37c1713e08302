"""Where a rule is arithmetic, Expert's values follow it."""

import random

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.engine.scoring.scoreboard import GameScore, Scoreboard, starting_at
from gin_widget.players.expert.final_lead import lead_after_win
from gin_widget.players.expert.match_equity import Wager, adjusted
from gin_widget.players.expert.race import upset_chances, usual_wins
from tests.samples import DEFENDER, KNOCKER, drawn


def knock(card, **options):
    view = drawn(KNOCKER, card, DEFENDER, **options).view(0)
    return next(one for one in gin.analyse(view).candidates if one.move == "knock Kc")


def test_each_ending_of_a_doubled_hand_pays_twice():
    rules = gin.Rules(spades_double=True, target=250)
    single, double = (knock("Th", upcard=card, rules=rules) for card in ("7d", "7s"))
    assert single.points > 25
    assert double.points == pytest.approx(2 * single.points, rel=0.1)


def test_boxes_make_gin_worth_more_but_add_no_hand_points():
    one, four = (knock("Th", rules=gin.Rules(gin_boxes=boxes)) for boxes in (1, 4))
    assert four.points == pytest.approx(one.points, abs=3)
    assert four.value > one.value + 5


@pytest.mark.parametrize("earlier", [[], [(0, 40), (1, 30), (0, 45)], [(1, 60), (1, 55)]])
def test_the_lead_over_hollywoods_games_is_what_playing_on_finds(earlier):
    rules, chance = gin.Rules(hollywood=True, shutout=False), random.Random(1)
    scoreboard = starting_at(rules)
    for winner, points in earlier:
        scoreboard = scoreboard.scored(winner, points)

    def final_lead(winner):
        hands, now = [*earlier, (winner, 20)], scoreboard.scored(winner, 20)
        for points in chance.choices(range(251), usual_wins(), k=60):
            if not now.is_over:
                hands.append((chance.randrange(2), points))
                now = now.scored(*hands[-1])
        mine, theirs = gin.score_match(hands, rules).totals
        return mine - theirs

    won, lost = ([final_lead(winner) for _ in range(1500)] for winner in (0, 1))
    swing = sum(lead_after_win(scoreboard, seat, np.array(20), np.array(0)) for seat in (0, 1))
    error = np.hypot(np.std(won), np.std(lost)) / np.sqrt(1500)
    assert swing == pytest.approx(np.mean(won) - np.mean(lost), abs=3 * error)


def test_a_knock_that_reaches_the_target_but_loses_on_lines_is_worth_less_than_none():
    rules = gin.Rules(game_bonus=0)
    behind = Scoreboard(rules, (GameScore(score=(95, 90), hands_won=(2, 3 + 1)),))
    small, large, void = adjusted(
        Wager(behind, False, 0), np.array([1, 1, 0]), np.zeros(3, int), np.array([5, 40, 0])
    )
    assert gin.score_match([(1, 20)] * 3 + [(1, 30), (0, 45), (0, 50), (0, 5)], rules).winner == 1
    assert small < void < large


def test_the_chance_of_finishing_first_and_losing_is_that_of_simulated_races():
    rng, races = np.random.default_rng(0), np.arange(40_000)
    points = rng.choice(len(usual_wins()), (len(races), 30), p=usual_wins())
    is_mine = rng.random(points.shape) < 0.5
    mine, theirs = ((points * won).cumsum(axis=1) for won in (is_mine, ~is_mine))
    end = ((mine >= 40) | (theirs >= 60)).argmax(axis=1)
    ahead = -4 + (2 * is_mine - 1).cumsum(axis=1)
    lead = (mine - 40) - (theirs - 60) + 100 + 25 * ahead
    upsets = ((mine >= 40) & (lead < 0))[races, end].mean()
    assert upset_chances(25, 100, -4)[40, 60] == pytest.approx(upsets, rel=0.15)
