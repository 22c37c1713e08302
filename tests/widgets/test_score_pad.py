"""The score of a game with real cards."""

from pathlib import Path

import pytest

import gin_widget as gin
from tests.samples import CLUB, cases, full_disk
from tests.widgets.wire import Wire

NAMES = ("Ana", "Ben")


def pad_with(*hands, rules=None, **options):
    pad = gin.ScorePad(rules, names=NAMES, **options)
    for hand in hands:
        pad.add(*hand)
    return pad


@pytest.mark.parametrize(
    ("counts", "flags", "line"),
    [
        ((4, 23), {}, (0, 19, "knock")),
        ((9, 9), {}, (1, 25, "undercut")),
        ((0, 12), {}, (0, 37, "gin")),
        ((0, 12), {"big_gin": True}, (0, 43, "big gin")),
        ((8, 3), {"doubled": True}, (1, 60, "undercut")),
    ],
)
def test_two_counts_give_the_hands_result(counts, flags, line):
    pad = pad_with(rules=CLUB)
    pad.knock(" ANA", *counts, **flags)
    assert pad.record.rounds[0].result == line


def test_it_keeps_hollywood_and_is_a_record_like_any_other(tmp_path):
    case = cases("club-rules.json", "matches")[2]
    pad = pad_with(*(hand[:2] for hand in case["hands"]), rules=gin.Rules(hollywood=True))
    assert list(map(list, pad.scores)) == case["hand_points"]
    assert list(pad.result.totals) == case["totals"]
    pad.record.save(tmp_path / "night.gin")
    assert gin.load(tmp_path / "night.gin") == pad.record
    assert "Ben" in pad.record.to_html()
    with pytest.raises(gin.GinError, match="no round with its cards"):
        gin.review(pad.record)
    assert gin.Study(pad.record).record.result == pad.result


def test_any_line_is_corrected_and_the_rest_follow():
    pad = pad_with(("Ana", 30), ("Ben", 20), ("Ana", 75))
    assert pad.result.totals == (255, 45)
    pad.add("Ben", 30, hand=1)
    assert (pad.score, pad.result) == ((75, 50), None)
    pad.delete(2)
    assert pad.score == (75, 30)
    pad.record.undo()
    pad.record.undo()
    assert (pad.score, pad.result.totals) == ((105, 20), (255, 45))


def test_a_correction_that_ends_the_match_sooner_loses_no_later_hand():
    wire = Wire(pad := pad_with(("Ana", 30), ("Ben", 20)))
    pad.add("Ana", 130, hand=1)
    assert "begin another" in wire.scene["notice"]
    assert [len(sheet["lines"]) for sheet in wire.scene["matches"]] == [1, 1]
    pad.add("Ana", 30, hand=1)
    assert pad.score == (30, 20)


def test_the_same_call_opens_it_again_and_a_new_sheet_keeps_the_last():
    pad_with(("Ana", 30), (None,), score=(0, 10))
    wire = Wire(again := pad_with(score=(0, 10)))
    assert again.score == (30, 10)
    assert pad_with(name="Tuesday").score == (0, 0)
    again.new_sheet()
    assert again.score == pad_with(score=(0, 10)).score == (0, 10)
    ((name, _),) = wire.scene["earlier"]
    assert wire.command("open", name=name) is None
    assert again.score == (30, 10)


def test_two_pads_on_one_sheet_lose_no_hand():
    first, second = pad_with(("Ana", 30)), pad_with()
    second.add("Ben", 5)
    first.add("Ben", 7)
    assert pad_with().score == (30, 12)


def test_the_rules_and_names_can_be_put_right_later():
    wire = Wire(pad := pad_with(("Ana", 30), ("Ana", 20)))
    changes = {"rules": {"hollywood": True}, "names": ["Anna", "Ben"], "score": [0, 0], "dealer": 1}
    assert wire.command("set up", **changes) is None
    assert (pad.record.names, pad.scores) == (("Anna", "Ben"), ((50, 0), (20, 0), (0, 0)))
    assert pad_with().scores == pad.scores


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda pad: pad.add("Cy", 5), "The players are"),
        (lambda pad: pad.add("Ana", -5), "The points"),
        (lambda pad: pad.add("Ana", 12, "gin"), "from 25 to 125 points"),
        (lambda pad: pad.add(None, 12), "void hand has no winner"),
        (lambda pad: pad.add("Ana", 5, hand=2), "The hand"),
        (lambda pad: pad.knock("Ana", 23, 4), "a knock needs 10 or less"),
        (lambda pad: pad.knock("Ana", 2, 4, big_gin=True), "no deadwood"),
        (lambda pad: pad.knock("Ana", 2, 4, doubled=True), "spades_double"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(slip, cause):
    pad = pad_with(("Ana", 30))
    with pytest.raises(gin.GinError, match=cause):
        slip(pad)
    assert (len(pad.record.rounds), pad.score, pad_with().score) == (1, (30, 0), (30, 0))


def test_a_damaged_sheet_is_set_aside(home):
    pad_with(("Ana", 30))
    (sheet,) = (home / "pads").glob("*.gin")
    sheet.write_text("Result: nobody")
    with pytest.warns(UserWarning, match="cannot be read"):
        pad_with(("Ben", 5))
    assert [path.read_text() for path in (home / "pads").glob("*damaged*")] == ["Result: nobody"]


def test_a_full_disk_is_told_and_the_hand_is_kept_with_the_next(monkeypatch):
    wire = Wire(pad := pad_with(("Ana", 30)))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        patch.setattr("os.replace", full_disk)
        pad.add("Ben", 5)
    assert "No space left" in wire.scene["notice"]
    pad.add("Ben", 7)
    assert pad_with().score == (30, 12)
