"""A file opens as what it is, and work that was never saved is never lost."""

import os
import shutil
from pathlib import Path

import pytest

import gin_widget as gin
from tests.samples import full_disk, short_record
from tests.storage.person import all_that_can_be_opened, comment, drafts_listed, study


@pytest.fixture(autouse=True)
def v1(in_tmp):
    short_record().save("v1.gin")


def first_comment(wire):
    return wire.widget.record.rounds[0].comment


@pytest.mark.parametrize("by", ["button", "python"])
def test_after_saving_as_another_file_each_opens_as_what_it_is(by):
    wire = study("v1.gin")
    comment(wire, "Second version.")
    wire.command("save", name="v2") if by == "button" else wire.widget.record.save("v2.gin")
    assert drafts_listed(wire) == []
    comment(wire, "Not yet saved.")
    wire.command("open", name="v1")
    assert (first_comment(wire), wire.scene["notice"]) == ("", None)
    wire.command("open", name="v2")
    assert first_comment(wire) == "Not yet saved."
    assert "earlier work on this record is back" in wire.scene["notice"]


@pytest.mark.parametrize("opened", [str, lambda name: gin.loads(Path(name).read_text())])
def test_files_that_differ_only_in_their_date_have_a_draft_each(opened):
    for day in ("01", "02"):
        record = short_record()
        record.tags["Date"] = f"2026-03-{day}"
        record.save(f"{day}.gin")
        wire = study(opened(f"{day}.gin"))
        assert first_comment(wire) == ""
        comment(wire, day)
    assert [first_comment(study(opened(f"{day}.gin"))) for day in ("01", "02")] == ["01", "02"]


def test_a_copy_of_a_file_does_not_get_its_draft():
    Path("copy.gin").write_bytes(Path("v1.gin").read_bytes())
    comment(study("v1.gin"), "Mine.")
    assert first_comment(study("copy.gin")) == ""


def test_a_record_made_again_tomorrow_gets_its_draft():
    comment(study(short_record()), "Mine.")
    record = short_record()
    record.tags["Date"] = record.document.stamp = "2099-01-01"
    assert first_comment(study(record)) == "Mine."


def edit_outside(name="v1.gin"):
    Path(name).write_text(Path(name).read_text().replace("South pass", "South pass {Theirs.}"))


def test_a_draft_is_not_put_over_a_file_that_has_changed_since():
    comment(study("v1.gin"), "Mine.")
    edit_outside()
    wire = study("v1.gin")
    assert wire.widget.record == gin.load("v1.gin")
    assert "another version of this record is under File" in wire.scene["notice"]
    assert "Mine." in all_that_can_be_opened()


def save_in_another_study():
    other = study("v1.gin")
    other.command("go", way="on")
    comment(other, "Theirs.")
    other.command("save", name="v1")


@pytest.mark.parametrize("elsewhere", [edit_outside, save_in_another_study])
@pytest.mark.parametrize(
    ("answer", "mine_is_in"), [("Keep both", "v1 2.gin"), ("Replace", "v1.gin")]
)
def test_saving_notices_a_change_made_elsewhere(elsewhere, answer, mine_is_in):
    wire = study("v1.gin")
    elsewhere()
    comment(wire, "Mine.")
    wire.command("save", name="v1")
    assert "changed elsewhere" in wire.scene["callout"]["title"]
    assert "Mine." not in Path("v1.gin").read_text()
    assert wire.answer(answer) is None
    assert gin.load(mine_is_in) == wire.widget.record
    assert "Theirs." in all_that_can_be_opened()


def test_python_cannot_be_asked_so_it_keeps_both():
    record = gin.load("v1.gin")
    edit_outside()
    with pytest.warns(UserWarning, match="That version is now v1 2.gin"):
        record.save("v1.gin")
    assert gin.load("v1 2.gin").mainline[0].comment == "Theirs."


def test_a_cell_that_saves_over_last_times_notes_does_not_lose_them():
    for note in ("First run.", "Second run."):
        comment(wire := study("v1.gin"), note)
        wire.widget.record.save("my-notes.gin")
    assert "First run." in all_that_can_be_opened()


def test_two_studies_of_one_file_each_keep_their_work_and_say_so():
    one, other = study("v1.gin"), study("v1.gin")
    comment(one, "One."), comment(other, "Other.")
    assert "Another study" in other.scene["notice"]
    assert {"{One.}", "{Other.}"} <= set(all_that_can_be_opened().split())


