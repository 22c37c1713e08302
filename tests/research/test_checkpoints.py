"""A checkpoint credits a bot with its own matches only, and loses nobody's."""

import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.player import Expert
from gin_widget.research import workers
from gin_widget.research.fingerprints import fingerprint
from tests.samples import ROOT

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
SHORT = gin.Rules(target=20)
# None of its settings changes a move, so playing some matches again would notice no change.
BOT = """
import dataclasses, enum, functools, logging, random, threading
import numpy as np
import gin_widget as gin
import tactics

class Mood(enum.Enum):
    CALM = 1

@dataclasses.dataclass
class Bot:
    weights: np.ndarray
    words: frozenset = frozenset({"run", "set", "gin", "knock"})
    mood: Mood = Mood.CALM

    @functools.cached_property
    def bar(self):
        return 1000

    def __call__(self, view, spare=2000):
        logging.getLogger("bot").debug("thinking")
        is_odd = min(self.bar, spare, tactics.limit(), self.weights.sum(), self.extra()) < 0
        return gin.bot("random" if is_odd else "greedy")(view)

def made(number):
    bot = Bot(np.full(5000, 0.25))
    bot.extra, bot.dice = lambda: number, (random.Random(1), np.random.default_rng(1))
    return bot

play = made(3000)
"""
FILES = {"own": BOT, "tactics": "LIMIT = 4000\ndef limit(): return LIMIT + 5000"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "league.json"


@pytest.fixture
def played(monkeypatch):
    """The number of each match that is played for a table, and not as a check."""
    numbers, play = [], workers.play_matches
    monkeypatch.setattr(
        workers, "play_matches", lambda duel, some: numbers.extend(some) or play(duel, some)
    )
    return numbers


def league(bot, file, matches=6, name="mine"):
    return gin.league({name: bot, "easy": "easy"}, matches, rules=SHORT, workers=1, checkpoint=file)


def stored(file):
    pairings = json.loads(file.read_text())["pairings"]
    return sorted((one["names"][1], len(one["played"])) for one in pairings)


@pytest.mark.parametrize("setting", ["1000", "2000", "3000", "4000", "5000", "0.25", "knock"])
def test_the_slightest_change_starts_a_bot_again(setting, modules, file, played):
    league(modules(FILES).play, file)
    edited = {name: text.replace(setting, f"{setting}1") for name, text in FILES.items()}
    with pytest.warns(match="mine has changed"):
        league(modules(edited).play, file)
    moved = {name: f"# A comment.\n{text}" for name, text in FILES.items()}
    league(modules(moved, "elsewhere").play, file, 8)
    assert played == [*range(6), *range(6), 6, 7]
    assert stored(file) == [("mine", 6), ("mine", 8)]


def test_a_bot_has_the_same_fingerprint_in_a_new_kernel(modules, tmp_path):
    bot = modules(FILES).play
    script = f"{BOT}\nfrom {fingerprint.__module__} import fingerprint\nimport own\n"
    script += "print(fingerprint(own.play), fingerprint(play))"
    printed = [
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=tmp_path / "code",
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        ).split()
        for seed in "12"
    ]
    assert printed[0] == printed[1]
    assert printed[0][0] == fingerprint(bot)


def test_weights_count_wherever_they_are_kept(modules, tmp_path):
    brain = deepcopy(shipped_brain())
    before = fingerprint(Expert(weights=brain))
    assert before == fingerprint(Expert(weights=shipped_brain()))
    brain.judge.weights[0][0, 0] += 1e-4
    assert before != fingerprint(Expert(weights=brain))
    path, found = tmp_path / "weights.npy", []
    for weight in (1, 2, 1):
        np.save(path, [weight])
        installed = modules({"own": f"def play(view): return {weight}"}, "site-packages")
        late = modules({"late": "def play(view): import rule", "rule": f"WEIGHT = {weight}"})
        found.append([*map(fingerprint, (lambda view: np.load(path), installed.play, late.play))])
    assert found[0] == found[2]
    assert set(found[0]).isdisjoint(found[1])


