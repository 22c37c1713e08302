"""The score of a game with real cards."""

from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.library import score_sheets
from gin_widget.records import results as results_module
from tests.samples import CLUB, cases, full_disk
from tests.widgets.wire import Wire

NAMES = ("Ana", "Ben")


def pad_with(*hands, rules=None, **options):
    """As in a kernel of its own."""
    score_sheets._in_use.clear()
    pad = gin.ScorePad(rules, **{"names": NAMES} | options)
    for hand in hands:
        pad.add(*hand)
    return pad


def set_up(wire, dealer=0, scope="whole sheet", **rules):
    return wire.command(
        "set up", rules=rules, names=NAMES, score=[0, 0], dealer=dealer, scope=scope
    )


def results(pad):
    return [round_.result for round_ in pad.record.rounds]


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
    pad.add("Ana", 129, hand=1)
    assert "begin another" in wire.scene["notice"]
    assert [len(one["sheet"]["lines"]) for one in wire.scene["matches"]] == [1, 1]
    pad.add("Ana", 30, hand=1)
    assert pad.score == (30, 20)


def test_the_same_call_opens_it_again_and_a_new_sheet_keeps_the_last():
    pad_with(("Ana", 30), (None,), score=(0, 10))
    assert pad_with(name="Tuesday").score == (0, 0)
    wire = Wire(again := pad_with(score=(0, 10)))
    assert again.score == (30, 10)
    again.new_sheet()
    assert again.score == gin.ScorePad(names=NAMES, score=(0, 10)).score == (0, 10)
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
    assert wire.command("set up", **changes, scope="whole sheet") is None
    assert (pad.record.names, pad.scores) == (("Anna", "Ben"), ((50, 0), (20, 0), (0, 0)))
    assert pad_with().scores == pad.scores


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda pad: pad.add("Cy", 5), "The players are"),
        (lambda pad: pad.add("Ana", -5), "The points"),
        (lambda pad: pad.add("Ana", 12, "gin"), "from 25 to 123 points"),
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
        assert "stays open" in wire.command("new sheet")
    pad.add("Ben", 7)
    assert pad_with().score == (30, 12)


def test_other_bonuses_are_counted_again_and_undo_takes_that_back():
    wire = Wire(pad := pad_with(("Ana", 29, "undercut"), ("Ben", 7, "knock"), ("Ben", 37)))
    study, before = Wire(gin.Study(pad.record)), results(pad)
    assert set_up(wire, gin_bonus=20, undercut_bonus=10) is None
    assert results(pad) == [(0, 14, "undercut"), *before[1:]]
    assert wire.scene["notice"] == (
        "The whole sheet is now played to 100, Gin bonus 20, Undercut bonus 10. "
        "The new bonuses are counted in hand 1. "
        "Check the points of hand 3: they are as entered, and may not fit the new rules."
    )
    assert study.widget.node in pad.record.rounds
    pad.undo()
    assert (results(pad_with()), pad.record.rules) == (before, gin.Rules())


def test_a_hand_that_may_have_been_doubled_keeps_its_points_under_other_rules():
    wire = Wire(pad := pad_with(("Ana", 60, "undercut"), rules=gin.Rules(spades_double=True)))
    assert set_up(wire, spades_double=False) is None
    assert "Check the points of hand 1" in wire.scene["notice"]
    with pytest.warns(UserWarning, match="kept as it was written"):
        again = Wire(pad := pad_with(rules=gin.Rules(spades_double=True)))
    assert (results(pad), again.scene["matches"][0]["doubtful"]) == ([(0, 60, "undercut")], [1])


def test_rules_that_a_hand_cannot_have_had_are_refused_whole():
    wire = Wire(pad := pad_with(("Ana", 30, "gin"), ("Ben", 7, "knock")))
    assert "Hand 2 does not fit the new rules" in set_up(wire, knock_limit=0, gin_bonus=20)
    assert (pad.score, pad.record.rules) == ((30, 7), gin.Rules())


def test_a_deletion_can_be_undone_after_the_dealer_is_changed():
    wire = Wire(pad := pad_with(("Ana", 30), ("Ben", 7)))
    pad.delete(2)
    set_up(wire, dealer=1)
    pad.undo()
    pad.undo()
    assert pad.score == (30, 7)


def test_a_study_of_the_sheet_writes_over_no_hand():
    pad = pad_with(("Ana", 10))
    (sheet,) = score_sheets.SHEETS.keys()
    studied = score_sheets.kept_sheet(sheet)
    pad.add("Ben", 20)
    studied.rounds[0].comment = "Lucky."
    elsewhere = pad_with(("Ben", 30))
    assert (elsewhere.score, elsewhere.record.rounds[0].comment) == ((10, 50), "Lucky.")

    with pytest.warns(UserWarning, match="separate"):
        studied.rounds[0].comment = "Too late."
    wire = Wire(again := pad_with())
    assert again.score == (10, 50)
    assert wire.command("open", name=wire.scene["earlier"][0][0]) is None
    assert again.record.rounds[0].comment == "Too late."


