"""A teacher in Python, and pupils on real sockets."""

import errno
import json
import socket
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest

import gin_widget as gin
from gin_widget.live.commands.classroom import TeacherCommand
from gin_widget.server import hosted_class, limits
from gin_widget.storage.store import Store
from tests.server.guests import BOT, SHORT, Guest, until
from tests.server.pupils import (
    finish_hand,
    finish_hand_together,
    finish_match,
    has_the_move,
    joins,
    leaves,
    lose_kernel,
    row,
)
from tests.widgets.wire import Wire

LONG = gin.Rules(target=500)


@pytest.fixture
def classroom():
    rooms = []

    def opened(*rules, **options):
        rooms.append(gin.classroom(*rules, **options))
        return rooms[-1]

    yield opened
    for room in rooms:
        lose_kernel(room)


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def id_of(room, name):
    room._draw()
    return next(one["id"] for one in room._scene["pupils"] if one["name"] == name)


def names(room):
    return [one["player"] for one in room.rows()]


def ranked(room):
    teacher = Wire(room)
    teacher.command("rank")
    return until(lambda: teacher.scene["standings"], 60)


def test_each_pupil_is_dealt_the_same_cards_whatever_they_play(classroom):
    room, dealt, scores = classroom(LONG, opponent="easy"), [], set()
    for name, bot in (("Ana", BOT), ("Ben", gin.bot("random", knock_at=0))):
        pupil, hands = joins(room, name), []
        assert (pupil.last["door"]["chosen"], pupil.linked["chosen"]) == (None, None)
        for _ in range(3):
            hands.append(pupil.view.hand)
            finish_hand(pupil, bot).do("next round")
        dealt.append(hands)
        scores.add(pupil.view.score)
    assert dealt[0] == dealt[1]
    assert len(set(dealt[0])) == 3
    assert len(scores) == 2
    assert joins(classroom(LONG), "Ana").view.hand != dealt[0][0]


def test_a_chosen_seed_is_told_and_deals_as_it_does_at_a_table(classroom):
    ana = finish_hand(joins(room := classroom(SHORT, opponent="easy", seed=7), "Ana"))
    assert (ana.last["door"]["chosen"], ana.linked["chosen"]) == ("seed", "seed")
    table = gin.play("easy", rules=SHORT, seed=7, save=False)
    while not table.view.outcome:
        table.play(BOT(table.view))
    assert ana.view == table.view
    assert "chose the seed" in room._scene["terms"]


def test_pupils_with_one_name_are_told_apart(classroom):
    room = classroom()
    for name in ("Ana", " ana ", "Ana", "Standard", "<b>Li</b>"):
        joins(room, name)
    assert names(room) == ["Ana", "ana (2)", "Ana (3)", "Standard (player)", "<b>Li</b>"]
    assert "<b>Li" not in room._repr_mimebundle_()[0]["text/html"]
    asked = Guest(room.link).ask("claim", name="ANA", namesake="ask")
    assert (asked["namesake"], len(room.rows())) == ("ANA", 5)


def test_reviews_wait_for_the_close_and_then_come_unasked(classroom):
    room = classroom(SHORT, seed=3)
    ana = finish_match(joins(room, "Ana"))
    for action in ("review", "download"):
        assert "closes the room" in ana.ask(action)["refusal"]
    assert "no rematch" in ana.ask("rematch")["refusal"]
    assert "closed" in Wire(room).command("study", pupil=id_of(room, "Ana"))
    with pytest.raises(gin.GinError, match="until the room is closed"):
        room.standings  # noqa: B018
    page = Guest(room.link, ana.last["seat"], views=False)
    room.close()
    assert not is_listening(room.link)
    assert page.goodbye()["reason"] == "closed"
    review = page.last["review"]
    assert review["replay"]["review"]
    assert gin.loads(review["record"]["text"]).result == room.records[0].result is not None
    assert [one["player"] for one in room.standings.rows()] == ["Ana"]
    room.close()
    assert (gin.saved_matches(), repr(room)) == ([], "<Classroom of 1 pupil, closed>")


def test_a_pupil_who_was_away_at_the_close_still_collects(classroom, monkeypatch):
    room = classroom(SHORT, seed=3)
    ana, teacher = finish_match(joins(room, "Ana")), Wire(room)
    leaves(room, ana)
    room.close()
    assert (teacher.scene["uncollected"], teacher.scene["card"]) == (["Ana"], None)
    teacher.command("collecting", allowed=True)
    assert "closed the room" in Guest(room.link).goodbye()["text"]
    back = ana.again()
    back.goodbye()
    assert gin.loads(back.last["review"]["record"]["text"]).names == ("Ana", "Standard")
    until(lambda: teacher.scene["uncollected"] == [])
    monkeypatch.setattr(hosted_class, "MINUTES_TO_COLLECT", 0)
    teacher.command("collecting", allowed=True)
    until(lambda: teacher.scene["card"] is None)
    assert not is_listening(room.link)


