"""Bots with a memory, bots on the clock, and the records that an arena keeps."""

import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import gin_widget as gin

SHORT = gin.Rules(target=30)


class Diarist:
    def __init__(self):
        self.events, self.hands = [], []

    def on_event(self, event, view):
        self.events.append(event)
        assert view.history == tuple(self.events)

    def on_hand_end(self, view):
        assert view.history == tuple(self.events)
        self.hands.append(view)
        self.events = []

    def __call__(self, view):
        assert view.history == tuple(self.events)
        return gin.bot("greedy")(view)


def test_a_bot_is_told_each_event_and_each_end_as_its_seat_saw_them():
    diarist = Diarist()
    result = gin.arena(diarist, "easy", 12, rules=SHORT, fresh=False)
    assert len(diarist.hands) == sum(row["rounds"] for row in result.rows())
    assert all(view.outcome for view in diarist.hands)
    draws = [
        (e.seat == v.seat, e.card) for v in diarist.hands for e in v.history if e.kind == "draw"
    ]
    assert {(is_mine, card is not None) for is_mine, card in draws} == {
        (True, True),
        (False, False),
    }


def test_it_is_told_at_the_table_too():
    diarist = Diarist()
    table = gin.play(diarist, seed=3, save=False)
    for _ in range(2):
        while not table.position.outcome:
            table.play(gin.bot("expert")(table.view))
        assert diarist.hands[-1] == table.position.view(1)
        table.next_round()
    assert (len(diarist.hands), table.error) == (2, None)


def test_a_failure_in_listening_is_the_bots():
    diarist = Diarist()
    diarist.on_hand_end = lambda view: 1 / 0
    with pytest.raises(gin.GinError, match="Diarist raised ZeroDivisionError"):
        gin.arena("easy", diarist, 2, workers=1)


def cheat():
    """A bot that fails if it is shown a first upcard twice, as in a mirrored deal."""
    met = set()

    def peeker(view):
        if view.phase == "offer" and view.score == (0, 0):
            met.add((view.upcard, view.seat))
            assert (view.upcard, 1 - view.seat) not in met
        return gin.bot("easy")(view)

    return peeker


def test_a_fresh_copy_remembers_nothing_even_in_a_closure():
    with pytest.raises(gin.GinError, match="AssertionError"):
        gin.arena(cheat(), "random", 6, fresh=False)
    assert len({row["seed"] for row in gin.arena(cheat(), "random", 6).rows()}) == 3
    diarist = Diarist()
    gin.arena(diarist, diarist, 2, rules=SHORT, workers=1, fresh=True)
    assert diarist.hands == []


def test_a_stuck_bot_is_stopped_even_if_it_catches_errors():
    def stuck(view):
        while True:
            try:  # noqa: SIM105
                time.sleep(60)
            except Exception:
                pass

    with pytest.raises(gin.GinError, match=r"stuck took over 0\.5 s for a move") as caught:
        gin.arena("easy", stuck, 2, workers=1, move_seconds=0.5)
    assert caught.value.position.turn == 1


def test_on_a_thread_a_late_bot_is_caught_when_it_returns():
    def slow(view):
        time.sleep(0.6)

    with ThreadPoolExecutor(1) as thread, pytest.raises(gin.GinError, match="slow took over"):
        gin.arena(slow, "easy", 2, executor=thread, move_seconds=0.5)
    assert gin.arena("easy", "easy", 2, move_seconds=60) == gin.arena("easy", "easy", 2)
    for wrong in (0, -1, "1", float("nan"), True):
        with pytest.raises(gin.GinError, match="move_seconds must be"):
            gin.arena("easy", "easy", 2, move_seconds=wrong)


def test_kept_records_are_the_matches_that_were_played():
    result = gin.arena("easy", "standard", 12, rules=SHORT, score=(10, 0), keep=True)
    for row, record in zip(result.rows(), result.records, strict=True):
        assert record.names[row["seat"]] == "Easy"
        assert record.result.totals[row["seat"]] == row["total"]
    worst = min(result.rows(), key=lambda row: row["total"] - row["their_total"])
    assert result.losses[0] is result.records[worst["match"]]
    assert len(result.losses) == sum(row["won"] == 0 for row in result.rows())
    assert gin.review(result.losses[0]).opponents == {worst["seat"]: "standard"}
    assert pickle.loads(pickle.dumps(result)).records[-1] == result.records[-1]
    with pytest.raises(gin.GinError, match="keep=True"):
        gin.arena("easy", "easy", 2).records  # noqa: B018


@pytest.mark.parametrize(
    "spread", [{"workers": 1, "fresh": True}, {"executor": ThreadPoolExecutor(1)}]
)
def test_a_notebooks_class_still_sees_its_variables_after_it_is_copied(spread):
    notebook = {"__name__": "__main__", "gin": gin, "level": "easy"}
    exec("class Mine:\n def __call__(self, view): return gin.bot(level)(view)", notebook)
    for notebook["level"] in ("easy", "standard"):
        mine, same = notebook["Mine"](), notebook["level"]
        found = gin.arena(mine, "greedy", 2, rules=SHORT, **spread)
        assert found.rows() == gin.arena(same, "greedy", 2, rules=SHORT).rows()


def test_a_method_of_a_bot_with_a_memory_is_told_too():
    diarist = Diarist()
    gin.arena(diarist.__call__, "easy", 1, rules=SHORT, fresh=False)
    assert diarist.hands
