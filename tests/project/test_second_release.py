"""All that the second release stored opens whole. as-read.json is what that release read back."""

import json
import shutil
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.storage.drafts import digest
from tests.samples import ROOT, play_on, short_record
from tests.storage.person import all_that_can_be_opened, study
from tests.widgets.wire import Wire


@pytest.fixture(autouse=True)
def as_read(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/formats/whole-2", tmp_path / "stored"))
    monkeypatch.setenv("GIN_WIDGET_HOME", "home")
    return json.loads(Path("as-read.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "opened", [lambda: gin.load("Zoe.gin"), lambda: gin.saved_matches()[0].record]
)
def test_experts_notes_are_parted_from_the_words_around_them(as_read, opened):
    record = opened()
    for note in as_read["annotated"]:
        node = record.mainline[note["move"]]
        assert (node.comment, f"Expert: {node.expert_note}") == (note["own"], note["expert"])
    assert sum(bool(node.comment) for one in record.rounds for node in one.walk()) == 4
    assert (record.rounds[0].comment, record.tags["Event"]) == ("A note on the deal.", "Club night")
    assert (record.own_seat, gin.loads(record.dumps())) == (1, record)


def test_a_note_can_be_added_to_those_of_a_match():
    before = gin.saved_matches()[0].record
    before.mainline[0].comment = "Added later."
    assert gin.saved_matches()[0].record == before


def test_matches_and_settings_go_on(as_read):
    matches = gin.saved_matches()
    sums = matches[1].record.result.hand_points  # Hollywood's, which gave only the third game's
    as_read["matches"][1] |= {"hand_points": sums[0], "their_hand_points": sums[1]}
    for row, expected in zip(matches.rows(), as_read["matches"], strict=True):
        assert expected.items() <= row.items()
    assert [len(one.record.mainline) for one in matches] == as_read["moves of the matches"]
    wire = Wire(table := gin.play())
    assert table.match.rules == gin.Rules(target=250, next_dealer="winner")
    assert (wire.scene["level"], table._preferences["pace"]) == ("expert", "slow")
    assert wire.command("resume", name=matches[-1].name) is None
    assert str(table.hand) == as_read["unfinished hand"]
    assert play_on(table, 1).record.mainline[1].comment == "A note on a hand in play."
    assert [one.date for one in gin.saved_matches()] == [one.date for one in matches]


def test_drafts_are_put_back(as_read):
    assert "A draft begun from empty." in all_that_can_be_opened()
    dealt = gin.deal(dealer=1, seed=7).play("pass")
    assert study(dealt).widget.node.comment == "A draft of a deal."
    notes = [node.expert_note for node in study(short_record()).widget.record.mainline]
    assert [note and f"Expert: {note}" for note in notes] == as_read["draft's notes"]
    assert study(gin.loads(Path("sheet.gin").read_text())).widget.record == gin.load("mixed.gin")


def test_a_files_draft_is_put_back():
    """The draft is filed under the path that the file had, so it is moved as the file was."""
    (draft,) = (one for one in Path("home/drafts").iterdir() if "hand.gin" in one.read_text())
    old, new = draft.name.partition("-")[0], digest(str(Path("hand.gin").resolve()))
    draft.with_name(draft.name.replace(old, new)).write_text(draft.read_text().replace(old, new))
    draft.unlink()
    assert study("hand.gin").widget.node.comment == "A draft of a file."


@pytest.mark.parametrize("name", ["hand.gin", "sheet.gin", "mixed.gin"])
def test_files_are_written_as_they_were(name):
    assert gin.load(name).dumps() == Path(name).read_text(encoding="utf-8")


def test_pads_go_on(as_read):
    named = gin.ScorePad(name="Friday")
    assert [*map(list, named.scores)] == as_read["named pad"]
    assert named.record == gin.load("sheet.gin")
    with pytest.warns(
        UserWarning, match="kept as it was written"
    ):  # a knock of 100, which it allowed
        assert [*map(list, gin.ScorePad(names=("Ana", "Ben")).scores)] == as_read["unnamed pad"]
    blank = gin.ScorePad(name="Blank")
    blank.add("Li", 5)
    assert (blank.score, blank.record.rules.target) == ((35, 0), 250)
    assert (blank.record.names, blank.record.rounds[0].dealer) == (("Li", "Mo"), 1)
