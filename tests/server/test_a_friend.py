"""A host in Python and a friend on a socket, from the link to the rematch."""

import socket

import pytest

import gin_widget as gin
from gin_widget.server import guest_reviews
from tests.samples import CLUB, DEFENDER, FIFTIETH, KNOCKER, before_the_last_discard, drawn
from tests.server.guests import (
    BOT,
    SHORT,
    Guest,
    drawn_now,
    play_match,
    play_moves,
    port_of,
    seated,
    to_guests_turn,
    until,
)
from tests.widgets.wire import Wire


def about_to_win(invite, **options):
    """Ana has 4 deadwood once she throws the king, and Ben can lay off."""
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER, rules=SHORT), **options)
    return table, seated(table)


def test_a_whole_match_is_the_one_that_its_seed_deals(invite):
    table = invite(rules := gin.Rules(target=30), seed=3)
    ben = Guest(table.link)
    assert ben.last["door"] | {"rules": 0} == {
        "kind": "invitation",
        "host": "Ana",
        "rules": 0,
        "headStart": [0, 0],
        "chosen": "seed",
        "taken": False,
        "waiting": False,
    }
    assert table.invitation.guest is None
    ben.do("claim", name=" Ben ")
    assert (ben.scene["names"], ben.scene["seating"]) == (["Ben", "Ana"], "link")
    play_match(table, ben)

    match = gin.Match(rules, seed=3)
    while not match.result:
        turn = match.position.turn
        match = match.next_round() if turn is None else match.play(BOT(match.position.view(turn)))
    assert len(match.rounds) > 1
    assert (table.match, ben.view, table.score) == (match, match.position.view(1), match.score)
    verdicts = [one["sheet"]["result"]["verdict"][:3] for one in (table._scene, ben.scene)]
    assert verdicts == [["You", "Ana"], ["Ben", "You"]][match.result.winner]
    (saved,) = gin.saved_matches()
    assert (saved.player, saved.opponent, saved.totals) == ("Ana", "Ben", match.result.totals)
    assert saved.record == table.record


@pytest.mark.parametrize(
    "rules",
    [CLUB, gin.Rules(oklahoma=True), FIFTIETH, gin.Rules(eleven_card_deal=True)],
    ids=["hollywood", "oklahoma", "fiftieth", "eleven"],
)
def test_other_rules_and_a_head_start_last_through_a_restart(invite, rules):
    table = invite(rules, score=(30, 5), seed=2)
    ben = seated(table)
    assert (ben.last["door"]["headStart"], ben.scene["headStart"]) == ([5, 30], [5, 30])
    play_moves(table, ben)
    table.next_round()
    ben.do("next round")
    play_moves(table, ben, 3)
    table.close()
    again = invite()
    again.invitation.resume()
    assert (again.view, ben.again().view) == (table.view, ben.view)
    assert (again.view.rules, again.score, again.record) == (rules, table.score, table.record)


def test_the_fiftieth_card_is_offered_to_the_friend(invite):
    table = invite(start=before_the_last_discard("Ts"))
    ben = seated(table)
    table.play("discard Ts")
    assert ben.look().scene["round"]["lastCard"] == "offered"
    ben.do("play", move="take").do("play", move="knock Kc")
    assert (table.phase, ben.linked["chosen"]) == ("over", "cards")


def test_the_table_waits_with_its_cards_covered(invite):
    wire = Wire(table := invite(start=drawn(KNOCKER, "4d")))
    assert (wire.scene["linked"]["other"], wire.scene["round"]["covered"]) == ("open", 11)
    assert repr(table) == "<Table of Ana, with a seat open for a friend>"
    with pytest.raises(gin.GinError, match="Nobody has taken the other seat"):
        table.play("discard Kc")
    assert not table.your_turn
    seated(table)
    assert table.your_turn
    assert (wire.scene["linked"]["other"], wire.scene["round"]["covered"]) == ("here", 0)
    assert repr(table).startswith("<Table of Ana against Ben, 0 to 0")


def test_each_sees_when_the_other_drops_out_and_comes_back(invite):
    table, ben = about_to_win(invite)
    assert ben.linked["other"] == "here"
    ben.drop()
    until(lambda: table._scene["linked"]["other"] == "away")
    assert ben.again().view == ben.view
    until(lambda: table._scene["linked"]["other"] == "here")


