"""Notes on a match stay with it for good."""

import os

import pytest

import gin_widget as gin
from tests.samples import finish_hand, full_disk, play_on
from tests.storage.person import all_that_can_be_opened, comment, drafts_listed, study
from tests.widgets.wire import Wire


def resumed():
    wire = Wire(gin.play())
    assert wire.answer("Resume") is None
    return wire.widget


def test_all_that_is_done_in_a_review_is_there_after_more_play_and_a_restart():
    table = finish_hand(gin.play("easy", seed=1))
    wire = Wire(table)
    wire.command("review")
    comment(wire, "Ouch.")
    wire.command("name", seat=0, text="Zoë")
    wire.command("go", way="start")
    wire.command("go", way="on")
    wire.command("play", move="take")
    comment(wire, "Better.")
    wire.command("promote", id=wire.scene["study"]["here"]["id"])
    wire.command("leave study")
    play_on(table, 5)
    later = Wire(play_on(resumed(), 400))
    later.command("study saved", name=gin.saved_matches()[0].name)
    assert later.scene["study"]["players"] == ["Zoë", "Easy"]
    for record in (later.widget.record, gin.saved_matches()[0].record):
        _, take = record.rounds[0].mainline
        assert (take.comment, take.variations[0].continuation[-1].comment) == ("Better.", "Ouch.")
        assert record.result == later.widget.match.result


def test_a_note_on_a_round_in_play_is_there_once_the_deal_is_known():
    table = play_on(gin.play("easy", seed=7), 4)
    for number, node in enumerate(table.record.mainline):
        node.comment = f"Move {number}."
    comments = [node.comment for node in finish_hand(table).record.mainline]
    assert comments[: number + 2] == [*(f"Move {at}." for at in range(number + 1)), ""]


def test_a_comment_on_a_draw_that_proves_impossible_is_kept():
    table = play_on(gin.play("easy", seed=7), 1)
    assert table.phase == "draw"
    table.record.mainline[-1].play(f"draw {table.position.stock[-1]}").comment = "If only."
    record = finish_hand(table).record
    assert f"After draw {table.position.deal.stock[-1]}: If only." in record.dumps()
    assert [node.move for node in record.mainline] == list(table.position.moves)
    for reworded in ("Reworded.", ""):
        table.record.mainline[1].comment = reworded
        assert "".join(node.comment for node in table.record.mainline) == reworded


def test_an_old_record_and_another_kernel_do_not_write_over_newer_notes():
    table = finish_hand(gin.play("easy", seed=1))
    old, other = table.record, gin.saved_matches()[0].record
    play_on(table, 4).record.rounds[1].comment = "Later."
    other.rounds[0].comment = "Theirs."
    for typed in ("Mi", "Mine."):
        old.rounds[0].comment = typed
    assert [one.comment for one in table.record.rounds] == ["Theirs.\nMine.", "Later."]


def test_what_i_take_back_stays_gone():
    table = finish_hand(gin.play("easy", seed=1))
    bare = table.record.dumps()
    table.record.mainline[0].add_variation("take").comment = "Or?"
    table.record.mainline[0].mark = "?"
    table.record.mainline[0].variations[0].delete()
    table.record.mainline[0].mark = None
    assert table.record.dumps() == bare


def test_a_study_leaves_the_match_as_it_was_played():
    wire = Wire(finish_hand(gin.play("easy", seed=1)))
    wire.command("review")
    assert "cannot be deleted" in wire.command("delete", id=wire.scene["study"]["here"]["id"])
    assert "gin.Study()" in wire.command("deal", text="78h 2cds Kc Qd 4s 5c Ad 9h", dealer=1)


def test_a_note_made_before_the_first_move_is_saved_with_it():
    table = gin.play("easy", seed=7)
    table.record.rounds[0].comment = "A poor deal."
    play_on(table, 1)
    assert gin.saved_matches()[0].record.rounds[0].comment == "A poor deal."


def test_notes_on_a_match_that_is_not_saved_stay_at_the_table_and_in_a_draft(in_tmp):
    wire = Wire(table := finish_hand(gin.play("easy", seed=1, save=False)))
    wire.command("review")
    comment(wire, "Ouch.")
    assert play_on(table, 3).record.rounds[0].end.comment == "Ouch."
    assert "Ouch." in all_that_can_be_opened()


