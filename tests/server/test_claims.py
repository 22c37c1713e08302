"""Who gets the seat: the first claim, later ones, and links that are withdrawn."""

import re
from urllib.request import ProxyHandler, build_opener

import pytest

import gin_widget as gin
from gin_widget.live.linked.table_entrance import MOST_CLAIMS
from tests.samples import DEFENDER, KNOCKER, drawn
from tests.server.guests import SHORT, Guest, play_match, play_moves, seated, until
from tests.widgets.wire import Wire

KEY = "a key of twenty-two letters"


def test_opening_a_link_takes_no_seat(invite):
    table = invite()
    build_opener(ProxyHandler({})).open(table.link).read()
    Guest(table.link).drop()
    assert table.invitation.guest is None
    tokens = table.link.partition("#")[2], seated(table).last["seat"]
    assert all(re.fullmatch("[0-9a-f]{32,}", token) for token in tokens)
    assert len({*tokens, invite().link.partition("#")[2]}) == 3


def test_a_claim_whose_answer_was_lost_is_not_a_second_claim(invite):
    table = invite()
    first = Guest(table.link).do("claim", name="Ben", key=KEY)
    first.drop()
    again = Guest(table.link).do("claim", name="Ben", key=KEY)
    assert (again.last["seat"], again.view) == (first.last["seat"], first.view)
    other = Guest(table.link).do("claim", name="Ben", key=KEY[::-1])
    assert other.last["door"]["waiting"]
    assert {"seat", "scene"}.isdisjoint(other.last)
    Guest(table.link).do("claim", name="Benny", key=KEY[::-1])
    assert table.invitation.claims == ["Benny"]
    table.invitation.withdraw()
    assert "goodbye" not in again.look().last


def test_a_second_claim_waits_and_can_be_turned_away(invite):
    table = invite()
    ben, cy, dee = seated(table), seated(table, "Cy"), seated(table, "Dee")
    assert (cy.last["door"]["taken"], cy.last["door"]["waiting"]) == (True, True)
    assert "not known here" in cy.ask("play", move="pass")["refusal"]
    assert repr(table.invitation) == "<Invitation: seat taken by Ben, 2 waiting>"
    with pytest.raises(gin.GinError, match='who are waiting: "Cy", "Dee"'):
        table.invitation.allow()
    dee.drop()
    until(lambda: table.invitation.claims == ["Cy"])
    table.invitation.refuse("cy")
    assert cy.goodbye()["reason"] == "refused"
    assert "scene" not in cy.last
    assert (ben.view, ben.linked["host"]) == (ben.look().view, None)
    with pytest.raises(gin.GinError, match="Nobody is waiting"):
        table.invitation.allow()


def test_only_so_many_claims_wait(invite):
    table = invite()
    waiting = [seated(table, f"Guest {number}") for number in range(MOST_CLAIMS + 1)]
    assert "Several people" in Guest(table.link).ask("claim", name="Cy")["refusal"]
    assert len(table.invitation.claims) == len(waiting) - 1


def test_a_new_holder_gets_new_cards_and_the_old_one_is_told(invite):
    table = invite(gin.Rules(target=30), seed=3)
    wire, ben = Wire(table), seated(table)
    play_moves(table, ben)
    table.next_round()
    play_moves(table, ben.do("next round"), 3)
    hands, score, cy = (table.hand, ben.view.hand), table.score, seated(table, "Cy")
    (claim,) = until(lambda: wire.scene["linked"]["host"]["claims"])
    assert wire.command("answer claim", id=claim["id"], allow=True) is None

    cy.wait_for(lambda cy: "scene" in cy.last)
    assert (ben.goodbye()["reason"], ben.again().goodbye()["reason"]) == ("replaced", "replaced")
    assert not any("Cy" in frame for frame in ben.frames)
    assert {table.hand, cy.view.hand}.isdisjoint(hands)
    assert (table.score, cy.view.history, cy.linked["chosen"]) == (score, (), None)
    assert cy.scene["notice"] == wire.scene["notice"]
    assert cy.scene["notice"].endswith("seat, so this hand is dealt again.")

    play_moves(table, cy, 3)
    table.close()
    (table := invite()).invitation.resume()
    assert ben.again().goodbye()["reason"] == "replaced"
    back = cy.again()
    assert back.view == cy.view
    play_match(table, back)
    (saved,) = gin.saved_matches()
    assert (saved.record, saved.opponent) == (table.record, "Cy")


def test_a_finished_match_keeps_its_players_when_the_seat_changes_hands(invite):
    table = invite(SHORT, seed=1)
    play_match(table, seated(table))
    cy = seated(table, "Cy")
    table.invitation.allow()
    cy.wait_for(lambda cy: "scene" in cy.last)
    assert "once the match is over" in cy.ask("download")["refusal"]
    assert [saved.opponent for saved in gin.saved_matches()] == ["Ben"]


def test_a_withdrawn_link_opens_nothing_and_the_friend_stays(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    wire, link = Wire(table), table.link
    ben, cy = seated(table), seated(table, "Cy")
    table.invitation.withdraw()
    assert (cy.goodbye()["reason"], Guest(link).goodbye()["reason"]) == ("withdrawn", "unknown")
    assert (table.link, wire.scene["linked"]["host"]["card"]) == (None, None)
    assert "withdrawn" in wire.command("show link")
    assert ben.again().view == ben.view
    table.invitation.renew()
    assert Guest(table.link).last["door"]["taken"]
    assert Guest(link).goodbye()["reason"] == "unknown"


def test_those_at_the_door_see_the_hosts_new_name_and_rules(invite):
    wire = Wire(table := invite())
    guest = Guest(table.link)
    assert wire.command("set name", name="Annie") is None
    assert wire.command("new match", level=None, rules={"target": 40}) is None
    door = guest.wait_for(lambda guest: guest.last["door"]["rules"]["target"] == 40).last["door"]
    assert door["host"] == "Annie"
