"""A new kind of stored thing needs only its type and its name."""

import os
import time
from dataclasses import dataclass

import pytest

import gin_widget as gin
from gin_widget.storage.migrations.upgrades import UPGRADES
from gin_widget.storage.store import Store
from tests.samples import full_disk, play_on


@dataclass
class Tally:
    count: int


def one_more(tally):
    return Tally(tally.count + 1 if tally else 1)


def test_a_new_kind_is_kept_and_listed():
    store = Store(Tally, "tallies")
    assert (store.get("a"), store.all()) == (None, [])
    store.put("a", Tally(5))
    store.change("a", one_more), store.change("b", one_more)
    assert Store(Tally, "tallies").all() == [Tally(6), Tally(1)]


def test_an_earlier_version_is_upgraded_and_a_later_one_is_set_aside(monkeypatch, home):
    first = Store(Tally, "tallies")
    first.put("a", Tally(5))
    monkeypatch.setitem(UPGRADES, "tallies", (lambda stored: {"count": 10 * stored["count"]},))
    assert Store(Tally, "tallies").change("a", one_more) == Tally(51)
    with pytest.warns(UserWarning, match="newer gin-widget.* set aside as a.damaged.json"):
        assert first.change("a", one_more) == Tally(1)
    assert '"count": 51' in (home / "tallies/a.damaged.json").read_text()
    assert first.keys() == ["a"]


def test_a_change_that_the_disk_refused_is_laid_over_another_kernels(monkeypatch):
    mine, theirs = Store(Tally, "tallies"), Store(Tally, "tallies")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        with pytest.raises(OSError, match="No space"):
            mine.change("a", one_more)
    assert (mine.all(), theirs.all()) == ([Tally(1)], [])
    theirs.put("a", Tally(10))
    mine.retry("a")
    assert mine.get("a") == theirs.get("a") == Tally(11)


def test_a_key_cannot_reach_another_folder():
    with pytest.raises(gin.GinError, match="Nothing is stored"):
        Store(Tally, "tallies").get("../settings")


@pytest.fixture
def zone(monkeypatch):
    yield lambda name: (monkeypatch.setenv("TZ", name), time.tzset())
    monkeypatch.undo()
    time.tzset()


def test_matches_stay_in_order_across_time_zones_and_a_clock_put_back(zone, monkeypatch):
    zone("CET-1")
    first = play_on(gin.play("easy", seed=7), 1)
    zone("EST5")
    play_on(gin.play("standard", seed=7), 1)
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1e9)
        play_on(gin.play("expert", seed=7), 1)
    play_on(first, 2)
    assert [one.opponent for one in gin.saved_matches()] == ["Easy", "Standard", "Expert"]


def test_a_hollywood_rows_hand_points_are_those_of_its_result():
    rules = gin.Rules.named("hollywood", target=20)
    table = play_on(gin.play("easy", seed=1, rules=rules, seat=1, score=(5, 0)), 900)
    (row,) = gin.saved_matches().rows()
    assert (row["their_hand_points"], row["hand_points"]) == table.match.result.hand_points
