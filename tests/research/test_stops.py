"""Whatever stops an arena or a league, the finished matches can still be had."""

import os
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import dask
import distributed
import loky
import pytest

import gin_widget as gin

SHORT = gin.Rules(target=20)


def failing(deed, at_deals):
    """A bot that does the deed when it is dealt seat 0's first hand of those deals."""
    hand = gin.Match(SHORT, f"0/{at_deals}").position.view(0).hand

    def play(view):
        return deed() if view.hand == hand else gin.bot("greedy")(view)

    return play


@pytest.mark.parametrize(
    ("deed", "options"),
    [
        (lambda: 1 / 0, {"workers": 1}),
        (lambda: "big gin", {"workers": 2}),
        (lambda: time.sleep(60), {"workers": 1, "move_seconds": 3}),
    ],
)
def test_an_arenas_error_holds_the_matches_before_it(deed, options):
    with pytest.raises(gin.GinError, match=r"matches \(14\) are kept") as raised:
        gin.arena(failing(deed, 7), "easy", 30, rules=SHORT, keep=True, **options)
    result = pickle.loads(pickle.dumps(raised.value)).result
    assert result.rows() == gin.arena("greedy", "easy", 14, rules=SHORT, workers=1).rows()
    assert len(result.records) == 14


def test_an_error_in_the_first_match_has_no_result():
    with pytest.raises(gin.GinError, match=r'"\)\.$') as raised:
        gin.arena(lambda view: "big gin", "easy", 2)
    assert raised.value.result is None


def test_a_leagues_error_holds_a_table_that_goes_on(tmp_path):
    bot = failing(lambda: (tmp_path / "move").read_text(), 2)
    with pytest.raises(gin.GinError, match="mine raised FileNotFoundError") as raised:
        gin.league({"mine": bot, "easy": "easy", "greedy": "greedy"}, 6, rules=SHORT, workers=1)
    table = raised.value.result
    assert (table.matches, len(table.rows())) == (6 + 5, 3)
    (tmp_path / "move").write_text("take")
    assert table.resume().matches == 18


@pytest.mark.slow
def test_a_dead_worker_leaves_the_finished_matches(tmp_path):
    bots = {"mine": failing(lambda: os._exit(3), 5), "easy": "easy"}
    settings = {"distributed.scheduler.allowed-failures": 0, "temporary-directory": str(tmp_path)}
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        dask.config.set(settings),
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster,
        cluster.get_client() as client,
        pytest.raises(gin.GinError, match="A worker process died"),
    ):
        gin.league(bots, 12, rules=SHORT, executor=client.get_executor())
    with (
        loky.ProcessPoolExecutor(1) as process,
        pytest.raises(gin.GinError, match="A worker process died") as raised,
    ):
        gin.league(bots, 12, rules=SHORT, executor=process)
    assert raised.value.result.matches == 10


def test_a_checkpoint_that_is_spoilt_in_play_loses_no_match(tmp_path):
    file = tmp_path / "league.json"
    bots = {"mine": failing(lambda: file.write_text("notes") and "take", 1), "easy": "easy"}
    with pytest.raises(gin.GinError, match="cannot be read as a league's checkpoint") as raised:
        gin.league(bots, 4, rules=SHORT, workers=1, checkpoint=file)
    assert (raised.value.result.matches, file.read_text()) == (4, "notes")


def test_results_pickle_wherever_they_were_played(tmp_path):
    lock, mending = threading.Lock(), failing(lambda: (tmp_path / "move").read_text(), 1)

    def tables(bot, threads):
        with pytest.raises(gin.GinError) as raised:
            gin.league({"mine": bot, "easy": "easy"}, 4, rules=SHORT, executor=threads)
        return raised.value.result, pickle.loads(pickle.dumps(raised.value.result))

    with ThreadPoolExecutor(1) as threads:
        cut, copy = tables(mending, threads)
        (tmp_path / "move").write_text("take")
        assert cut.resume().finished
        whole = gin.league(
            {"mine": lambda v: lock and gin.bot()(v), "b": "easy"}, 2, executor=threads
        )
        arena = gin.arena(lambda v: lock and gin.bot()(v), "easy", 2, keep=True, executor=threads)
    assert copy.resume().rows() == cut.rows()
    for result in (cut, whole, arena):
        assert pickle.loads(pickle.dumps(result)).rows() == result.rows()