def test_a_file_from_another_folder_is_saved_where_it_is():
    Path("club").mkdir()
    Path("v1.gin").rename("club/v1.gin")
    comment(wire := study("club/v1.gin"), "Mine.")
    wire.command("save", name="v1")
    assert (gin.load("club/v1.gin").rounds[0].comment, Path("v1.gin").exists()) == ("Mine.", False)


def test_work_that_was_undone_on_opening_survives_new_work():
    comment(study("v1.gin"), "Old.")
    wire = study("v1.gin")
    wire.command("undo")
    comment(wire, "New.")
    assert len(drafts_listed(wire)) == 2
    assert {"{Old.}", "{New.}"} <= set(all_that_can_be_opened().split())


def test_work_that_was_undone_and_edited_over_is_a_draft_that_is_not_put_back():
    record = (wire := study("v1.gin")).widget.record
    record.rounds[0].comment = "Hours."
    record.mainline[0].comment = "Days."
    for action in ("undo", "undo", "redo"):
        wire.command(action)
    assert len(drafts_listed(wire)) == 1
    record.mainline[0].comment = "Other."
    assert {"{Days.}", "{Other.}"} <= set(all_that_can_be_opened().split())
    assert study("v1.gin").widget.record.mainline[0].comment == "Other."


def test_what_was_undone_and_then_done_again_leaves_no_second_draft():
    comment(wire := study("v1.gin"), "Same.")
    wire.command("undo")
    comment(wire, "Same.")
    assert len(drafts_listed(wire)) == 1


def test_running_a_cell_many_times_leaves_one_draft():
    for run in range(4):
        comment(wire := study("v1.gin"), f"Run {run}.")
        wire.widget.close()
    assert len(drafts_listed(study())) == 1


@pytest.mark.parametrize(
    "spoilt",
    [
        lambda text: "",
        lambda text: text.replace("South pass", "South psas"),
        lambda text: text.replace("gin 1", "gin 99"),
        lambda text: text.replace('"format": 2', '"format": 3'),
    ],
)
def test_a_draft_that_cannot_be_read_is_set_aside(home, spoilt):
    comment(study("v1.gin"), "Old.")
    (draft,) = (home / "drafts").iterdir()
    draft.write_text(text := spoilt(draft.read_text()))
    wire = study("v1.gin")
    assert "set aside" in wire.scene["notice"]
    comment(wire, "New.")
    assert [path.read_text() for path in (home / "drafts").glob("*damaged*")] == [text]
    assert "set aside" not in study("v1.gin").scene["notice"]


def test_every_study_begun_from_empty_can_be_opened():
    for number in range(23):
        wire = study()
        wire.command("deal", text="78h 2cds Kc Qd 4s 5c Ad 9h", dealer=1)
        comment(wire, f"n{number}")
    assert {f"{{n{number}}}" for number in range(23)} <= set(all_that_can_be_opened().split())


def test_a_draft_is_discarded_only_when_i_am_sure():
    comment(wire := study("v1.gin"), "Old.")
    (name,) = drafts_listed(wire)
    wire.command("discard draft", name=name)
    assert drafts_listed(study()) == [name]
    wire.answer("Discard")
    assert drafts_listed(wire) == []
    assert "no longer there" in wire.command("open draft", name="../../work/v1.gin")


def test_work_that_cannot_be_stored_is_not_dropped_unasked(monkeypatch):
    wire = study("v1.gin")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        comment(wire, "Mine.")
        assert "could not be saved: No space left" in wire.scene["notice"]
        wire.command("open", name="v1")
        assert (first_comment(wire), wire.scene["callout"]["title"]) == (
            "Mine.",
            "Your changes could not be stored.",
        )
    wire.command("dismiss")
    assert (wire.scene["notice"], first_comment(study("v1.gin"))) == (None, "Mine.")


@pytest.mark.parametrize("name", ["CON", "nul.gin", "Com1", "lpt9.old.gin", "aux "])
def test_a_name_that_windows_reserves_is_refused(name):
    assert "Windows keeps the name" in study("v1.gin").command("save", name=name)
    assert list(Path().iterdir()) == [Path("v1.gin")]