def test_a_name_finds_its_sheet_whatever_else_the_call_says():
    pad_with(("Ana", 30), name="Friday")
    wire = Wire(again := pad_with(name=" friday", names=("Anna", "Ben")))
    assert (again.score, again.record.names) == ((30, 0), NAMES)
    assert "players and rules that it had" in wire.scene["notice"]
    again.new_sheet()
    assert pad_with(name="Friday", names=("Anna", "Ben")).record.names == ("Anna", "Ben")
    assert "Earlier sheets" in Wire(pad_with(names=("Cy", "Di"))).scene["notice"]


@pytest.mark.parametrize("hands", [(), [("Ben", 7)]])
@pytest.mark.parametrize("undo", [lambda pad: pad.undo(), lambda pad: pad.record.undo()])
def test_an_undone_head_start_and_dealer_stay_undone(hands, undo):
    wire = Wire(pad := pad_with(*hands))
    before = pad.score
    assert wire.command("set up", rules={}, names=NAMES, score=[30, 0], dealer=1) is None
    undo(gin.ScorePad(names=NAMES))  # as after running the cell again
    assert (pad_with().score, Wire(pad_with()).scene["firstDealer"]) == (before, 0)
    if hands:
        pad_with().delete(1)
    assert pad_with(("Ana", 10)).score == (10, 0)


def test_undo_names_what_was_changed():
    wire = Wire(pad := pad_with(("Ana", 10)))
    changes = {"rules": {"target": 250}, "names": ["Anna", "Ben"], "scope": "next match"}
    wire.command("set up", **changes, score=[0, 0], dealer=0)
    pad.undo()
    assert wire.scene["notice"] == "Undid the change of the rules and the names."


def test_without_big_gin_such_a_hand_is_scored_as_gin():
    wire = Wire(pad := pad_with(("Ana", 41, "big gin")))
    assert set_up(wire, big_gin=False) is None
    assert results(pad) == [(0, 35, "gin")]
    assert wire.scene["notice"].endswith("The new bonuses are counted in hand 1.")


def test_switching_the_doubling_on_names_the_hands_that_it_might_change():
    wire = Wire(pad_with(("Ana", 7, "knock"), (None,)))
    assert set_up(wire, spades_double=True) is None
    assert "Check the points of hand 1:" in wire.scene["notice"]


def test_a_new_hand_on_a_long_sheet_is_the_only_one_that_is_checked(monkeypatch):
    pad, checked = pad_with(*[(seat % 2, 20, "knock") for seat in range(60)]), []
    check = results_module.results_under
    monkeypatch.setattr(
        results_module, "results_under", lambda rules: checked.append(rules) or check(rules)
    )
    pad.add("Ana", 5)
    assert len(checked) == 1


def test_a_line_is_no_round_but_can_be_given_its_cards():
    pad = pad_with(("Ana", 30), ("Ben", 7))
    line = pad.record.rounds[0]
    line.comment = "Close."
    assert (line.mainline, line.view) == ([], None)
    with pytest.raises(gin.GinError, match="none of its cards"):
        line.play("pass")
    wire = Wire(gin.Study(pad.record))
    for tab in ("expert", "review", "enter", "share", "file", "moves"):
        assert wire.command("tab", tab=tab) is None
    deal = {"hands": ["78h 2cds Kc Qd 4s 5c Ad", ""], "upcard": "9h", "dealer": 1}
    assert wire.command("correct deal", **deal) is None
    round_ = pad.record.rounds[0]
    assert (round_.view.upcard, round_.comment, pad.score) == ("9h", "Close.", (30, 7))
    assert "Close." in pad.record.to_html()
    pad.undo()
    assert pad.record.rounds[0] is line


def test_a_set_up_that_changes_nothing_is_no_edit():
    wire = Wire(pad_with())
    assert wire.command("set up", rules={}, names=["Ana ", "Ben"], score=[0, 0], dealer=0) is None
    assert not wire.scene["canUndo"]


def test_its_name_alone_opens_a_blank_sheet_as_it_was_set_up():
    pad_with(("Ana", 30), rules=gin.Rules(target=250), name="Friday").new_sheet()
    record = pad_with(name="Friday", names=None).record
    assert (record.names, record.rules.target) == (NAMES, 250)


def test_a_hand_that_the_disk_refused_outlasts_another_kernels_next_one(monkeypatch):
    mine = pad_with(("Ana", 10))
    with monkeypatch.context() as patch:
        patch.setattr("os.replace", full_disk)
        mine.add("Ana", 20)
    with monkeypatch.context() as patch:
        patch.setattr(score_sheets, "_in_use", {})
        gin.ScorePad(names=NAMES).add("Ben", 7)
    with pytest.warns(UserWarning, match="separate"):
        mine.add("Ben", 1)
    sheets = [[one.result.points for one in sheet.rounds] for sheet in score_sheets.SHEETS.all()]
    assert sorted(sheets) == [[10, 7, 1], [10, 20]]
