from itertools import combinations

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.players.expert import narrowing
from gin_widget.players.expert.choices import Choices
from gin_widget.players.expert.evaluation import evaluate
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.trials import Trial
from gin_widget.players.expert.version import expert_version
from gin_widget.simulator.kernel import move_list as c

VIEWS = [
    gin.situation("789h 2cds Kc Qd 4s 5c Ad"),
    gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c"),
    gin.situation("789h 2cds JQKc 4s Ad", stock_size=26),
    gin.situation("789h 2cds JQKc 9s Ad", stock_size=8),
    gin.situation("789h 2cds JQKc 9s Ad", stock_size=2),
]


@pytest.mark.parametrize("view", VIEWS)
def test_only_the_gaps_between_moves_that_play_on_are_narrowed(view):
    valued = value_moves(view, shipped_brain())
    judged = evaluate(shipped_brain(), valued.known[None])
    before, after = judged.chances @ valued.stakes.values, valued.values
    plays_on = judged.moves[:, c.KIND] <= c.DISCARD
    assert after[before.argmax()] == after.max() == before.max()
    # A knock must not be given a chance of an ending that it rules out.
    assert np.array_equal(valued.evaluation.chances[~plays_on], judged.chances[~plays_on])
    order = np.argsort(-before[plays_on])
    stated, shown = (-np.diff(one[plays_on][order]) for one in (before, after))
    assert np.all(shown <= stated + 1e-3)
    assert np.all(shown >= 0.6 * stated - 1e-3)
    assert shown.sum() < stated.sum() - 0.1 or not plays_on.any()


@pytest.mark.parametrize("view", VIEWS)
def test_trials_shares_and_batches_have_the_gaps_that_are_shown(view):
    judgement = Judgement(view)
    candidates = judgement.candidates()
    for better, worse in combinations(candidates[:5], 2):
        values = better.value, worse.value
        assert judgement.values_after(better, worse, Trial()) == pytest.approx(values, abs=2e-3)
        if shares := judgement.shares_of_gap(better, worse):
            assert sum(shares.values()) == pytest.approx(values[0] - values[1], abs=0.011)
    worth = Choices.in_views([VIEWS[0], view]).worth[-len(judgement._valued.values) :]
    assert worth == pytest.approx(judgement._valued.values, abs=2e-3)


def test_a_trial_narrows_the_gap_that_it_finds_as_the_same_what_if_does():
    early = gin.situation("789h 2cds Kc Qd 4s 5c Ad", stock_size=28)
    late = Judgement(gin.situation(early, stock_size=6))
    values = {one.move: one.value for one in late.candidates()}
    judgement = Judgement(early)
    by_move = {one.move: one for one in judgement.candidates()}
    best, *others = (by_move[move] for move in values)
    for other in others:
        tried = judgement.values_after(best, other, Trial(stock=6))
        assert tried == pytest.approx((values[best.move], values[other.move]), abs=0.01)


def test_the_narrowing_is_part_of_experts_version(monkeypatch):
    before = expert_version()
    monkeypatch.setattr(narrowing, "MOST", narrowing.MOST + 0.1)
    assert expert_version.__wrapped__() != before