def test_a_second_study_does_not_take_the_draft_of_one_that_is_still_open(home):
    comment(first := study("v1.gin"), "First.")
    comment(second := study("v1.gin"), "Second.")
    assert "Another study" in second.scene["notice"]
    assert {"{First.}", "{Second.}"} <= set(all_that_can_be_opened().split())
    shutil.rmtree(home / "drafts")  # as a study in another kernel might
    first.command("go", way="on")
    assert "First." in all_that_can_be_opened()


def test_a_draft_stays_with_both_the_cell_and_the_file_that_it_was_saved_as():
    wire = study(short_record())
    wire.command("save", name="mine")
    comment(wire, "Unsaved.")
    wire.widget.close()
    comment(study(short_record()), "Still unsaved.")
    assert first_comment(study("mine.gin")) == "Still unsaved."


def test_a_file_that_cannot_be_read_is_copied_before_it_is_replaced(home):
    wire = study("v1.gin")
    Path("v1.gin").write_text("South pass {Never closed")
    wire.command("replace", name="v1")
    assert (home / "drafts/v1.damaged.gin").read_text() == "South pass {Never closed"


def saved_from_a_cell():
    (record := short_record()).save("v1.gin")
    return record


@pytest.mark.parametrize(
    "opened", [lambda: gin.load("v1.gin"), lambda: gin.load_all(".")[0], saved_from_a_cell]
)
@pytest.mark.parametrize(
    "edit",
    [
        lambda record: setattr(record.mainline[0], "comment", "Why not take it?"),
        lambda record: setattr(record, "title", "The final"),
        lambda record: record.tags.update(South="Zoë"),
        lambda record: record.mainline[0].add_variation("take"),
        lambda record: gin.review(record).annotate(),
    ],
)
def test_an_edit_from_python_to_a_files_record_is_a_draft(opened, edit):
    edit(record := opened())
    assert gin.load("v1.gin").dumps() == short_record().dumps()
    assert study("v1.gin").widget.record.dumps() == record.dumps()


def test_a_cell_that_edits_a_file_and_studies_it_gets_its_work_back_and_leaves_one_draft():
    def cell():
        record = gin.load("v1.gin")
        record.mainline[0].comment = "From the cell."
        return study(record)

    comment(wire := cell(), "From the study.")
    for _ in range(3):
        wire.widget.close()
        wire = cell()
        assert first_comment(wire) == "From the study."
    assert len(drafts_listed(wire)) == 1
    wire.widget.record.save("v1.gin")
    assert drafts_listed(wire) == []


def test_a_cell_that_saves_its_record_again_does_not_lose_the_notes_in_that_file():
    record = gin.load("v1.gin")
    record.mainline[0].comment = "An evening's work."
    record.save("v1.gin")
    for _ in range(3):
        short_record().save("v1.gin")
    assert len(drafts_listed(study())) == 1
    assert "An evening's work." in all_that_can_be_opened()


def test_saving_game_after_game_under_one_name_leaves_no_draft():
    for seed in range(3):
        gin.Record(gin.deal(seed=seed).play("pass")).save("v1.gin")
    assert drafts_listed(study()) == []


def test_a_file_is_saved_and_its_notes_kept_though_the_data_folder_cannot_be_written(home):
    home.write_text("a file where the folder should be")
    edit_outside()
    short_record().save("v1.gin")
    assert gin.load("v1.gin") == short_record()
    assert gin.load("v1 2.gin").mainline[0].comment == "Theirs."


def test_a_passing_edit_from_python_does_not_displace_the_work_of_a_study():
    comment(wire := study("v1.gin"), "An hour's work.")
    wire.widget.close()
    gin.load("v1.gin").mainline[1].delete()
    wire = study("v1.gin")
    assert (first_comment(wire), len(wire.widget.record.mainline)) == ("An hour's work.", 4)
    assert "More unsaved work" in wire.scene["notice"]


def test_a_title_from_python_outlasts_the_draft_that_is_put_back():
    comment(study("v1.gin"), "Mine.")
    record = gin.load("v1.gin")
    record.title = "The final"
    assert (first_comment(study(record)), record.title) == ("Mine.", "The final")


def test_notes_made_from_python_on_several_days_come_back_together():
    gin.load("v1.gin").mainline[0].comment = "Monday."
    gin.load("v1.gin").mainline[3].add_variation("discard Qd").comment = "Tuesday."
    comment(wire := study("v1.gin"), "Wednesday.")
    text = wire.widget.record.dumps()
    assert [day in text for day in ("Monday", "Tuesday", "Wednesday")] == [True] * 3
    assert len(drafts_listed(wire)) == 1
