"""By default no bot sees both sides of a deal, wherever it keeps its memory."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gin_widget as gin
from gin_widget import cli

QUICK = {"rules": gin.Rules(target=20), "workers": 1}
# It fails if its memory already holds a first hand with this upcard and this dealer.
PLAY = """
import gin_widget as gin

def play(view):
    if view.score == (0, 0) and not any(event.seat == view.seat for event in view.history):
        {}
        deal = view.history[0].card if view.history else view.upcard, view.public.dealer
        assert deal not in memory
        memory.append(deal)
    return gin.bot("greedy")(view)
"""
IN_A_MODULE = "SEEN = []" + PLAY.format("memory = SEEN")
LOCKED = "import threading\nLOCK, SEEN = threading.Lock(), []" + PLAY.format(
    "with LOCK: memory = SEEN"
)
CONNECTED = "import sqlite3\nDB, SEEN = sqlite3.connect(':memory:'), []" + PLAY.format(
    "memory = DB and SEEN"
)
CACHED = "import functools\n@functools.cache\ndef seen(): return []" + PLAY.format(
    "memory = seen()"
)
PACKAGE = {"own/__init__": "from . import bot, state", "own/state": "import own\nSEEN = []"}
HOMES = {
    "module": ({"own": IN_A_MODULE}, "code", True),
    "cache": ({"own": CACHED}, "code", True),
    "package": (
        {"own/bot": "from . import state" + PLAY.format("memory = state.SEEN"), **PACKAGE},
        "code",
        True,
    ),
    "folder": ({"own/bot": IN_A_MODULE}, "code", True),
    "late import": (
        {"own/bot": PLAY.format("from .state import SEEN as memory"), **PACKAGE},
        "code",
        False,
    ),
    "globals()": ({"own": "SEEN = []" + PLAY.format("memory = globals()['SEEN']")}, "code", False),
    "lock": ({"own": LOCKED}, "code", False),
    "client": ({"own": CONNECTED}, "code", False),
    "installed": ({"own": IN_A_MODULE}, "site-packages", False),
}


def deals(result):
    return len({row["seed"] for row in result.rows()})


@pytest.mark.parametrize("home", HOMES)
def test_deals_are_mirrored_only_if_a_copy_forgets(home, modules):
    files, folder, is_mirrored = HOMES[home]
    result = gin.arena(modules(files, folder).play, "easy", 4, **QUICK)
    assert deals(result) == (2 if is_mirrored else 4)
    assert ("not mirrored" in repr(result)) != is_mirrored
    bots = {"mine": modules(files, folder).play, "easy": "easy", "greedy": "greedy"}
    assert gin.league(bots, 2, **QUICK).finished
    with pytest.raises(gin.GinError, match="AssertionError"):
        gin.arena(modules(files, folder).play, "easy", 2, fresh=False, **QUICK)


def test_a_module_with_a_lock_is_copied_but_for_the_lock(modules):
    module = modules({"own": LOCKED})
    assert gin.league({"mine": module.play, "easy": "easy"}, 12, **QUICK | {"workers": 2}).finished
    assert gin.league({"mine": module.play, "easy": "easy"}, 2, **QUICK).finished
    assert module.SEEN == []


class Client:
    def __init__(self):
        self.lock, self.hands = threading.Lock(), []

    def on_event(self, event, view):
        if len(view.history) == 1:
            self.hands.append(view.hand)

    def __call__(self, view):
        return gin.bot("greedy")(view)


def test_a_bot_that_cannot_be_copied_never_meets_a_deal_twice(tmp_path):
    client, others = Client(), {"easy": "easy", "greedy": "greedy", "standard": "standard"}
    with ThreadPoolExecutor(2) as threads:
        gin.league(others | {"mine": client}, 4, rules=QUICK["rules"], executor=threads)
    gin.arena(client, "easy", 4, seed=1, **QUICK)
    result = gin.arena("easy", client, 4, seed=1, keep=True, **QUICK)
    assert len(set(client.hands)) == len(client.hands) >= 20
    assert [row["seat"] for row in result.rows()] == [0, 1, 0, 1]
    assert result.records[3].result.totals[1] == result.rows()[3]["total"]
    client, file = Client(), tmp_path / "league.json"
    gin.league({"mine": client, "easy": "easy"}, 4, checkpoint=file, **QUICK)
    with pytest.warns(match="start again"):
        gin.league({"mine": client, "easy": "easy"}, 4, checkpoint=file, **QUICK)
    assert len(set(client.hands)) == len(client.hands) >= 8


def test_a_copied_module_shares_its_variables_with_its_functions(modules):
    files = {
        "own": "import tactics\ndef play(view):\n tactics.NAME = 'easy'\n return tactics.go(view)",
        "tactics": "import gin_widget as gin\nNAME = ''\ndef go(view): return gin.bot(NAME)(view)",
    }
    found = gin.arena(modules(files).play, "greedy", 2, **QUICK)
    assert found.rows() == gin.arena("easy", "greedy", 2, **QUICK).rows()


@pytest.mark.parametrize("library", ["random", "numpy.random"])
def test_a_function_imported_from_random_is_seeded_for_each_match(modules, library):
    bot = modules(
        {
            "own": f"import gin_widget as gin\nfrom {library} import uniform\n"
            "def play(view): return gin.bot('easy' if uniform(0, 1) < 0.5 else 'greedy')(view)"
        }
    ).play
    itself = gin.arena(bot, "easy", 8, fresh=False, **QUICK)
    assert gin.arena(bot, "easy", 8, **QUICK).rows() == itself.rows()


def test_the_command_copies_a_bot_unless_it_is_told_not_to(modules, capsys):
    command = ["arena", f"{modules({'own': IN_A_MODULE}).__file__}:play", "easy", "--matches", "2"]
    assert cli.main(command) == cli.main([*command, "--fresh"]) == 0
    capsys.readouterr()
    assert cli.main([*command, "--no-fresh"]) == 1
    printed = capsys.readouterr()
    assert "of 1 match against Easy" in printed.out
    assert "AssertionError" in printed.err


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng, np.random.RandomState])
def test_a_bots_own_generator_draws_anew_in_each_match_and_repeats_by_seed(tmp_path, generator):
    own, log = generator(1), tmp_path / "drawn"

    def mine(view):
        if not hasattr(mine, "has_drawn"):
            mine.has_drawn = True
            with log.open("a") as file:
                print(own.random(), file=file)
        return gin.bot("greedy")(view)

    gin.arena(mine, "greedy", 4, **QUICK), gin.arena(mine, "greedy", 4, **QUICK)
    drawn = log.read_text().split()
    assert (len(set(drawn)), drawn[:4]) == (4, drawn[4:])


def test_a_bot_that_can_be_pickled_but_not_loaded_plays_by_default():
    class Wrapper:
        def __init__(self):
            self.inner = gin.bot("greedy")

        def __getattr__(self, name):
            return getattr(self.inner, name)

        def __call__(self, view):
            return self.inner(view)

    assert gin.arena(Wrapper(), "easy", 12, rules=gin.Rules(target=1)).matches == 12


def test_a_policy_takes_a_code_as_any_bot_does():
    view = gin.deal(dealer=1, seed=7).view(0)
    assert gin.policy_bot(lambda seen: seen["action_mask"].argmax())(view.code) == "take"