def test_a_change_that_no_fingerprint_sees_is_found_by_playing(file, tmp_path):
    def configured(view):
        return gin.bot((tmp_path / "level.txt").read_text())(view)

    (tmp_path / "level.txt").write_text("standard")
    league(configured, file)
    (tmp_path / "level.txt").write_text("random")
    with pytest.warns(match="no longer plays"):
        assert league(configured, file).rows() == league("random", None).rows()


def test_a_bot_that_never_repeats_itself_goes_on_from_its_own_matches_only(file, played):
    def erratic(view):
        return view.legal_moves[np.random.default_rng().integers(len(view.legal_moves))]

    league("standard", file)
    with pytest.warns(match="has changed"):
        first = league(erratic, file)
    assert league(erratic, file).cross_table() == first.cross_table()
    assert played == [*range(6), *range(6)]


def test_a_bot_that_cannot_be_copied_goes_on_if_all_of_it_can_be_read(modules, file, played):
    locked = FILES | {"own": f"{BOT}\nplay.lock = threading.Lock()"}
    league(modules(locked).play, file)
    assert (
        league(modules(locked).play, file, 8).rows() == league(modules(locked).play, None, 8).rows()
    )
    assert played == [*range(8), *range(8)]
    opaque = FILES | {"own": f"{BOT}\nplay.stream = (n for n in [1])"}
    for _ in range(2):
        with pytest.warns(match="cannot be checked"):
            league(modules(opaque).play, file, 2)


def test_a_released_checkpoint_opens_whole_and_goes_on(file, played):
    sample = ROOT / "tests/formats/whole-2"
    shutil.copy(sample / "league.json", file)
    before = json.loads(file.read_text())["pairings"]
    options = {"rules": gin.Rules(target=30), "workers": 1, "checkpoint": file}
    with pytest.warns(match="start again"):
        gin.league({"mine": "random", "easy": "easy"}, 2, **options)
    bots = {"mine": lambda view: gin.bot("greedy")(view), "easy": "easy", "standard": "standard"}
    table = gin.league(bots, 6, **options)
    assert table.cross_table() == json.loads((sample / "as-read.json").read_text())["league"]
    played.clear()
    assert gin.league(bots, 7, **options).finished
    assert played == [6, 6, 6]
    after = [(one["names"], one["played"][:6]) for one in json.loads(file.read_text())["pairings"]]
    assert all((one["names"], one["played"]) in after for one in before)
    assert len(after) == 4


def test_leagues_that_take_turns_with_a_checkpoint_lose_nothing(file, tmp_path):
    def stalls_once(view):
        if view.seat == 0 and not (tmp_path / "stalled").exists():
            (tmp_path / "stalled").touch()
            raise KeyboardInterrupt
        return gin.bot("greedy")(view)

    cut = league(stalls_once, file)
    assert not cut.finished
    league("greedy", file, 4, name="other")
    league(stalls_once, file, 8)
    assert cut.resume().matches == 6
    assert stored(file) == [("mine", 8), ("other", 4)]


def test_leagues_that_write_at_once_lose_nothing(file, monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_BETWEEN_SAVES", 0)
    names = ["one", "one", "three", "two"]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda name: league("greedy", file, 12, name), names))
    assert stored(file) == [("one", 12), ("three", 12), ("two", 12)]


def test_a_missing_folder_is_named_before_any_match(tmp_path, played):
    with pytest.raises(gin.GinError, match="no such folder"):
        league("greedy", tmp_path / "missing" / "league.json")
    assert played == []


@pytest.mark.parametrize("holds", [None, threading.Lock()])
def test_a_bot_whose_settings_file_has_changed_starts_again(in_tmp, holds):
    def mine(view):
        with holds or nullcontext():
            return gin.bot(Path("level" + suffix).read_text())(view)

    def won(level):
        Path("level.txt").write_text(level)
        bots = {"mine": mine, "easy": "easy"}
        return gin.league(bots, 6, rules=SHORT, workers=1, checkpoint="l.json").cross_table()

    suffix = ".txt"  # so that no fingerprint finds the file
    before = won("standard")
    assert won("standard") == before
    with pytest.warns(match="start again"):
        assert won("random") != before
