import pytest

import gin_widget as gin
from gin_widget.coaching import review
from tests.samples import on_offer, played, short_record
from tests.storage.person import drafts_listed
from tests.widgets.wire import Wire


@pytest.fixture
def wire():
    return Wire(gin.Study(short_record()))


def here(wire):
    return wire.scene["study"]["here"]


def test_every_edit_changes_the_record_at_once_and_undo_takes_it_back(wire):
    record = wire.widget.record
    texts = [record.dumps()]
    for action, details in [
        ("play", {"move": "take"}),
        ("comment", {"text": "Better."}),
        ("mark", {"mark": "!"}),
        ("highlight", {"card": "9h"}),
        ("computer plays", {"toTheEnd": True}),
        ("promote", {}),
        ("delete", {}),
    ]:
        assert wire.command(action, id=here(wire)["id"], **details) is None
        texts.append(record.dumps())
    assert len(set(texts)) == len(texts)
    for text in reversed(texts[:-1]):
        wire.command("undo")
        assert record.dumps() == text
    assert wire.command("undo") == "There is nothing to undo."


def test_a_change_from_python_shows_on_the_board(wire):
    study = wire.widget
    study.node = node = study.record.mainline[2]
    node.comment = "Noted."
    assert here(wire)["comment"] == "Noted."
    node.delete()
    assert study.node is study.record.mainline[-1]
    with pytest.raises(gin.GinError, match="not a move or a round of this study"):
        study.node = short_record().mainline[0]


def test_a_late_comment_still_finds_its_move(wire):
    wire.command("go", way="on")
    late = {"action": "comment", "id": here(wire)["id"], "text": "Late.", "revision": 0}
    wire.command("go", way="end")
    assert wire.raw(late) is None
    assert wire.widget.record.mainline[0].comment == "Late."


def test_annotations_come_back_in_a_new_kernel_also_after_a_save(wire, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wire.command("comment", id=here(wire)["id"], text="First.")
    wire.command("save", name="club night")
    wire.command("comment", id=here(wire)["id"], text="Second.")
    for source in (short_record(), "club night.gin"):
        later = Wire(gin.Study(source))
        assert later.widget.record == wire.widget.record
    later.command("undo")
    assert later.widget.node.comment == "First."


def test_files_stay_in_the_folder_and_are_not_replaced_unasked(wire, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "theirs.gin").write_text("not a record", encoding="utf-8")
    for name in ("../up", str(tmp_path / "x"), ".hidden"):
        assert "cannot be used as a file name" in wire.command("save", name=name)
    assert "Type a file name" in wire.command("save", name=" ")
    assert "theirs.gin: This is not a .gin file" in wire.command("open", name="theirs")
    assert "There is no file" in wire.command("open", name="missing")
    wire.command("save", name="theirs")
    assert (tmp_path / "theirs.gin").read_text(encoding="utf-8") == "not a record"
    wire.command(**wire.scene["callout"]["replies"][0]["command"])
    assert gin.load("theirs.gin") == wire.widget.record


def test_a_real_hand_is_entered_with_a_card_for_most_turns():
    wire = Wire(gin.Study())
    assert wire.command("deal", text="78h 2cds Kc Qd 4s 5c Ad 9h", dealer=1) is None
    for text in ("9h", "Kc", "Jc", "Th Qd", "t"):
        assert wire.command("enter", text=text) is None
    before = wire.widget.record.dumps()
    assert "7h cannot be drawn" in wire.command("enter", text="9s 7h")
    assert wire.widget.record.dumps() == before
    for text in ("knock 9s JQKd 345d 678c 3h", "5c", "done"):
        assert wire.command("enter", text=text) is None
    assert wire.widget.record.rounds[0].result == (1, 2, "knock")
    assert wire.scene["study"]["tab"]["content"]["deal"]
    assert len(gin.review(wire.widget.record).decisions) == 6


def test_a_draft_comes_back_into_the_nodes_that_i_hold_even_if_i_saved_first(tmp_path):
    def cell():
        record = short_record()
        record.save(tmp_path / "game.gin")
        return record, record.mainline[1], gin.Study(record)

    _, node, _study = cell()
    node.comment = "Kept."
    record, node, study = cell()
    study.node = node
    assert (node.comment, record.mainline[1]) == ("Kept.", node)
    Wire(study).command("undo")
    assert (node.comment, cell()[1].comment) == ("", "Kept.")


def test_undo_takes_back_one_change_from_python_at_a_time(wire):
    first, second = wire.widget.record.mainline[:2]
    first.mark, second.comment = "!", "Mine."
    wire.command("undo")
    assert (first.mark, second.comment) == ("!", "")


def test_each_empty_study_starts_empty_and_keeps_its_own_draft():
    for upcard in ("9h", "Js"):
        wire = Wire(gin.Study())
        assert wire.widget.node is None
        wire.command("deal", text=f"78h 2cds Kc Qd 4s 5c Ad {upcard}", dealer=1)
    wire.command("enter", text="result South 12")
    assert wire.scene["study"]["tab"]["content"]["deal"]
    wire.command("tab", tab="file")
    upcards = set()
    for name in drafts_listed(wire):
        wire.command("open draft", name=name)
        upcards.add(wire.widget.record.rounds[0].deal.upcard)
    assert upcards == {"9h", "Js"}


def test_a_late_comment_does_not_land_on_the_next_record(wire, in_tmp):
    late = {"action": "comment", "id": here(wire)["id"], "text": "Late."}
    short_record().save("other.gin")
    wire.command("open", name="other")
    assert "no longer in the record" in wire.raw(late)


def test_a_long_review_judges_each_move_once(monkeypatch):
    judged = []
    monkeypatch.setattr(review, "judge_move", lambda *move: judged.append(move))
    wire = Wire(gin.Study(short_record()))
    wire.command("tab", tab="review")
    for _ in range(3):
        wire.command("go", way="on")
        wire.command("comment", id=here(wire)["id"], text="Hm.")
    assert len(judged) == 4


def test_annotating_under_a_study_is_one_change():
    record = gin.Record(played(on_offer(), "pass", "pass", "draw", "discard 2c"))
    before, wire = record.dumps(), Wire(gin.Study(record))
    revision = wire.scene["revision"]
    assert gin.review(record).annotate().dumps().count("[Expert] ") >= 4
    assert wire.scene["revision"] == revision + 1
    wire.command("undo")
    assert record.dumps() == before


def test_a_result_that_later_moves_rule_out_is_dropped_with_a_word():
    wire = Wire(gin.Study())
    wire.command("deal", text="78h 2cds Kc Qd 4s 5c Ad 9h", dealer=1)
    for text in ("9h Qd", "result South 20 knock", "t", "knock 9s JQKd 345d 678c 3h"):
        assert wire.command("enter", text=text) is None
    assert "no longer fits" in wire.scene["notice"]
    wire.command("undo")
    assert wire.widget.record.rounds[0].result == (0, 20, "knock")


def test_a_comment_on_its_way_does_not_make_the_next_command_stale(wire):
    pressed = {"action": "play", "move": "take", "revision": wire.scene["revision"]}
    wire.command("comment", id=here(wire)["id"], text="Typed just before.")
    assert wire.raw(pressed) is None
    assert "moved on" in wire.raw(pressed | {"move": "discard Kc"})
