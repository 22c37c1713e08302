"""gin.join, against real tables on loopback."""

import json
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme

import gin_widget as gin
from gin_widget.server import client_socket
from gin_widget.storage.joined_seats import JOINED_SEATS
from tests.server.guests import until
from tests.server.relay import Relay, free_port
from tests.widgets.wire import Wire

SHORT = gin.Rules(target=25)
BOT = gin.bot("standard")


@pytest.fixture
def table(opened):
    """The guest is to take or pass."""
    return opened(gin.invite(name="Ana", start=gin.deal(rules=SHORT, dealer=0, seed=7), seed=7))


@pytest.fixture
def relayed(opened):
    def invite(tls=None):
        relay = opened(Relay(tls))
        url = f"{'https' if tls else 'http'}://127.0.0.1:{relay.port}/club/gin"
        start = gin.deal(rules=SHORT, dealer=0, seed=7)
        return relay, opened(gin.invite(url=url, port=relay.target, start=start, seed=7))

    return invite


def play_out(table, seat, before_each=lambda: None):
    """Plays both sides from one thread. Returns the guest's moves."""
    made = []
    while not table.view.scoreboard.is_over:
        if table.phase == "over":
            table.next_round()
            before_each()
            seat.next_round()
        elif table.your_turn:
            table.play(BOT(table.view))
        else:
            made.append(BOT(until(lambda: seat.your_turn and seat.view)))
            before_each()
            seat.play(made[-1])
    return made


def turns_of(seat):
    for view in seat.turns():
        seat.play(BOT(view))
    return seat.result


def same_match_offline(table):
    match = gin.Match(seed=7, start=gin.deal(rules=SHORT, dealer=0, seed=7))
    while not match.result:
        position = match.position
        match = (
            match.next_round()
            if position.outcome
            else match.play(BOT(position.view(position.turn)))
        )
    return [one.moves for one in match.rounds] == [one.moves for one in table.match.rounds]


def test_a_program_plays_a_match_and_a_rematch(table, opened):
    seat = opened(gin.join(table.link, name="Ben"))
    assert type(seat.view) is gin.View
    assert (seat.names, seat.score, seat.result) == (("Ben", "Ana"), (0, 0), None)
    with pytest.raises(gin.GinError, match="once the match is over"):
        seat.record  # noqa: B018

    def host():
        while not table.view.scoreboard.is_over:
            if table.phase == "over":
                table.next_round()
                until(lambda: table.phase != "over")
            elif until(lambda: table.your_turn or table.phase == "over") and table.your_turn:
                table.play(BOT(table.view))

    with ThreadPoolExecutor(1) as thread:
        hosting = thread.submit(host)
        assert turns_of(seat) == table.match.result
        hosting.result()
    assert same_match_offline(table)
    assert (seat.view, seat.score) == (table.position.view(1), table.score[::-1])
    assert seat.record.result == seat.result
    seat.rematch()
    with pytest.raises(gin.GinError, match=r"still not your turn after 0\.01 seconds"):
        seat.wait(0.01)
    assert Wire(table).command("rematch") is None
    until(lambda: seat.result is None)
    assert (seat.score, seat.view.history) == ((0, 0), ())


def test_a_refused_move_changes_nothing(table, opened):
    seat = opened(gin.join(table.link))
    for move, words in [("draw", "take it or pass"), ("fold", "is not a move")]:
        with pytest.raises(gin.GinError, match=words):
            seat.play(move)
    seat.play("pass")
    with pytest.raises(gin.GinError, match="It is Ana's turn"):
        seat.play("pass")
    with pytest.raises(gin.GinError, match="still being played"):
        seat.next_round()
    table.play("pass")
    seat.play("draw")  # at once, before the news of that pass can have come
    assert [event.kind for event in table.view.history] == ["pass", "pass", "draw"]


@pytest.mark.parametrize("way", ["up", "down"])
def test_no_move_is_lost_or_made_twice_when_it_or_its_answer_is_lost(relayed, opened, way):
    relay, table = relayed()
    seat = opened(gin.join(table.link))
    made = play_out(table, seat, lambda: setattr(relay, "losing", way))
    assert relay.losses >= len(made) > 10
    assert same_match_offline(table)


def test_a_silent_connection_is_given_up_for_a_new_one(relayed, opened, monkeypatch):
    monkeypatch.setattr(client_socket, "SECONDS_OF_SILENCE", 0.2)
    relay, table = relayed()
    seat = opened(gin.join(table.link))
    relay.silence("up", "down")
    seat.play("pass")
    assert table.your_turn


def test_a_long_outage_is_shown_and_ends_a_wait_but_keeps_the_seat(relayed, opened):
    relay, table = relayed()
    seat = opened(gin.join(table.link))
    seat.play("pass")
    wire, seat._patience, relay.is_down = Wire(seat), 0.05, True
    relay.cut()
    until(lambda: "Trying again" in (wire.scene["notice"] or ""))
    assert "connection to the table is lost" in wire.command("say", phrase="Oops")
    with pytest.raises(gin.GinError, match=r"lost\. Your seat is kept"):
        seat.wait()
    table.play("pass")
    relay.is_down = False
    until(lambda: seat.your_turn and wire.scene["notice"] is None)


