"""`gin-widget serve`: its lobby, its tables through restarts and old age, and what it prints."""

import os
import signal
import time
from types import SimpleNamespace

import pytest

import gin_widget as gin
from gin_widget.cli import serve
from gin_widget.cli.commands import main
from gin_widget.live.linked.tokens import new_token
from gin_widget.live.lobby import served_tables
from gin_widget.live.lobby.lobby import Lobby
from gin_widget.live.lobby.served_tables import TABLES, ServedTables
from gin_widget.server.addresses import choose_address
from gin_widget.server.listener import listen
from tests.server.guests import BOT, Guest, until
from tests.server.pupils import finish_hand, finish_hand_together, finish_match, has_the_move
from tests.server.serving import Served

DAY = 24 * 3600


@pytest.fixture
def lobby(monkeypatch):
    """In this process, with three tables at the most, and a clock that the test moves."""
    listener, token, told = listen(choose_address("127.0.0.1")), new_token(), []
    tables = ServedTables(listener, 3, told.append)
    listener.add(entrance := Lobby(token, tables))
    found = SimpleNamespace(link=listener.link(token), tables=tables, told=told, ahead=0)
    clock = SimpleNamespace(time=lambda: time.time() + found.ahead)
    monkeypatch.setattr(served_tables, "time", clock)
    yield found
    entrance.pause()
    listener.remove(entrance)


def opens(lobby, name="Ana", **choice):
    return Guest(lobby.link).do("claim", name=name, **choice)


def with_a_friend(lobby, **choice):
    ana = opens(lobby, opponent="person", **choice)
    link = ana.ask("show link")["card"]["link"]
    return ana, Guest(link).do("claim", name="Ben")


def leave(lobby, *guests):
    for guest in guests:
        guest.drop()
    names = {one.scene["names"][0] for one in guests}

    def have_left():
        with lobby.tables.lock:
            in_use = [one.table for one in lobby.tables._in_memory.values() if one.visitors]
        return not any(names & {*table.state.names} for table in in_use)

    until(have_left)


def test_anyone_with_the_link_plays_a_level_under_the_rules_that_they_choose(lobby):
    ana = opens(lobby, opponent="easy", rules={"oklahoma": True, "target": 1})
    assert (ana.scene["names"], ana.view.rules.oklahoma) == (["Ana", "Easy"], True)
    assert ana.linked["host"] is None
    assert "not known" in ana.ask("new link")["refusal"]
    record = gin.loads(finish_match(ana).ask("download")["delivery"]["text"])
    assert record.result
    assert not ana.do("rematch").view.outcome
    assert gin.saved_matches() == []


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"opponent": "adaptive"}, "The opponent must be"),
        ({"rules": {"target": 0}}, "arget"),
        ({"rules": {"colour": 1}}, "no rule"),
        ({"name": " "}, "name"),
    ],
)
def test_a_bad_choice_opens_no_table(lobby, choice, words):
    guest = Guest(lobby.link)
    assert words in guest.ask("claim", **{"name": "Ana", **choice})["refusal"]
    assert (len(lobby.tables), TABLES.keys()) == (0, [])
    assert guest.do("claim", name="Ana").scene["names"] == ["Ana", "Standard"]


def test_the_opener_is_the_host_of_that_table_and_the_friend_is_not(lobby):
    ana, ben = with_a_friend(lobby)
    assert (ben.scene["names"], ben.linked["host"]) == (["Ben", "Ana"], None)
    assert lobby.link.partition("#")[2] not in ben.link + "".join(ben.frames)
    assert "not known" in ben.ask("withdraw")["refusal"]
    cy = Guest(ben.link).do("claim", name="Cy")
    (claim,) = ana.look().linked["host"]["claims"]
    ana.do("answer claim", id=claim["id"], allow=True)
    assert cy.wait_for(lambda guest: "scene" in guest.last).scene["names"] == ["Cy", "Ana"]
    assert ben.goodbye()["reason"] == "replaced"
    ana.do("withdraw")
    assert Guest(ben.link).goodbye()["reason"] == "unknown"
    assert ben.again().goodbye()["reason"] == "replaced"
    assert (cy.again().linked["host"], ana.again().linked["host"]["card"]) == (None, None)


