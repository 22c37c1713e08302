"""Putting a score sheet right: undoing, inserting, swapping, and changing its rules."""

import itertools
import random

import pytest

import gin_widget as gin
from gin_widget.library import search
from gin_widget.records.score_pad import matches_in
from tests.samples import CLUB
from tests.widgets.test_score_pad import NAMES, pad_with, results, set_up
from tests.widgets.wire import Wire

FINISHED = (("Ana", 60, "gin"), ("Ben", 28, "undercut"), ("Ana", 45, "knock"))
LONG = gin.Rules(target=250, gin_bonus=20)


def sheet_of(record):
    """With the dealers of the first match only, since chance picks who begins a later one."""
    dealers = [one.dealer for one in next(matches_in(record))]
    return dealers, [(one.result, one.scoreboard) for one in record.rounds]


def test_undo_twice_takes_back_two_hands_and_the_slip_is_under_earlier_sheets():
    wire = Wire(pad := pad_with(("Ana", 10), ("Ben", 91)))
    pad.undo()
    pad.add("Ben", 19)
    pad.undo()
    pad.undo()
    assert (pad.score, wire.scene["canUndo"]) == ((0, 0), False)
    pad.redo()
    ((name, details),) = wire.scene["earlier"]
    assert details.startswith("Before Undo")
    assert wire.command("open", name=name) is None
    assert pad.score == pad_with().score == (10, 91)
    assert [details[-7:] for _, details in wire.scene["earlier"]] == ["10 to 0"]


@pytest.mark.parametrize("rules", [gin.Rules(), gin.Rules(next_dealer="alternate"), CLUB])
def test_an_inserted_or_swapped_hand_gives_the_sheet_of_a_faultless_evening(rules):
    chance = random.Random(3)
    hands = [(chance.randrange(2), chance.randrange(26, 70), "gin") for _ in range(9)]
    hands[4] = (None,)
    right = sheet_of(pad_with(*hands, rules=rules, name="right").record)
    for at in (0, 2, 3, 4, 7):
        pad = pad_with(*hands[:at], *hands[at + 1 :], rules=rules, name=f"left out {at}")
        before = sheet_of(pad.record)
        pad.add(*hands[at], before=at + 1)
        assert sheet_of(pad.record) == sheet_of(gin.loads(pad.record.dumps())) == right
        pad.undo()
        assert sheet_of(pad.record) == before
    pad = pad_with(hands[0], (1 - hands[1][0], *hands[1][1:]), *hands[2:], rules=rules)
    pad.swap(2)
    assert sheet_of(pad.record) == right


def test_a_hand_is_inserted_by_its_counts_and_slips_are_named():
    pad = pad_with((None,), score=(0, 10))
    pad.knock("Ben", 4, 23, before=1)
    assert (results(pad)[0], pad.score) == ((1, 19, "knock"), (0, 29))
    for slip, cause in [
        (lambda: pad.swap(2), "Nobody scored in hand 2"),
        (lambda: pad.add("Ana", 5, before=3), "The hand"),
        (lambda: pad.add("Ana", 5, hand=1, before=1), "not both"),
        (lambda: pad.change_rules(LONG, "some"), "whole sheet"),
    ]:
        with pytest.raises(gin.GinError, match=cause):
            slip()
    assert pad.score == (0, 29)


def test_a_change_of_rules_must_say_what_it_is_for():
    wire = Wire(pad := pad_with(*FINISHED, ("Ben", 30, "gin")))
    assert "whole sheet or from the next match" in set_up(wire, scope=None, target=250)
    assert pad.record.rules == gin.Rules()
    assert [one["effect"] for one in wire.scene["scopes"]] == [
        "No score changes.",
        "Scores its 1 hand again.",
        "Scores 4 hands again, in finished matches too.",
    ]


def test_rules_from_the_next_match_on_wait_for_it_and_outlast_the_kernel():
    pad_with(*FINISHED[:2]).change_rules(LONG)
    pad = pad_with()
    pad.knock("Ana", 0, 20)
    assert (pad.result.totals, '"gin 2"' in pad.record.dumps()) == ((255, 53), True)
    pad.knock("Ben", 0, 90)
    pad = pad_with()
    assert (pad.score, pad.result, '"gin 3"' in pad.record.dumps()) == ((0, 110), None, True)
    pad.knock("Ana", 0, 40, hand=1)
    assert results(pad)[0].points == 65
    assert "Ben" in pad.record.to_html(seat=None)
    pad.new_sheet()
    assert (pad.record.rules, "NextRules" in pad.record.tags) == (LONG, False)