def test_at_the_bell_one_slow_pupil_does_not_cut_the_others_short(classroom):
    room = classroom(LONG, opponent="easy", seed=5)
    careless = gin.bot("easy", knock_at=0)
    for name, hands, bot in [
        *(("South", 2, careless), ("Ana", 2, BOT), ("Ben", 2, BOT), ("Late", 1, BOT)),
        ("Absent", 0, BOT),
    ]:
        pupil = joins(room, name)
        for _ in range(hands):
            finish_hand(pupil, bot).do("next round")
    assert [len(record.rounds) for record in room.records] == [2, 2, 2, 1]
    Wire(room).command("close room")
    assert is_listening(room.link)
    (group,) = ranked(room)
    places = [(one["name"], one["place"]) for one in group["rows"]]
    assert places == [("Ana", 1), ("Ben", 1), ("South", 3), ("Late", None)]
    assert "first 2 hands" in group["caption"]
    assert room._scene["unranked"] == ["Absent"]
    assert [one["player"] for one in room.standings.rows()] == [name for name, _ in places]
    assert [len(record.rounds) for record in room.records] == [3, 3, 3, 2, 1]
    assert room.records[0].rounds[-1].views[1] is None


def test_a_match_is_one_click_from_the_study_and_keeps_its_notes(classroom):
    room = classroom(SHORT, seed=3)
    finish_match(joins(room, "Ana"))
    room.close()
    teacher = Wire(room)
    teacher.command("study", pupil=id_of(room, "Ana"))

    def in_study(action, **details):
        revision = teacher.scene["study"]["scene"]["revision"]
        return teacher.command(
            "in study", message={"action": action, "revision": revision, **details}
        )

    assert teacher.scene["study"]["title"] == "Ana against Standard"
    room.records[0].mainline[0].comment = "Why this?"
    assert "Why this?" in json.dumps(teacher.scene["study"])
    assert "not known" in in_study("next round")
    assert in_study("leave study") is None
    assert teacher.scene["study"] is None
    assert room.records[0].mainline[0].comment == "Why this?"
    assert (gin.saved_matches(), gin.progress().rows()) == ([], [])


def test_the_teachers_screen_and_notebook_hold_no_card_and_no_token(classroom):
    shown = []
    for _ in range(2):
        room = classroom(opponent="person")
        teacher, pupils = Wire(room), [joins(room, name) for name in ("Ana", "Ben")]
        room._draw()
        scene = {**teacher.scene, "card": 0, "revision": 0}
        shown.append(scene | {"pupils": [one | {"id": ""} for one in scene["pupils"]]})
        saved = json.dumps([room.get_state(), room._repr_mimebundle_(), room.rows()])
        secrets = [room.link.partition("#")[2], *(one.last["seat"] for one in pupils)]
        secrets.append(str(room._desk.hosted.room.settings.seed))
        assert [one for one in secrets if one in saved] == []
        assert [one for one in pupils[0].frames if secrets[-1] in one] == []
        teacher.command("show link")
        assert room.link in [
            one.get("content", {}).get("card", {}).get("link") for one in teacher.sent
        ]
    assert shown[0] == shown[1]


def test_a_pupil_can_send_none_of_the_teachers_commands(classroom):
    room = classroom()
    for guest in (Guest(room.link), joins(room, "Ana")):
        for action in (*TeacherCommand.members, "hint", "new match", "withdraw"):
            assert "not known" in guest.ask(action, allowed=False)["refusal"]
    assert (names(room), room.joining) == (["Ana"], True)


def test_with_joining_stopped_a_pupil_still_reloads_or_changes_device(classroom):
    room = classroom()
    ana = joins(room, "Ana").wait_for(has_the_move)
    ana.do("play", move=str(BOT(ana.view))).wait_for(has_the_move)
    room.joining = False
    assert "stopped new pupils" in Guest(room.link).ask("claim", name="Zed")["refusal"]
    assert ana.again().view == ana.view

    stranger, tablet = (joins(room, "ana", namesake="me") for _ in range(2))
    assert tablet.last["door"]["waiting"]
    assert "scene" not in tablet.last
    room._draw()
    first, _ = room._scene["requests"]
    Wire(room).command("answer request", request=first["id"], pupil=None)
    assert stranger.goodbye()["reason"] == "refused"
    assert row(room, "Ana")["asks_to_move"]
    room.allow("Ana")
    assert tablet.wait_for(lambda guest: "view" in guest.last).view == ana.view
    assert ana.goodbye()["reason"] == ana.again().goodbye()["reason"] == "replaced"
    assert names(room) == ["Ana"]
    with pytest.raises(gin.GinError, match="Nobody is asking"):
        room.allow("Ana")


