"""An arena's and a league's figures say no more than the matches show."""

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.research.arena_matches import Played
from gin_widget.research.intervals import points_margin, win_interval
from gin_widget.research.ratings import ratings

SHORT = gin.Rules(target=20)


def matches(wins, to_a_deal):
    return [
        Played(n, f"{n // to_a_deal}", n % 2, float(won), 0, 0, 20 * won, 20 * (1 - won), 1)
        for n, won in enumerate(wins)
    ]


def width(interval):
    return interval[1] - interval[0]


@pytest.mark.parametrize("count", [40, 41])
def test_a_bot_against_itself_counts_each_deal_once(count):
    result = gin.arena("easy", "easy", count, rules=SHORT, workers=1)
    once = win_interval(matches([0, 1] * 10, 1))
    assert width(result.interval) == pytest.approx(width(once), rel=0.03)
    assert width(result.points_interval) > 4


def test_a_league_counts_each_deal_once_between_two_names_for_one_bot():
    (first, _) = gin.league({"a": "easy", "b": "easy"}, 40, rules=SHORT, workers=1).rows()
    (once, _) = ratings({("a", "b"): matches([0, 1] * 10, 1)})
    assert first["high"] - first["low"] == pytest.approx(once.high - once.low, rel=0.15)


def test_a_clean_sweep_counts_each_deal_once():
    assert win_interval(matches([1] * 20, 2)) == win_interval(matches([1] * 10, 1))


@pytest.mark.parametrize("to_a_deal", [1, 2])
@pytest.mark.parametrize("luck", [0, 0.5, 0.95])
def test_intervals_cover_the_truth(to_a_deal, luck):
    """On a lucky deal one seat wins. On any other the first bot wins four times in five."""
    rng, rate, rates, points = np.random.default_rng(0), luck / 2 + (1 - luck) * 0.8, [], []
    for _ in range(1000):
        is_lucky = np.repeat(rng.random(100 // to_a_deal) < luck, to_a_deal)
        lucky_seat = np.repeat(rng.integers(2, size=100 // to_a_deal), to_a_deal)
        wins = np.where(is_lucky, np.arange(100) % 2 == lucky_seat, rng.random(100) < 0.8).astype(
            int
        )
        low, high = win_interval(played := matches(wins.tolist(), to_a_deal))
        rates.append(low <= rate <= high)
        points.append(40 * abs(wins.mean() - rate) <= points_margin(played))
    assert np.mean(rates) > 0.92
    assert np.mean(points) > 0.92


@pytest.mark.parametrize("rules", [SHORT, gin.Rules.named("hollywood", target=30)])
def test_hand_points_are_the_matchs_own_and_a_head_start_wins_no_points_a_hand(rules):
    result = gin.arena("easy", "standard", 4, rules=rules, score=(15, 3), keep=True)
    lead = 0
    for row, record in zip(result.rows(), result.records, strict=True):
        by_seat, seat = record.result.hand_points, row["seat"]
        assert (row["hand_points"], row["their_hand_points"]) == (by_seat[seat], by_seat[1 - seat])
        lead += sum(one.result[1] * (1 if one.result[0] == seat else -1) for one in record.rounds)
    assert result.points_per_round == lead / sum(row["rounds"] for row in result.rows())