def test_rules_from_this_match_on_leave_the_finished_one_and_are_undone_in_one_step():
    wire = Wire(pad := pad_with(*FINISHED, ("Ben", 30, "gin")))
    before = pad.record.dumps()
    pad.change_rules(LONG, "this match")
    assert [line.points for line in results(pad)] == [60, 28, 45, 25]
    assert wire.command("set up", rules={}, names=NAMES, score=[0, 5], dealer=0) is None
    assert [one[0].rules for one in matches_in(pad.record)] == [gin.Rules(), LONG]
    pad.undo()
    pad.undo()
    assert pad.record.dumps() == before


def test_going_through_any_other_rules_and_back_changes_no_hand():
    sets = [*map(gin.Rules.named, ("classic", "traditional", "oklahoma", "hollywood", "eaai"))]
    for number, (own, other) in enumerate(itertools.permutations(sets, 2)):
        pad = pad_with(rules=own, name=str(number))
        pad.knock("Ana", 8, 3, doubled=own.spades_double)
        pad.knock("Ben", 0, 2)
        pad.knock("Ben", 0, 11, big_gin=own.big_gin)
        before = sheet_of(pad.record)
        pad.change_rules(other, "whole sheet")
        assert all(line.kind for line in results(pad))
        pad.change_rules(gin.Rules(gin_bonus=10), "whole sheet")
        pad.change_rules(own, "whole sheet")
        assert sheet_of(pad.record) == before


def test_a_big_gin_that_is_scored_as_gin_is_kept_under_earlier_sheets():
    wire = Wire(pad := pad_with(("Ana", 41, "big gin")))
    pad.change_rules(gin.Rules(target=250), "whole sheet")
    assert wire.scene["earlier"] == []
    pad.change_rules(gin.Rules(big_gin=False), "whole sheet")
    ((name, details),) = wire.scene["earlier"]
    assert (results(pad), details[:24]) == ([(0, 35, "gin")], "Before the rules changed")
    wire.command("open", name=name)
    assert results(pad) == [(0, 41, "big gin")]


def test_a_hand_entered_in_a_study_has_the_rules_that_the_sheet_has_come_to():
    pad = pad_with(*FINISHED)
    pad.change_rules(rules := gin.Rules(eleven_card_deal=True))
    wire = Wire(gin.Study(pad.record))
    wire.widget.node = pad.record.rounds[-1]
    assert wire.command("enter", text="78h 2cds Kc Qd 4s 5c Ad") is None
    assert gin.loads(pad.record.dumps()) == pad.record
    assert [one.rules for one in pad.record.rounds[2:]] == [gin.Rules(), rules]


@pytest.mark.parametrize("again", [{}, {"names": NAMES}, {"rules": CLUB}, {"score": (0, 0)}])
def test_after_a_new_sheet_a_named_pad_keeps_whatever_the_call_leaves_out(again):
    pad_with(("Ana", 30, "gin"), rules=CLUB, name="Friday").new_sheet()
    record = pad_with(name="Friday", **{"names": None} | again).record
    assert (record.names, record.rules) == (NAMES, CLUB)


def test_running_the_cell_again_does_not_take_back_what_was_set_up_on_screen():
    pad = pad_with(("Ana", 30), rules=gin.Rules(), name="Friday")
    pad.change_rules(LONG)
    pad.new_sheet()
    record = pad_with(rules=gin.Rules(), name="Friday", names=("Cy", "Di")).record
    assert (record.names, record.rules) == (("Cy", "Di"), LONG)


@pytest.mark.parametrize(
    ("hands", "options", "score"),
    [
        (FINISHED, {}, "3 hands, 255 to 53"),
        (FINISHED[:2], {"score": (5, 40)}, "2 hands, 65 to 68"),
        ((*FINISHED, ("Ben", 7)), {}, "4 hands in 2 matches, 255 to 53; 0 to 7"),
        ([("Ben", 100, "gin")] * 4, {}, "4 hands in 4 matches, the last 0 to 325"),
        (FINISHED, {"rules": gin.Rules(hollywood=True)}, "3 hands, 45 to 0 in game 2"),
    ],
)
def test_the_library_gives_a_sheet_the_score_that_the_pad_does(hands, options, score):
    pad_with(*hands, **options)
    assert [entry.details.rpartition(" · ")[2] for entry in search.score_sheets()] == [score]
