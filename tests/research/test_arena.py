import re
import threading
from concurrent.futures import ThreadPoolExecutor

import distributed
import pytest

import gin_widget as gin
from gin_widget.cli import launch

FROM_A_CELL = """
import random

def whimsical(view):
    return gin.bot("standard" if random.random() < 0.7 else "easy")(view)

def with_own_dice(view):
    return gin.bot("standard" if random.Random(view.code).random() < 0.7 else "easy")(view)
"""
SHORT = gin.Rules(target=20)


def rows_of_cell_bot(name, **where):
    namespace = {"__name__": "__main__", "gin": gin}
    exec(FROM_A_CELL, namespace)
    return gin.arena(namespace[name], "easy", matches=31, seed=2, rules=SHORT, **where).rows()


def test_matches_come_in_mirrored_pairs():
    result = gin.arena("standard", "standard", matches=20, seed=1, workers=1)
    for first, second in zip(result.rows()[::2], result.rows()[1::2], strict=True):
        assert (first["seed"], first["seat"], second["seat"]) == (second["seed"], 0, 1)
        assert first["total"] == second["their_total"]
    assert (result.win_rate, result.points_per_round) == (0.5, 0)


def test_the_result_does_not_depend_on_the_number_of_workers():
    here = rows_of_cell_bot("whimsical", workers=1)
    assert len(here) == 31
    assert rows_of_cell_bot("whimsical", workers=2) == here


def test_the_result_is_the_same_on_threads_and_on_dask():
    """With its own generator, since Dask's threads draw from the global one too."""
    here = rows_of_cell_bot("with_own_dice", workers=1)
    with ThreadPoolExecutor(2) as threads:
        assert rows_of_cell_bot("with_own_dice", executor=threads) == here
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        cluster.get_client() as client,
    ):
        assert rows_of_cell_bot("with_own_dice", executor=client.get_executor()) == here


def test_a_stronger_bot_wins_with_an_interval_and_a_plot():
    result = gin.arena("expert", "easy", matches=40, seed=3, workers=1)
    low, high = result.interval
    assert 0.5 < low < result.win_rate <= high <= 1
    assert result.points_interval[0] > 0
    assert "<img" in result._repr_html_()


def test_a_bot_that_cannot_be_sent_away_plays_here():
    lock, standard = threading.Lock(), gin.bot()

    def guarded(view):
        with lock:
            return standard(view)

    assert gin.arena(guarded, "easy", matches=12, rules=SHORT).matches == 12


@pytest.mark.parametrize(
    ("fault", "deed"),
    [("view.colour", "raised AttributeError"), ("'pass'", "made an illegal move")],
)
def test_a_failing_bot_is_reported_with_what_repeats_it(fault, deed):
    def fragile(view):
        return eval(fault) if view.stock_size == 24 else gin.bot()(view)

    with pytest.raises(gin.GinError, match=f"fragile {deed}") as raised:
        gin.arena("easy", fragile, matches=20, seed=4, workers=2)
    error = raised.value
    view = gin.situation(re.search(r'situation\("(\w+)"', str(error))[1])
    assert view == error.position.view(error.position.turn)
    assert view.stock_size == 24
    assert gin.Match(seed=error.seed).position.deal == error.position.deal


def test_an_interrupt_keeps_the_matches_so_far():
    moves = iter(range(1000))

    def tiring(view):
        if next(moves, None) is None:
            raise KeyboardInterrupt
        return gin.bot()(view)

    assert 0 < gin.arena(tiring, "easy", matches=1000, rules=SHORT, workers=1).matches < 1000


def test_the_command_plays_a_bot_from_a_file(tmp_path, capsys):
    path = tmp_path / "mine.py"
    path.write_text(f"import gin_widget as gin\n{FROM_A_CELL}", encoding="utf-8")
    assert launch.main(["arena", f"{path}:whimsical", "easy", "--matches", "2"]) == 0
    assert "of 2 matches against Easy" in capsys.readouterr().out
    assert launch.main(["arena", f"{path}:missing", "easy"]) == 1
    assert "defines nothing called missing" in capsys.readouterr().err