def test_the_next_hand_is_dealt_when_both_are_ready(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    ben = seated(table)
    assert "still being played" in ben.ask("next round")["refusal"]
    table.play("knock Kc")
    ben.look().do("play", move="done").do("next round").do("next round")
    drawn_now(table)
    assert (table.phase, table._scene["linked"]["ready"]) == ("over", [False, True])
    table.next_round()
    ben.wait_for(lambda ben: ben.view.phase == "offer")
    assert (table.phase, ben.linked["ready"]) == ("offer", [False, False])


def test_a_phrase_is_heard_and_makes_no_move_stale(invite):
    table, ben = about_to_win(invite)
    wire = Wire(table)
    until(lambda: table.your_turn)
    seen = wire.scene["revision"]
    ben.do("say", phrase="Good luck")
    said = until(lambda: wire.scene["linked"]["said"])
    assert said == {"number": 1, "by": 1, "text": "Good luck"}
    assert wire.command("play", move="discard Kc", revision=seen) is None
    assert "moved on" in wire.command("play", move="draw", revision=seen)
    assert 'cannot have "<b>"' in ben.ask("say", phrase="<b>")["refusal"]


def test_a_move_that_is_sent_again_is_made_once(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    ben = to_guests_turn(table, seated(table))
    moment = ben.linked["moment"]
    ben.do("play", move="done").drop()
    table.close()
    (table := invite()).invitation.resume()
    again = ben.again()
    assert "refusal" not in again.ask("play", move="done", moment=moment)
    assert again.ask("play", move="layoff 6h", moment=moment)["stale"]
    assert again.ask("play", move="done", moment=None)["stale"]
    assert again.view == ben.view


def test_a_friend_cannot_move_for_the_host(invite):
    table, ben = about_to_win(invite)
    for move in ("discard Kc", "discard Ad", "discard 3c"):
        assert ben.ask("play", move=move)["refusal"] == "It is \u2068Ana\u2069's turn."
    assert "refusal" in ben.ask("best layoffs")
    assert len(table.hand) == 11


def test_a_rematch_needs_both_and_has_fresh_cards(invite):
    table = invite(SHORT, seed=1)
    ben = seated(table)
    assert "once this match is over" in ben.ask("rematch")["refusal"]
    play_match(table, ben)
    first = table.match
    ben.do("rematch")
    assert table.phase == "over"
    drawn_now(table)
    assert table._scene["linked"]["rematch"] == [False, True]
    table.new_match()
    assert (ben.look().linked["chosen"], table.score, table.phase) == (None, (0, 0), "offer")
    play_match(table, ben)
    assert "1" not in str(table.match.seed).split("/")
    assert table.match.rounds[0].deal != first.rounds[0].deal
    assert len(gin.saved_matches()) == 2


def test_a_new_match_is_an_offer_that_the_friend_may_decline(invite):
    table = invite(seed=1)
    table.new_match(rules=gin.Rules(target=50))
    ben = seated(table)
    play_moves(table, ben, 4)
    before = table.view
    table.new_match(rules=gin.Rules(target=60), score=(10, 0))
    offer = ben.look().linked["offer"]
    assert (offer["rules"]["target"], offer["headStart"]) == (60, [0, 10])
    ben.do("rematch", wanted=False)
    assert (table.view, before.rules.target, ben.linked["offer"]) == (before, 50, None)
    table.new_match(rules=gin.Rules(target=60))
    assert ben.do("rematch").view.rules.target == 60

    (left,) = gin.saved_matches()
    assert left.status == "abandoned"
    wire = Wire(gin.play("person"))
    assert "cannot be resumed" in wire.command("resume", name=left.name)


def test_a_match_by_link_is_for_two_people(invite):
    table, _ = about_to_win(invite)
    for call in (lambda: table.new_match("easy"), lambda: table.new_match(names="ab"), table.step):
        with pytest.raises(gin.GinError, match=r"friend|own name|Two people"):
            call()


def test_afterwards_each_has_their_review_and_the_record(invite):
    table, ben = about_to_win(invite)
    wire = Wire(table)
    for action in ("review", "download"):
        assert "once the match is over" in ben.ask(action)["refusal"]
        assert "once the match is over" in wire.command(action)
    table.play("knock Kc")
    ben.look().do("play", move="done")
    file = ben.ask("download")["delivery"]
    record = gin.loads(file["text"])
    assert (file["name"], record.own_seat) == ("Ana against Ben.gin", 1)
    assert record.result == table.record.result == table.match.result
    review = ben.ask("review")["review"]["replay"]["review"]
    assert review["players"] == ["Ben"]

    drawn_now(table)
    assert wire.command("review") is None
    assert wire.scene["study"]["tab"]["name"] == "review"
    ben.do("say", phrase="Good game")
    assert wire.command("go", way="on") is None
    assert wire.command("leave study") is None
    assert wire.scene["linked"]["said"]["text"] == "Good game"


def test_the_review_is_sent_before_a_closing_table_says_goodbye(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER, rules=SHORT))
    ben = seated(table, views=False)
    table.play("knock Kc")
    ben.look().do("play", move="done")
    table.close()
    assert ben.goodbye()["text"] == "\u2068Ana\u2069 has closed the table."
    assert ben.last["review"]["replay"]["review"]["players"] == ["Ben"]


def test_a_table_that_is_closed_at_once_still_has_the_friends_last_move(invite):
    table, ben = about_to_win(invite)
    table.play("knock Kc")
    with table._lock:  # so that the move is not shown before the table closes
        ben.look().do("play", move="done")
        table.close()
    assert (table.phase, table.score) == ("over", table.match.score)


def test_nothing_listens_once_the_last_table_is_closed(invite):
    first, second = invite(), invite(name="Cy")
    port = port_of(first.link)
    assert port_of(second.link) == port
    ben, dee, stranger = seated(first), seated(second, "Dee"), Guest(first.link)
    assert (ben.scene["names"][1], dee.scene["names"][1]) == ("Ana", "Cy")
    link = first.link
    first.close()
    assert (ben.goodbye()["reason"], stranger.goodbye()["reason"]) == ("closed", "closed")
    assert Guest(link).goodbye()["reason"] == "unknown"
    play_moves(second, dee, 2)
    second.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    assert (first.link, len(first.view.hand)) == (None, 10)
    with pytest.raises(gin.GinError, match="closed"):
        first.play("pass")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ana", "ana (2)"),
        ("You", "You (player)"),
        ("Expert", "Expert (player)"),
        ("Rated 1400", "Rated 1400 (player)"),
        ("\u202eBen\x1b\n Bo\ud83d", "Ben Bo"),
        ('<img src=x> "As"', '<img src=x> "As"'),
    ],
)
def test_a_name_stays_text_and_is_nobody_elses(invite, typed, shown):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER, rules=SHORT))
    ben = seated(table, typed)
    assert (ben.scene["names"], table.invitation.guest) == ([shown, "Ana"], shown)
    assert ben.scene["players"][0]["rating"] is None
    table.play("knock Kc")
    ben.look().do("play", move="done")
    assert gin.loads(ben.ask("download")["delivery"]["text"]).names == ("Ana", shown)
    assert "<img src=x>" not in table._repr_mimebundle_()[0]["text/html"]