def test_wss_needs_a_certificate_that_is_trusted(relayed, opened, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    _, table = relayed(tls)
    with pytest.raises(gin.GinError, match="certificate"):
        gin.join(table.link)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    opened(gin.join(table.link)).play("pass")
    assert table.your_turn


def test_joining_again_keeps_the_seat_and_the_cards(table, opened):
    link = table.link
    first = opened(gin.join(link, "Zoë"))
    first.play("take")
    beside = opened(gin.join(link, " zoe\u0308 "))
    first.close()
    with pytest.raises(gin.GinError, match="You have left"):
        first.play("pass")
    table.invitation.withdraw()
    assert opened(gin.join(link, "Zoë")).view == beside.view == first.view
    assert not table.invitation.claims


@pytest.mark.slow
def test_a_script_ends_by_itself_and_its_next_run_has_the_seat(table, opened):
    script = "import sys, gin_widget as gin; gin.join(sys.stdin.read(), name='Ben').play('take')"
    options = {"input": table.link, "text": True, "capture_output": True, "timeout": 60}
    ran = subprocess.run([sys.executable, "-c", script], **options)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")
    assert len(opened(gin.join(table.link, "Ben")).view.hand) == 11


def test_a_second_claim_waits_for_the_host(table, opened):
    ben = opened(gin.join(table.link, "Ben"))
    with pytest.raises(gin.GinError, match=r"has not let you in yet\. Gave up after 0.5 seconds"):
        gin.join(table.link, "Eve", timeout=0.5)
    until(lambda: not table.invitation.claims)
    with ThreadPoolExecutor(1) as thread:
        for name, answer in [("Eve", "refuse"), ("Cy", "allow"), ("Ben", "allow")]:
            joining = thread.submit(gin.join, table.link, name)
            until(lambda: table.invitation.claims)
            getattr(table.invitation, answer)()
            if answer == "refuse":
                assert "kept the seat" in str(joining.exception())
            else:
                assert opened(joining.result()).names[0] == name
                until(lambda: ben._scene["linked"]["ended"])
    with pytest.raises(gin.GinError, match="given to someone else"):
        ben.wait()


def test_a_table_that_cannot_be_joined_says_why(table):
    link, token = table.link, table.link.partition("#")[2]
    cases = [
        (f"http://127.0.0.1:{free_port()}/#{token}", {}, "cannot be reached. The host may have"),
        (link.replace("/#", "/other/#"), {}, r"Something else answers there \(HTTP 404\)"),
        (link.replace(token, token[::-1]), {}, "does not lead to"),
        (link, {"name": " "}, "Give your name"),
        (link, {"name": link}, "at most 40"),
        (link, {"timeout": "soon"}, "timeout must be"),
    ]
    for pasted, options, words in cases:
        with pytest.raises(gin.GinError, match=words) as refusal:
            gin.join(pasted, **options)
        assert token not in str(refusal.value)
    assert table.invitation.guest is None


def test_the_seat_comes_back_when_the_host_resumes(opened):
    relay = opened(Relay())
    options = {"url": f"http://127.0.0.1:{relay.port}", "port": relay.target}
    table = opened(gin.invite(**options))
    seat = opened(gin.join(table.link))
    (table if table.your_turn else seat).play("pass")
    before = until(lambda: seat.view.history and seat.view)
    relay.is_down = True  # as when a kernel stops, the guest hears no goodbye
    relay.cut()
    table.close()
    table, relay.is_down = opened(gin.invite(**options)), False
    table.invitation.resume()
    (table if table.your_turn else seat).play("pass")
    until(lambda: len(seat.view.history) == 2)
    assert seat.view.hand == before.hand


def test_the_widget_takes_clicks_and_holds_no_token(table, opened):
    wire = Wire(seat := opened(gin.join(table.link, "Ben")))
    revision = wire.scene["revision"]
    assert Wire(table).command("say", phrase="Good luck") is None
    until(lambda: wire.scene["linked"]["said"])
    wire.command("play", move="draw", sender="mine")
    until(lambda: any(one.get("content", {}).get("sender") == "mine" for one in wire.sent))
    assert wire.raw({"action": "play", "move": "pass", "revision": revision}) is None
    until(lambda: table.your_turn and wire.scene["round"]["turn"] == 1)
    assert "moved on" in wire.raw({"action": "play", "move": "pass", "revision": revision})
    assert "not known" in wire.command("hint")
    assert "once the match is over" in wire.command("review")

    play_out(table, seat)
    record = seat.record
    tokens = [table.link.partition("#")[2], *(one.token for one in JOINED_SEATS.all())]
    table.close()
    until(lambda: wire.scene["linked"]["ended"])
    wire.command("download")
    assert gin.loads(wire.sent[-1]["content"]["delivery"]["text"]).result == record.result
    assert wire.command("review") is None
    assert wire.scene["study"]
    wire.command("leave study")
    assert not wire.scene["study"]
    shown = json.dumps([wire.sent, seat.get_state(), seat._repr_mimebundle_(), repr(seat)])
    assert len(tokens) == 2
    assert not any(token in shown for token in tokens)
    assert seat.error is None