def test_past_the_limit_a_new_table_is_refused_and_the_others_play_on(lobby):
    guests = [opens(lobby, name) for name in ("Ana", "Ben", "Cy")]
    late = Guest(lobby.link)
    assert "All 3 tables" in late.ask("claim", name="Di")["refusal"]
    assert finish_hand(guests[0]).view.outcome
    leave(lobby, guests[1])
    late.do("claim", name="Di")
    assert guests[1].again().scene["names"][0] == "Ben"


def test_a_table_that_is_left_goes_to_disk_and_after_a_month_goes_away(lobby):
    stays, back, gone = (finish_hand(opens(lobby, name)) for name in ("Ana", "Ben", "Cy"))
    leave(lobby, back, gone)
    lobby.ahead = 29 * DAY
    lobby.tables.tidy()
    assert (len(lobby.tables._in_memory), len(TABLES.keys())) == (1, 3)
    again = back.again()
    assert again.view == back.view
    leave(lobby, again)
    lobby.ahead = 31 * DAY
    lobby.tables.tidy()
    assert gone.again().goodbye()["reason"] == "unknown"
    assert len(TABLES.keys()) == 2
    assert back.again().view == back.view
    assert not stays.do("next round").view.outcome


def test_a_flood_of_tables_pushes_out_no_match_that_is_under_way(lobby, monkeypatch):
    monkeypatch.setattr(served_tables, "MOST_KEPT", 2)
    playing = finish_hand(opens(lobby, rules={"target": 500}))
    unplayed = opens(lobby, "Ben", opponent="person")
    leave(lobby, playing, unplayed)
    assert "no room" in Guest(lobby.link).ask("claim", name="Cy")["refusal"]
    lobby.ahead = 2 * DAY
    lobby.tables.tidy()
    opens(lobby, "Cy")
    assert unplayed.again().goodbye()["reason"] == "unknown"
    assert playing.again().view == playing.view


def test_a_damaged_table_is_set_aside_and_told_of(lobby):
    leave(lobby, ana := opens(lobby))
    lobby.ahead = DAY
    lobby.tables.tidy()
    TABLES.path(*TABLES.keys()).write_text("{")
    assert ana.again().goodbye()["reason"] == "unknown"
    assert "set aside" in lobby.told[0]


@pytest.mark.skipif(os.name != "posix", reason="It sends signals.")
def test_the_link_and_the_matches_outlast_a_restart_and_no_token_is_printed(home, capsys):
    with Served(home) as first:
        ana, ben = with_a_friend(first)
        finish_hand_together(ana, ben)
        cy = opens(first, "Cy").wait_for(has_the_move)
        cy.do("play", move=str(BOT(cy.view))).wait_for(has_the_move)
        assert main(["serve", "--host", "127.0.0.1"]) == 1
        assert "running already" in capsys.readouterr().err
        first.process.send_signal(signal.SIGINT)
        for guest in (ana, ben, cy):
            assert (guest.goodbye()["reason"], guest.goodbye()["retry"]) == ("paused", True)
            guest.drop()
        code, rest = first.end()
    assert (code, rest.split()[0]) == (0, "Stopped.")
    assert "#" not in first.said + rest
    assert "can open this link" in first.said
    assert (home / "lobby").stat().st_mode & 0o077 == 0

    with Served(home, "--print-link") as second:
        assert (second.link, first.link in second.said.splitlines()) == (first.link, True)
        assert "2 tables are kept" in second.said
        assert [one.again().view for one in (ana, ben, cy)] == [ana.view, ben.view, cy.view]
        assert ana.again().ask("show link")["card"]["link"] == ben.link

    with Served(home, "--new-link") as third:
        assert Guest(first.link).goodbye()["reason"] == "unknown"
        assert Guest(third.link).last["door"]["kind"] == "lobby"
        assert cy.again().view == cy.view
        assert third.stop()[0] == 0


def test_a_terminal_is_shown_the_link_and_its_code(monkeypatch, capsys, home):
    def interrupt(_seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr(serve, "time", SimpleNamespace(sleep=interrupt))
    monkeypatch.setattr(serve, "signal", SimpleNamespace(**vars(signal) | {"signal": lambda *_: 0}))
    assert main(["serve", "--url", "https://example.org/gin"]) == 0
    said = capsys.readouterr().out
    assert (home / "lobby" / "link.txt").read_text(encoding="utf-8") in said
    assert "https://example.org/gin/#" in said
    assert "█" in said


def test_a_bad_address_is_explained_in_the_commands_own_terms(capsys):
    assert main(["serve", "--host", "8080"]) == 1
    assert capsys.readouterr().err.endswith("Give a port as --port.\n")
