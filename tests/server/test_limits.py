"""What the listener serves, what it refuses, and that one guest cannot hold up another."""

import json
import socket
import threading
from http.client import HTTPConnection

import pytest
import websocket

from gin_widget.server import limits, listener
from gin_widget.server.addresses import bind
from gin_widget.widgets import attendance
from tests.samples import DEFENDER, KNOCKER, drawn
from tests.server.guests import Guest, play_moves, port_of, seated, until
from tests.widgets.wire import Wire


def fetched(port, path, method="GET"):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(method, path)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def free_port(invite):
    table = invite()
    port = port_of(table.link)
    table.close()
    return port


def test_it_serves_the_page_and_nothing_else(invite):
    port = port_of(invite().link)
    for path in ("/", "/?from=chat", "/guest.js", "/guest.css"):
        response = fetched(port, path)
        assert (response.status, response.getheader("Referrer-Policy")) == (200, "no-referrer")
        assert "script-src 'self';" in response.getheader("Content-Security-Policy")
    for path in ("/table.js", "/../table.py", "/api/kernels", "/files/", "/guest.js/", "/guestxjs"):
        assert fetched(port, path).status == 404
    assert fetched(port, "/", "POST").status == 405


def test_a_socket_is_only_for_our_own_page(invite):
    table = invite()
    base = table.link.partition("/#")[0]
    assert "door" in Guest(table.link, suppress_origin=False, origin=base).last
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Guest(table.link, suppress_origin=False, origin=origin)


def test_behind_a_proxy_it_answers_with_the_prefix_or_without(invite):
    port = free_port(invite)
    table = invite(url="https://club.example/gin", port=port)
    assert table.link.startswith("https://club.example/gin/#")
    for path in ("/", "/gin/"):
        link = f"http://127.0.0.1:{port}{path}#{table.link.partition('#')[2]}"
        assert "door" in Guest(link, suppress_origin=False, origin="https://club.example").last
        assert fetched(port, f"{path}guest.js").status == 200


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("play", "must be a JSON object"),
        ("[" * 4000, "must be a JSON object"),
        ("[]", "must be a JSON object"),
        ('{"action": ["play"]}', "not known here"),
        ('{"action": "play", "move": null}', 'cannot have None as "move"'),
        ('{"action": "play", "move": "\\ud800", "moment": {}}', "moved on"),
        (json.dumps({"action": "say", "phrase": "x" * 5000}), "at most 4,096 characters"),
    ],
    ids=range(7),
)
def test_a_malformed_message_is_refused_and_the_seat_plays_on(invite, text, refusal):
    table = invite(seed=1)
    ben = seated(table)
    ben.socket.send(text)
    assert refusal in ben.read()["refusal"]
    play_moves(table, ben, 2)
    assert (len(ben.view.history), table.error) == (2, None)


def test_a_socket_needs_a_token_first_and_soon(invite, monkeypatch):
    table = invite()
    assert '"hello"' in Guest(table.link, hello=False).ask("claim", name="Ben")["refusal"]
    assert Guest(table.link, "\ud800").goodbye()["reason"] == "unknown"
    monkeypatch.setattr(limits, "SECONDS_FOR_HELLO", 0.05)
    assert Guest(table.link, hello=False).goodbye()["reason"] == "limit"


def test_a_flood_or_a_huge_message_closes_only_its_own_socket(invite):
    table, other = invite(seed=1), invite(seed=2)
    ben, cy = seated(table), seated(other, "Cy")
    for _ in range(2 * limits.MESSAGES_AT_ONCE):
        if "goodbye" in ben.ask("ping"):
            break
    assert (ben.goodbye()["reason"], ben.goodbye()["retry"]) == ("limit", True)
    ben = ben.again()
    ben.socket.send("x" * (limits.LONGEST_FRAME + 1))
    assert ben.socket.recv_frame().data.endswith(b"message too big")
    play_moves(other, cy, 3)
    assert len(cy.view.history) == 3


def test_moves_do_not_count_against_the_rate(invite, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 4)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    ben = seated(table)
    table.play("discard 4d")
    for _ in range(4):
        ben.wait_for(lambda ben: ben.view.turn == 1).do("play", move="draw")
        ben.do("play", move=f"discard {ben.view.history[-1].card}")
        table.play("draw")
        table.play(f"discard {table.view.history[-1].card}")
    assert "goodbye" not in ben.last