def test_a_bad_name_takes_no_seat(invite):
    table = invite(name=" ")
    guest = Guest(table.link)
    assert guest.last["door"]["host"] == "Host"
    assert guest.ask("claim", name=" \u200b")["refusal"] == "Type your name first."
    assert "at most 40" in guest.ask("claim", name="x" * 41)["refusal"]
    assert 'cannot have 7 as "name"' in guest.ask("claim", name=7)["refusal"]
    assert table.invitation.guest is None
    with pytest.raises(gin.GinError, match="A name is text"):
        invite(name=7)


def test_any_table_can_invite_a_friend_and_then_go_back():
    table = gin.play("easy", rules=gin.Rules(target=50), seed=7, open_hands=True, coach=True)
    wire = Wire(table)
    while table.view.turn != 0:
        table.step()
    table.play(BOT(table.view))
    before = table.position
    assert (table.link, table.invitation) == (None, None)
    assert wire.command("invite", name="Ana") is None
    ben = seated(table)
    assert (ben.view.rules.target, ben.linked["chosen"]) == (50, None)
    assert ben.view.hand != before.deal.hands[1]
    assert table.hand != before.deal.hands[0]
    assert wire.scene["round"]["openHand"] is None
    assert wire.command("close table") is None
    assert ben.goodbye()["reason"] == "closed"
    assert (table.position, table.link, wire.scene["linked"]) == (before, None, None)
    table.close()


def test_an_offer_is_accepted_even_if_the_host_moves_at_that_moment(invite):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    ben = seated(table)
    table.new_match(rules=SHORT)
    moment = ben.look().linked["moment"]
    table.play("discard Kc")
    view = ben.do("rematch", moment=moment).view
    assert view.rules == SHORT
    assert ben.do("rematch", moment=moment).view == view


def test_a_review_that_a_rematch_overtakes_is_not_sent(invite, monkeypatch):
    table, ben = about_to_win(invite)
    table.play("knock Kc")
    ben.look().do("play", move="done").do("rematch")
    monkeypatch.setattr(guest_reviews, "reviewed", lambda *_: table.new_match())
    reply = ben.ask("review")
    assert (reply["scene"]["round"]["ending"], "review" in reply) == (None, False)