def test_a_note_that_cannot_be_written_is_warned_of_and_written_later(monkeypatch):
    table = play_on(gin.play("easy", seed=7), 1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        with pytest.warns(UserWarning, match="could not be stored"):
            table.record.rounds[0].comment = "Mine."
    play_on(table, 1)
    assert gin.saved_matches()[0].record.rounds[0].comment == "Mine."


def test_damaged_notes_are_set_aside_and_the_match_still_opens(home):
    play_on(gin.play("easy", seed=7), 1).record.rounds[0].comment = "Mine."
    (notes,) = (home / "matches/notes").iterdir()
    notes.write_text(text := notes.read_text()[:-1])
    with pytest.warns(UserWarning, match="set aside"):
        wire = study(gin.saved_matches()[0].record)
    assert "set aside" in wire.scene["notice"]
    comment(wire, "New.")
    assert [path.read_text() for path in notes.parent.glob("*damaged*")] == [text]


def test_moves_that_i_tried_do_not_displace_the_one_that_i_then_play():
    table = play_on(gin.play("easy", seed=7), 2)
    first, second = table.view.legal_moves[:2]
    end = table.record.mainline[-1]
    end.play(first), end.play(second)
    table.play(second)
    assert [node.move for node in finish_hand(table).record.mainline] == list(table.position.moves)


def test_forks_of_a_match_share_their_earlier_notes_and_no_later_ones():
    one = play_on(gin.play("easy", seed=7), 2)
    one.record.rounds[0].comment = "Both."
    other = resumed()
    finish_hand(one).record.mainline[0].comment = "One."
    other.record.mainline[0].comment = "Other."
    comments = {
        (saved.record.rounds[0].comment, saved.record.mainline[0].comment)
        for saved in gin.saved_matches()
    }
    assert comments == {("Both.", "One."), ("Both.", "Other.")}


def test_a_deleted_note_on_an_unsaved_match_stays_deleted():
    wire = Wire(table := finish_hand(gin.play("easy", seed=1, save=False)))
    for text in ("Ouch.", "", None):
        wire.command("review")
        if text is not None:
            comment(wire, text)
        wire.command("leave study")
    assert table.record.rounds[0].end.comment == ""


def test_leaving_a_review_asks_if_its_notes_could_not_be_stored(monkeypatch):
    wire = Wire(finish_hand(gin.play("easy", seed=1)))
    wire.command("review")
    monkeypatch.setattr(os, "replace", full_disk)
    comment(wire, "Ouch.")
    wire.command("leave study")
    assert wire.scene["study"]
    wire.answer("Go on anyway")
    assert wire.scene["study"] is None


@pytest.mark.parametrize(
    "change",
    [
        lambda record: record.mainline[4].delete(),
        lambda record: record.rounds[0].delete(),
        lambda record: record.mainline[0].replace("take", drop_illegal=True),
        lambda record: record.rounds[0].correct(dealer=0, drop_illegal=True),
    ],
)
def test_a_record_that_is_trimmed_or_corrected_is_a_copy_with_a_draft(in_tmp, change):
    table = play_on(finish_hand(gin.play("easy", seed=7)), 4)
    for number, node in enumerate(table.record.mainline):
        node.comment = f"Move {number}."
    whole, copy = table.record.dumps(), gin.saved_matches()[0].record
    with pytest.warns(UserWarning, match="now a copy"):
        change(copy)
    copy.rounds[0].comment = "On the copy."
    assert gin.saved_matches()[0].record.dumps() == whole
    assert copy.dumps() in all_that_can_be_opened()
    trimmed = copy.dumps()
    copy.undo(), copy.undo()
    copy.rounds[0].comment = "On the match."
    assert gin.saved_matches()[0].record == copy
    assert (len(drafts_listed(study())), trimmed in all_that_can_be_opened()) == (1, True)


def test_an_insertion_that_shifts_no_draw_makes_a_copy_too():
    table = finish_hand(gin.play("easy", seed=7))
    record = table.record
    record.mainline[-1].comment = "The end."
    whole = record.dumps()
    node = next(one for one in record.mainline if one.move.kind == "discard")
    taker, thrower = node.views[1 - node.seat], node.views[node.seat]
    theirs, mine = (min(view.hand) for view in (taker, thrower))
    # Three cards go round twice, so that every hand and the pile end as they began.
    cards = [theirs, mine, node.move.card] * 2
    with pytest.warns(UserWarning, match="now a copy"):
        node.insert(*(move for card in cards for move in ("take", f"discard {card}")))
    assert gin.saved_matches()[0].record.dumps() == whole


def test_the_title_and_experts_notes_stay_with_the_match():
    table = finish_hand(gin.play("easy", seed=1))
    record = table.record
    record.title, record.mainline[0].expert_note = "The club final", "Taking it is better."
    again = gin.saved_matches()[0].record
    assert (again.title, again.dumps()) == ("The club final", record.dumps())


def test_notes_from_python_on_a_match_that_is_not_saved_share_one_draft(in_tmp):
    table = finish_hand(gin.play("easy", seed=1, save=False))
    for number in range(3):
        table.record.mainline[number].comment = f"Move {number}."
    assert len(drafts_listed(study())) == 1
    assert table.record.dumps() in all_that_can_be_opened()


@pytest.mark.parametrize("seat", [0, 1])
def test_either_seats_notes_on_a_hand_in_play_stay_in_place_and_can_be_changed(seat):
    def notes(record):
        node = record.mainline[at]
        return node.comment, node.mark, str(node.highlights), [one.move for one in node.variations]

    table = play_on(gin.play("easy", seed=7, seat=seat), 8)
    record = table.record
    *_, node = (one for one in record.mainline if (one.seat, one.move.kind) == (seat, "discard"))
    at, other = record.mainline.index(node), node.view.legal_moves[0]
    assert any(one.move == "draw" and one.seat != seat for one in node.path)
    node.comment, node.mark, node.highlights = "Mine.", "!", "As"
    node.add_variation(other)
    record = finish_hand(table).record
    assert notes(record) == ("Mine.", "!", "As", [other])
    node = record.mainline[at]
    node.comment, node.mark = "Reworded.", None
    node.variations[0].delete()
    assert notes(table.record) == ("Reworded.", None, "As", [])
