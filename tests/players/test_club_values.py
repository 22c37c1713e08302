"""Where a rule is arithmetic, Expert's values follow it."""

import random

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.engine.standing import starting_at
from gin_widget.players.expert.final_lead import lead_after_win
from gin_widget.players.expert.race import usual_wins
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
    standing = starting_at(rules)
    for winner, points in earlier:
        standing = standing.scored(winner, points)

    def final_lead(winner):
        hands, now = [*earlier, (winner, 20)], standing.scored(winner, 20)
        for points in chance.choices(range(251), usual_wins(), k=60):
            if not now.is_over:
                hands.append((chance.randrange(2), points))
                now = now.scored(*hands[-1])
        mine, theirs = gin.score_match(hands, rules).totals
        return mine - theirs

    won, lost = ([final_lead(winner) for _ in range(1500)] for winner in (0, 1))
    swing = sum(lead_after_win(standing, seat, np.array(20), np.array(0)) for seat in (0, 1))
    error = np.hypot(np.std(won), np.std(lost)) / np.sqrt(1500)
    assert swing == pytest.approx(np.mean(won) - np.mean(lost), abs=3 * error)
