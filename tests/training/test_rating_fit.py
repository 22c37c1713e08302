import numpy as np
import pytest

from gin_widget.players.expert.tallies import MISTAKES
from gin_widget.players.rating_scale import rates
from gin_widget.training.rating.fit import BLURS, ELO, fit
from gin_widget.training.rating.styles import Style
from gin_widget.training.rating.trials import Trial, trial

PANEL = np.array([1200, 1500, 1700])


def test_a_style_with_one_fault_loses_in_that_way_alone_and_is_played_only_once(tmp_path):
    played = trial(Style(misses=0.5), 3, "test", tmp_path)
    lost = dict(zip(MISTAKES, rates(played.tallies)[0], strict=True))
    assert 0.2 < lost.pop("missed take") < 0.8
    assert not any(lost.values())
    (file,) = tmp_path.iterdir()
    written = file.stat().st_mtime_ns
    assert (trial(Style(misses=0.5), 3, "test", tmp_path).tallies == played.tallies).all()
    assert file.stat().st_mtime_ns == written


def test_the_fit_finds_the_weights_and_ratings_that_made_the_results():
    weights, rng = np.array([500, 400, 700, 300, 100]), np.random.default_rng(0)

    def made_up(shortfall):
        shares, opponents = rng.dirichlet(np.ones(5)), np.arange(30) % 3
        won = 1 / (1 + np.exp((PANEL[opponents] - 1700 + shortfall) / ELO))
        tally = [*(shares * shortfall / weights), *np.ones(5)]
        return Trial(opponents, won, np.full(30, 100.0), np.tile(tally, (30, 1)))

    shortfalls = [*(1700 - PANEL), *(70 * np.array(BLURS)), *rng.uniform(50, 500, 20)]
    scale = fit([*map(made_up, shortfalls)])
    assert [*scale.levels.values()] == PANEL.tolist()
    assert [*scale.weights.values()] == pytest.approx(weights, rel=0.01)
    assert scale.blur_for(1420) == pytest.approx(4, rel=0.02)
