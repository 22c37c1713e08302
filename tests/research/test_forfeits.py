"""With on_error="forfeit", a fault loses one match, and the figures say so."""

import json
import math
import sys
import time
from pathlib import Path

import pytest

import gin_widget as gin
from tests.research.test_stops import SHORT, failing

pytestmark = pytest.mark.filterwarnings("error")
FORFEIT = {"rules": SHORT, "on_error": "forfeit", "workers": 1}


@pytest.mark.parametrize(
    ("deed", "cause", "words"),
    [
        (lambda: 1 / 0, "error", "raised ZeroDivisionError"),
        (sys.exit, "error", "raised SystemExit"),
        (lambda: "big gin", "illegal move", 'You cannot play "big gin" now'),
        (lambda: time.sleep(60), "timeout", "took over 0.5 s"),
    ],
)
def test_each_kind_of_fault_loses_its_match_and_no_other(deed, cause, words):
    seconds = 0.5 if cause == "timeout" else None
    result = gin.arena("easy", failing(deed, 1), 6, move_seconds=seconds, **FORFEIT)
    rows, usual = result.rows(), gin.arena("easy", "greedy", 6, **FORFEIT).rows()
    lost = rows.pop(3)
    assert rows == [*usual[:3], *usual[4:]]
    assert [lost[name] for name in ("won", "rounds", "forfeit", "their_forfeit")] == [
        1,
        0,
        None,
        cause,
    ]
    assert (result.forfeits, result.forfeited[0].tags["Forfeit"]) == ((0, 1), f"South: {cause}")
    wins = sum(row["won"] for row in rows)
    assert result.win_rate == (wins + 1) / 6
    lead = sum(row["hand_points"] - row["their_hand_points"] for row in rows)
    assert result.points_per_round == lead / sum(row["rounds"] for row in rows)
    assert (
        f"play forfeited 1 of 6 matches, which counts as a loss.\n- {cause.capitalize()}: 1."
        in repr(result)
    )
    assert f"Of the 5 matches that were played to the end, Easy won {wins:g}." in repr(result)
    assert words in lost["fault"]
    assert words in repr(result)


def test_a_bot_that_always_fails_has_no_points_and_its_error_stays_text():
    def broken(view):
        raise ValueError("<b>$1</b>")

    result = gin.arena(broken, "easy", 4, **FORFEIT)
    assert (result.win_rate, math.isnan(result.points_per_round)) == (0, True)
    assert "points a hand" not in repr(result)
    assert "says nothing of skill" in repr(result)
    assert "&lt;b&gt;<span>$</span>1" in result._repr_html_()


@pytest.mark.parametrize("in_a_group", [False, True])
def test_an_interruption_is_no_forfeit(in_a_group):
    def interrupted(*_):
        raise BaseExceptionGroup("", [KeyboardInterrupt()]) if in_a_group else KeyboardInterrupt

    result = gin.arena(failing(interrupted, 1), "easy", 6, **FORFEIT)
    assert (result.matches, result.forfeits) == (2, (0, 0))
    with pytest.raises(KeyboardInterrupt):
        gin.arena(gin.text_bot(interrupted), "easy", 2, **FORFEIT)


def test_a_league_counts_forfeits_and_goes_on_from_them(in_tmp):
    bots = {"mine": failing(lambda: "big gin", 1), "easy": "easy", "greedy": "greedy"}
    gin.league(bots, 4, checkpoint="l.json", **FORFEIT)
    table, whole = (
        gin.league(bots, 6, checkpoint="l.json", **FORFEIT),
        gin.league(bots, 6, **FORFEIT),
    )
    assert (table.rows(), table.cross_table()) == (whole.rows(), whole.cross_table())
    assert len(json.loads(Path("l.json").read_text())["pairings"]) == 3
    counts = {row["name"]: row["forfeits"] for row in table.rows()}
    assert counts == table.forfeits == {"easy": 0, "greedy": 0, "mine": 2}
    assert [row["forfeits"] for row in table.cross_table() if row["name"] == "mine"] == [1, 1]
    assert list(table.forfeited) == list(whole.forfeited) != []
    assert "mine forfeited 2 of 12 matches" in repr(table)
    assert "Illegal move: 2" in table._repr_html_()
    assert gin.league(bots, 6, rules=SHORT, checkpoint="l.json").rows() == table.rows()


def test_a_timeout_by_chance_does_not_restart_a_checkpoint(in_tmp):
    def stall():
        time.sleep(0 if Path("qu" + suffix).exists() else 60)
        return "pass"

    suffix, options = "ick", {"checkpoint": "l.json", "move_seconds": 0.5, **FORFEIT}
    bots = {"mine": failing(stall, 0), "easy": "easy"}
    assert gin.league(bots, 4, **options).forfeits["mine"] == 1
    Path("quick").touch()
    assert gin.league(bots, 5, **options).forfeits["mine"] == 1


def test_on_error_takes_only_its_two_words():
    with pytest.raises(gin.GinError, match='on_error must be "raise" or "forfeit"'):
        gin.arena("easy", "easy", 2, on_error="skip")