def test_past_a_limit_the_refusal_is_clear_and_the_table_plays_on(invite, monkeypatch):
    table = invite(seed=1)
    ben = seated(table)
    screens = [ben.again() for _ in range(limits.MOST_SCREENS_AT_A_SEAT)]
    assert ben.goodbye()["reason"] == "elsewhere"
    monkeypatch.setattr(limits, "MOST_SOCKETS", len(screens))
    assert "Too many people" in Guest(table.link, hello=False).goodbye()["text"]
    monkeypatch.setattr(limits, "MOST_TABLES", 1)
    with pytest.raises(ValueError, match="tables are open already"):
        invite()
    play_moves(table, screens[0], 3)
    assert screens[-1].look().view == screens[0].view


def test_a_slow_observer_holds_up_nobody_but_the_host(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    ben, is_stuck, is_free = seated(table), threading.Event(), threading.Event()
    table.play("discard 4d")
    table.observe(lambda _: (is_stuck.set(), is_free.wait(20)), "phase")
    ben.look().do("play", move="draw")
    assert is_stuck.wait(10)
    ben.do("play", move="discard Kd").do("say", phrase="Oops")
    is_free.set()
    assert (table.your_turn, table.view.upcard) == (True, "Kd")


def test_the_observers_of_two_tables_can_read_each_other(invite):
    def on_change(_):
        together.wait(10)
        seen.append([table.phase for table in tables])

    tables = [invite(start=drawn(KNOCKER, "4d", DEFENDER)) for _ in range(2)]
    guests, together, seen = [*map(seated, tables)], threading.Barrier(2), []
    for table in tables:
        table.play("discard Kc")
        table.observe(on_change, "phase")
    for guest in guests:
        guest.look().do("play", move="draw")
    until(lambda: len(seen) == 2)
    assert seen == [["discard", "discard"]] * 2


def test_an_observer_can_play_the_hosts_seat_and_its_error_is_kept(invite):
    def take_turn(_):
        while table.your_turn:
            drawn_card = table.view.history[-1].card
            table.play(f"discard {drawn_card}" if table.phase == "discard" else "draw")

    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    table.observe(take_turn, "your_turn")
    heard = []
    table.observe(lambda change: heard.append(change.new), "phase")
    ben = seated(table)
    for _ in range(3):
        ben.wait_for(lambda ben: ben.view.turn == 1).do("play", move="draw")
        ben.do("play", move=f"discard {ben.view.history[-1].card}")
    ben.wait_for(lambda ben: ben.view.turn == 1)
    until(lambda: heard[-1] == "draw")  # observers hear of a move a moment after the guest does
    table.observe(lambda _: 1 / 0, "phase")
    ben.do("play", move="draw")
    assert isinstance(until(lambda: table.error), ZeroDivisionError)


def test_the_friend_sees_that_the_hosts_page_has_gone(invite, monkeypatch):
    wire = Wire(table := invite())
    ben = seated(table)
    for request, sender, seen in [
        ("here", "a", "here"),
        ("here", "b", "here"),
        ("gone", "a", "here"),
        ("gone", "b", "away"),
        ("here", "c", "here"),
    ]:
        assert wire.raw({"request": request, "sender": sender}) is None
        assert ben.look().linked["other"] == seen
    monkeypatch.setattr(attendance, "SECONDS_OF_SILENCE", 0.01)
    wire.raw({"request": "here", "sender": "c"})
    assert ben.wait_for(lambda ben: ben.linked["other"] == "away")


def test_a_socket_that_does_not_read_skips_scenes_and_holds_nothing_up(invite, monkeypatch):
    def with_a_small_buffer(wanted, last_port):
        listening, address = bind(wanted, last_port)
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return listening, address

    monkeypatch.setattr(listener, "bind", with_a_small_buffer)
    wire = Wire(table := invite(seed=1))
    ben = seated(table, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)])
    other_screen = ben.again()
    for number in range(1, 61):
        wire.command("say", phrase="Hello")
        assert other_screen.read()["scene"]["linked"]["said"]["number"] == number
    while not ben.linked["said"] or ben.linked["said"]["number"] < 60:
        ben.read()
    assert len(ben.frames) < 30