def test_a_silly_name_is_changed_or_removed(classroom):
    room = classroom(SHORT, seed=3)
    ana, silly, teacher = joins(room, "Ana"), finish_match(joins(room, "Poo")), Wire(room)
    teacher.command("rename", pupil=id_of(room, "Ana"), name="Ana B")
    assert ana.look().scene["names"][0] == "Ana B"
    gone = id_of(room, "Poo")
    room.remove("poo")
    assert "taken you out" in silly.goodbye()["text"]
    assert "review" not in silly.last
    assert silly.again().goodbye()["reason"] == "unknown"
    assert "no longer in the room" in teacher.command("remove", pupil=gone)
    assert (names(room), room.records) == (["Ana B"], [])


def test_a_full_room_refuses_the_next_and_plays_on(classroom, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES", 30)
    room = classroom()
    pupils = [joins(room, "Sam") for _ in range(30)]  # all from one address
    assert "full" in Guest(room.link).ask("claim", name="Sam")["refusal"]
    assert len(set(names(room))) == 30
    assert finish_hand(pupils[-1]).view.outcome


def test_pupils_are_paired_as_they_arrive_and_the_odd_one_gets_the_computer(classroom):
    room = classroom(SHORT, opponent="person", seed=3)
    ana, ben, cy, di, odd = (joins(room, name) for name in ("Ana", "Ben", "Cy", "Di", "Odd"))
    assert [one["opponent"] for one in room.rows()] == ["Ben", "Ana", "Di", "Cy", None]
    assert (ana.look().view.hand, ben.view.hand) == (cy.look().view.hand, di.view.hand)
    assert odd.linked["other"] == "open"
    assert "has an opponent" in Wire(room).command("seat computer", pupil=id_of(room, "Ana"))
    Wire(room).command("seat computer", pupil=id_of(room, "Odd"))
    finish_match(odd.look())
    finish_hand_together(ana, ben)
    room.close()
    assert [record.names for record in room.records] == [
        *(("Ana", "Ben"), ("Cy", "Di"), ("Odd", "Standard"))
    ]
    groups = [(one["seat"], sorted(row["name"] for row in one["rows"])) for one in ranked(room)]
    assert groups == [(0, ["Ana", "Odd"]), (1, ["Ben"])]


def test_one_who_leaves_while_waiting_is_passed_over_and_paired_on_return(classroom):
    room = classroom(opponent="person")
    leaves(room, ana := joins(room, "Ana"))
    ben = joins(room, "Ben")
    assert [one["status"] for one in room.rows()] == ["waiting", "waiting"]
    assert ana.again().scene["names"] == ["Ana", "Ben"]
    assert ben.look().scene["names"] == ["Ben", "Ana"]
    assert len(room.rows()) == 2


def test_the_partner_of_a_removed_pupil_keeps_their_seat_and_score(classroom):
    room = classroom(LONG, opponent="person", seed=3)
    silly, ben = joins(room, "Poo"), joins(room, "Ben")
    finish_hand_together(silly, ben)
    score = ben.view.score
    room.remove("Poo")
    silly.goodbye()
    assert (ben.look().linked["other"], row(room, "Ben")["status"]) == ("open", "waiting")
    joins(room, "Cy")
    assert (ben.look().scene["names"], ben.view.seat, ben.view.score) == (["Ben", "Cy"], 1, score)


@pytest.mark.parametrize("opponent", ["easy", 1300, "person"])
def test_after_a_restart_the_class_goes_on_where_it_was(classroom, opponent):
    room = classroom(LONG, opponent=opponent)
    pupils = [joins(room, name) for name in ("Ana", "Ben", "Cy")]
    if opponent == "person":
        finish_hand_together(*pupils[:2])
    else:
        finish_hand(pupils[0])
    room.joining = False
    link, rows, view = room.link, room.rows(), pupils[0].view
    lose_kernel(room)

    room = classroom()
    assert "matches" in room._scene["earlier"][0]["summary"]
    for waiting in (pupils[0].again(), Guest(link)):
        assert (waiting.goodbye()["reason"], waiting.goodbye()["retry"]) == ("paused", True)
    room.resume()
    back = [one.again() for one in pupils]
    assert (room.link, room.rows(), room.joining, back[0].view) == (link, rows, False, view)
    assert "closes the room" in back[0].ask("download")["refusal"]
    room.close()
    records = [record.dumps() for record in room.records]

    room = classroom()
    with pytest.raises(gin.GinError, match="none to resume"):
        room.resume()
    Wire(room).command("resume", room=room._scene["earlier"][0]["key"])
    assert (room._scene["isClosed"], room._scene["card"]) == (True, None)
    assert [record.dumps() for record in room.records] == records


def test_a_damaged_table_costs_no_other_pupil_their_match(classroom, home):
    room = classroom()
    joins(room, "Ana"), joins(room, "Ben")
    lose_kernel(room)
    min((home / "class-tables").glob("*.jsonl")).write_text("{")
    room = classroom()
    room.resume()
    assert names(room) == ["Ben"]
    assert "set aside" in room._scene["notice"]


class Remembering:
    def __init__(self):
        self.hands_ended = 0

    def on_hand_end(self, view):
        self.hands_ended += 1

    def __call__(self, view):
        return BOT(view)


def test_the_teachers_own_bot_is_copied_for_each_pupil_and_needed_to_resume(classroom):
    room = classroom(LONG, opponent=(own := Remembering()))
    finish_hand(joins(room, "Ana")), joins(room, "Ben")
    copies = [table.state.seats[1].bot for table in room._desk.hosted.room.roster.tables]
    until(lambda: [one.hands_ended for one in (own, *copies)] == [0, 1, 0])
    lose_kernel(room)
    with pytest.raises(gin.GinError, match="playing Remembering"):
        (room := classroom()).resume()
    lose_kernel(room)
    (room := classroom(opponent=own)).resume()
    assert row(room, "Ana")["opponent"] == "Remembering"
    own.lock = threading.Lock()
    with pytest.raises(gin.GinError, match="cannot be copied"):
        classroom(opponent=own)


def test_a_bot_that_fails_is_told_to_the_teacher_without_its_cards(classroom):
    def broken(view):
        raise ValueError(f"I hold {view.hand}")

    room = classroom(opponent=broken)
    assert finish_hand(joins(room, "Ana")).view.outcome
    room._draw()
    assert room._scene["notice"] == "Something failed at Ana's table (ValueError). See room.error."
    assert "I hold" in str(room.error)


def test_a_room_that_cannot_be_saved_as_closed_gives_no_deal_away(classroom, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    room = classroom(SHORT, seed=3)
    ana = finish_match(joins(room, "Ana"))
    monkeypatch.setattr(Store, "put", full)
    assert "not done" in Wire(room).command("close room")
    assert "not done" in Guest(room.link).ask("claim", name="Ben")["refusal"]
    assert ("refusal" in ana.ask("download"), names(room)) == (True, ["Ana"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"opponent": "hard"}, "hard"),
        ({"opponent": "adaptive"}, "your own rating"),
        ({"rules": "oklahoma"}, "gin.Rules"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_bad_arguments_are_refused_before_anything_listens(options, words):
    threads = threading.enumerate()
    with pytest.raises(gin.GinError, match=words):
        gin.classroom(**options)
    assert set(threading.enumerate()) <= set(threads)


# In a process of its own, since a shell changes the one that it is made in.
CELLS = """
from IPython.core.interactiveshell import InteractiveShell
import gin_widget as gin
shell = InteractiveShell.instance()
shell.user_ns["gin"] = gin

def run(arguments, cell="a"):
    shell.run_cell(f"room = gin.classroom({arguments})", cell_id=cell).raise_error()
    return shell.user_ns["room"]

link = run("").link
room = run("opponent='easy'")
assert (room.link, room._scene["terms"]) == (link, "Against Easy, to 100.")
seat = gin.join(link, name="Ana")
for arguments, is_told in (("opponent='easy'", False), ("opponent='expert'", True)):
    old, room = room, run(arguments)
    assert (old.comm, room.link, bool(room._scene["notice"])) == (None, link, is_told)
    assert [(row["opponent"], row["connected"]) for row in room.rows()] == [("Easy", True)]
other = run("", cell="b")
assert other.link != link
other.resume()
assert (other.link, other.rows()) == (link, room.rows())
"""


def test_running_the_cell_again_keeps_the_class_and_a_script_ends_without_closing_it(classroom):
    ended = subprocess.run(
        [sys.executable, "-c", CELLS], capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stderr) == (0, ""), ended.stdout
    (room := classroom()).resume()
    assert (names(room), room.joining) == (["Ana"], True)
