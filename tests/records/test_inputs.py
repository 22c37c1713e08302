"""Wherever records are taken, so is their file or folder; and each keeps its player's seat."""

import copy
import pickle
from pathlib import Path

import pytest

import gin_widget as gin
from tests.samples import play_on, short_record
from tests.storage.person import study


@pytest.fixture(autouse=True)
def club(in_tmp):
    Path("club").mkdir()
    for name in ("Ana", "Ben"):
        record = short_record()
        record.tags["South"] = name
        record.save(f"club/{name}.gin")


def test_a_file_is_reviewed_and_studied():
    assert gin.review("club/Ana.gin").rows() == gin.review(gin.load("club/Ana.gin")).rows()
    assert gin.Study(Path("club/Ben.gin")).record.names[0] == "Ben"
    Path("club/Ana.gin").unlink()
    assert gin.review("club").record.names[0] == "Ben"


@pytest.mark.parametrize(
    "given", ["club", Path("club"), "club/*.gin", ["club/Ana.gin", Path("club/Ben.gin")]]
)
def test_a_folder_a_pattern_or_files_stand_for_their_records(given):
    assert [row["player"] for row in gin.standings(given).rows()] == ["Ana", "Ben"]
    assert gin.progress(given, player="Ana").matches == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gin.review("club"), "has 2 records. Name one"),
        (lambda: gin.review(gin.load_all("club")), "Pick one"),
        (lambda: gin.standings("clubs"), "no such folder"),
        (lambda: (Path("none").mkdir(), gin.progress("none")), "no records in .*none"),
        (lambda: gin.Record("club/Ana.gin"), "use gin.load"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(gin.GinError, match=cause):
        call()


def test_a_record_is_made_from_a_code_or_a_node():
    node = short_record().mainline[-1]
    assert gin.Record(node) == gin.Record(node.view.code) == gin.Record(node.view)


def renamed(record):
    record.tags["North"] = "Zoë"
    return gin.loads(record.dumps())


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda record: (record.save("Zoë.gin"), gin.load("Zoë.gin"))[1],
        lambda record: pickle.loads(pickle.dumps(record)),
        copy.deepcopy,
        renamed,
    ],
)
def test_whoever_sat_north_is_still_the_records_player(passed_on):
    table = play_on(gin.play("easy", seed=42, seat=1, rules=gin.Rules(target=1)), 200)
    record = passed_on(table.record)
    (row,) = gin.standings(record).rows()
    assert (row["opponent"], row["total"]) == ("Easy", table.match.result.totals[1])
    assert [*gin.review(record).summaries] == [1]
    assert "OwnSeat" not in record.to_html()
    wire = study(record)
    wire.command("tab", tab="share")
    assert wire.scene["study"]["tab"]["content"]["seats"] == [1, 0]


def test_standings_say_that_a_score_pad_has_too_little_to_compare():
    pad = gin.ScorePad(names=("Ana", "Ben"))
    pad.add("Ana", 12)
    with pytest.raises(gin.GinError, match=r"^Ana's record does not have the cards.*score pad"):
        gin.standings(pad.record)
