import importlib
import multiprocessing
import os
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import distributed
import pytest

import gin_widget as gin
from gin_widget import cli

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


@pytest.mark.slow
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
    [
        ("view.colour", "raised AttributeError"),
        ("'pass'", "made an illegal move"),
        ("sys.exit(3)", "raised SystemExit"),
    ],
)
def test_a_failing_bot_is_reported_with_what_repeats_it(fault, deed):
    slip = eval(f"lambda view: {fault}", {"sys": sys})

    def fragile(view):
        return slip(view) if view.stock_size == 24 else gin.bot()(view)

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

    assert 0 < gin.arena(tiring, "easy", matches=1000, rules=SHORT, fresh=False).matches < 1000


def test_the_command_plays_a_bot_from_a_file(tmp_path, capsys):
    path = tmp_path / "mine.py"
    path.write_text(f"import gin_widget as gin\n{FROM_A_CELL}", encoding="utf-8")
    assert cli.main(["arena", f"{path}:whimsical", "easy", "--matches", "2"]) == 0
    assert "of 2 matches against Easy" in capsys.readouterr().out
    assert cli.main(["arena", f"{path}:missing", "easy"]) == 1
    assert "defines nothing called missing" in capsys.readouterr().err


@pytest.fixture
def bots(tmp_path, monkeypatch):
    """A folder with a bot that imports the module beside it."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "tactics.py").write_text("LEVEL = 'standard'")
    (tmp_path / "my_bot.py").write_text(
        "import gin_widget as gin, tactics\ndef play(view): return gin.bot(tactics.LEVEL)(view)"
    )
    yield tmp_path
    for name in ("tactics", "my_bot"):
        sys.modules.pop(name, None)


def test_workers_play_a_bot_as_it_is_here(bots):
    sys.path.insert(0, str(bots))
    my_bot = importlib.import_module("my_bot")

    def rows(workers):
        return gin.arena(my_bot.play, "standard", 12, rules=SHORT, workers=workers).rows()

    (bots / "tactics.py").write_text("LEVEL = 'easy'")
    before = rows(workers=2)
    assert before == rows(workers=1)
    importlib.reload(my_bot.tactics)
    assert rows(workers=2) == rows(workers=1) != before


def test_the_command_runs_a_bots_file_as_python_would(bots, capsys):
    assert cli.main(["arena", f"{bots}/my_bot.py:play", "easy", "--matches", "2"]) == 0
    assert "±" not in capsys.readouterr().out
    (bots / "broken.py").write_text("\nimport nothing_of_that_name")
    assert cli.main(["arena", f"{bots}/broken.py:play", "easy"]) == 1
    assert "line 2, raised ModuleNotFoundError" in capsys.readouterr().err


def test_no_worker_outlives_an_interrupt(tmp_path):
    def hangs(view):
        (tmp_path / str(os.getpid())).touch()
        time.sleep(300)

    def interrupt():
        while not any(tmp_path.iterdir()):
            time.sleep(0.05)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        gin.arena(hangs, "easy", matches=40, workers=2)
    signal.signal(signal.SIGINT, usual)
    alive = {str(child.pid) for child in multiprocessing.active_children()}
    assert alive.isdisjoint(path.name for path in tmp_path.iterdir())


def test_a_bot_that_kills_its_worker_is_reported():
    with pytest.raises(gin.GinError, match="A worker process died"):
        gin.arena(lambda view: os._exit(1), "easy", matches=20, workers=2)


@pytest.mark.parametrize("executor", [4, ThreadPoolExecutor])
def test_what_is_no_executor_is_refused(executor):
    with pytest.raises(gin.GinError, match="use workers="):
        gin.arena("easy", "easy", matches=2, executor=executor)


def test_a_notebook_shows_the_line_at_which_a_bot_failed():
    with pytest.raises(gin.GinError) as failure:
        gin.arena(lambda view: {}["oops"], "standard", 2)
    assert '{}["oops"]' in "\n".join(failure.value._render_traceback_())
