"""A match by link is saved before a move counts, and can be resumed as one."""

import os
import shutil
import socket

import pytest

import gin_widget as gin
from gin_widget.storage.store import Store
from tests.samples import DEFENDER, KNOCKER, ROOT, drawn, full_disk
from tests.server.guests import (
    BOT,
    SHORT,
    Guest,
    play_match,
    play_moves,
    port_of,
    seated,
    to_guests_turn,
    until,
)
from tests.widgets.wire import Wire


def left_unfinished(invite, friend="Ben", **options):
    table = invite(**{"seed": 1, **options})
    guest, link = seated(table, friend), table.link
    play_moves(table, guest, 5)
    table.close()
    return table, guest, link


def test_the_friend_waits_until_the_host_resumes_at_the_same_link(invite):
    old, ben, link = left_unfinished(invite)
    wire = Wire(table := invite())
    assert port_of(table.link) == port_of(link)
    assert wire.scene["callout"]["text"].startswith("It stands at 0 to 0 against \u2068Ben")
    for page in (ben.again(), Guest(link)):
        assert (page.goodbye()["reason"], page.goodbye()["retry"]) == ("paused", True)
    assert wire.answer("Resume") is None
    assert (table.link, table.view, ben.again().view) == (link, old.view, ben.view)
    assert (wire.scene["callout"], wire.scene["notice"], table.hand) == (None, None, old.hand)


def test_the_host_is_told_if_the_port_has_been_taken(invite):
    _, ben, link = left_unfinished(invite)
    with socket.create_server(("127.0.0.1", port_of(link))):
        (table := invite()).invitation.resume()
    assert "send \u2068Ben\u2069 the link again" in table._scene["notice"]
    assert Guest(table.link, ben.last["seat"]).view == ben.view


def test_a_match_is_at_one_table_at_a_time(invite):
    playing = invite(seed=1)
    play_moves(playing, seated(playing, "Dee"), 2)
    left_unfinished(invite, "Ben")
    left_unfinished(invite, "Cy")
    tables = [invite() for _ in range(3)]
    for table in tables[:2]:
        table.invitation.resume()
    assert [table.invitation.guest for table in tables] == ["Cy", "Ben", None]
    with pytest.raises(gin.GinError, match="no match by link to resume"):
        tables[2].invitation.resume()


def test_a_match_is_offered_again_until_it_is_given_up(invite):
    left_unfinished(invite)
    assert Wire(invite()).answer("Not now") is None
    wire = Wire(invite())
    assert wire.answer("Give it up") is None
    assert (wire.scene["callout"], invite()._scene["callout"]) == (None, None)
    assert [saved.status for saved in gin.saved_matches()] == ["abandoned"]


def test_a_match_can_be_resumed_after_not_now_until_a_new_friend_sits_down(invite):
    old, _, link = left_unfinished(invite)
    wire = Wire(table := invite())
    assert wire.answer("Not now") is None
    table.invitation.resume()
    assert (table.link, table.view) == (link, old.view)
    table.close()
    seated(table := invite(), "Cy")
    with pytest.raises(gin.GinError, match="no match by link to resume"):
        table.invitation.resume()


def test_a_restart_after_the_last_move_costs_the_friend_no_review(invite, home):
    def restarted():
        file.write_bytes(as_left)
        return invite()

    play_match(table := invite(SHORT, seed=1), ben := seated(table))
    (file,) = (home / "matches-by-link").glob("*.jsonl")
    as_left = file.read_bytes()
    table.close()
    assert list(file.parent.iterdir()) == []

    wire = Wire(table := restarted())
    assert wire.scene["callout"]["title"] == "Your last table by link was left open"
    assert wire.answer("Resume") is None
    assert gin.loads(ben.again().ask("download")["delivery"]["text"]).result == table.match.result
    table.close()
    assert Wire(restarted()).answer("Close it") is None
    assert (file.exists(), len(gin.saved_matches())) == (False, 1)

    file.write_bytes(as_left)
    os.utime(file, (0, 0))
    assert (invite()._scene["callout"], list(file.parent.iterdir())) == (None, [])


def test_a_position_that_was_typed_in_is_resumed_with_its_invented_past(invite):
    view = gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d", score=(9, 40))
    old, ben, _ = left_unfinished(invite, start=view, seed=None)
    (table := invite()).invitation.resume()
    assert table.view.invented.moves > 0
    assert (table.view, table.view.invented, table.score) == (old.view, old.view.invented, (9, 40))
    assert ben.again().scene["round"] == ben.scene["round"]


def test_the_host_keeps_the_seat_of_the_view_that_they_start_from(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER, seat=1, rules=SHORT).view(1))
    ben = seated(table)
    table.close()
    (table := invite()).invitation.resume()
    assert (table.view.seat, len(table.hand), ben.again().view.seat) == (1, 11, 0)
    assert repr(table).startswith("<Table of Ana against Ben")


def test_notes_that_are_made_during_the_match_stay_with_it(invite):
    table = invite(gin.Rules(target=30), seed=3)
    ben = seated(table)
    play_moves(table, ben)
    table.record.mainline[0].comment = "Too eager"
    table.close()
    (table := invite()).invitation.resume()
    play_match(table, ben.again())
    assert gin.saved_matches()[0].record.mainline[0].comment == "Too eager"
    assert gin.rating(player="Ana").rows()
    table.close()
    assert invite()._scene["callout"] is None


def test_a_move_that_cannot_be_saved_is_not_made(invite, monkeypatch, home):
    wire = Wire(table := invite(seed=1))
    ben = to_guests_turn(table, seated(table))
    before, move = ben.view, str(BOT(ben.view))
    with monkeypatch.context() as patch:
        patch.setattr(Store, "put", full_disk)
        refusal = ben.ask("play", move=move)["refusal"]
    assert refusal.startswith("The match could not be saved: No space left on device. So that")
    assert "switch saving off" in until(lambda: wire.scene["notice"])
    assert ben.look().view == before
    assert ben.do("play", move=move).scene["notice"] is None

    monkeypatch.setattr(Store, "put", full_disk)
    table.set_state({"_preferences": table._preferences | {"save": False}})
    play_moves(table, ben, 3)
    assert len(ben.view.history) == len(before.history) + 4
    assert list((home / "matches-by-link").iterdir()) == []  # or Resume would go back in time


def test_nothing_is_written_with_saving_off(invite, home):
    table = invite(SHORT, seed=1, save=False)
    play_match(table, seated(table))
    assert list(home.rglob("*.json*")) == []


def test_a_damaged_file_is_set_aside_and_the_one_before_is_offered(invite, home):
    left_unfinished(invite, "Cy")
    (kept,) = (home / "matches-by-link").glob("*.jsonl")
    (home / "matches-by-link/later.jsonl").write_text(kept.read_text().replace("pass", "done"))
    scene = invite()._scene
    assert "set aside as later.damaged.jsonl" in scene["notice"]
    assert "Cy" in scene["callout"]["text"]


def test_what_was_first_stored_still_resumes(invite, home):
    shutil.copytree(ROOT / "tests/formats/link-1/home", home)
    (table := invite()).invitation.resume()
    assert (table.invitation.guest, table.score, len(table.record.rounds)) == ("Cy", (10, 10), 1)
    assert str(table.hand) == "3c Qc 9d Jd Qd 2h 9h Qh Kh 4s 8s"
