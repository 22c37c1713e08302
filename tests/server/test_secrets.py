"""Nobody is shown a card that they may not see, and no token is kept where others could read it."""

import json
import logging
import stat

import pytest
from ipywidgets.embed import embed_data

import gin_widget as gin
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.commands.linked import FOR_A_SEAT
from gin_widget.live.linked.state import TableState
from tests.live.test_protocol import example_message
from tests.samples import DEFENDER, KNOCKER, drawn
from tests.server.guests import SHORT, Guest, drawn_now, play_moves, seated, until
from tests.widgets.wire import Wire

# Each pair differs only in cards that the other seat never sees before the hand ends.
HANDS = {
    "Ana": ("7h 8h 9h 2c 2d 2s Js Qs Ks Kc", "3h 3d 3s Ac 7c 8c Tc Jc Qc Kc"),
    "Ben": ("6h 5h 4c 5c 6c 9c 9d 9s Ad Kd", "4h 4s 5s 6s 7s 8s Jd Qd As Kd"),
}
PROBES = ("take", "discard Js", "discard 3h", "knock Kc", "layoff 6h", "big gin", "done", "?")


def played_out(invite, hands, stock, seed):
    """Two turns each, in which each tries every sort of move out of turn and in it."""
    table = invite(start=gin.deal(hands=hands, upcard="Th", stock=stock, dealer=1, seed=seed))
    wire, ben = Wire(table), seated(table)
    until(lambda: table.your_turn)
    host_saw, guest_saw = [], [ben.frames[0], ben.frames[1].replace(ben.last["seat"], "")]
    moves = [(0, "pass"), (1, "pass"), (0, "draw"), (0, "discard Kc"), (1, "draw")]
    for seat, move in [*moves, (1, "discard Kd")]:
        for probe in PROBES[table.view.phase != "discard" :]:
            if seat or table.view.phase != "discard":
                host_saw.append(wire.command("play", move=probe))
            if not seat or table.view.phase != "discard":
                guest_saw.append(ben.ask("play", move=probe)["refusal"])
        before = len(ben.frames)
        if seat:
            ben.do("play", move=move)
        else:
            table.play(move)
            ben.read()
        guest_saw += ben.frames[before:]
        drawn_now(table)
        shown = table.hand, repr(table), table.record.dumps(), table._repr_mimebundle_()[0]
        scene = wire.scene | {"revision": 0, "linked": wire.scene["linked"] | {"host": 0}}
        host_saw += [*shown[:3], shown[3]["text/html"], scene, table.view.code]
    return host_saw, guest_saw


def test_deals_that_differ_only_in_hidden_cards_give_the_same_bytes(invite):
    (ana, other_ana), (ben, other_ben) = HANDS.values()
    host, guest = played_out(invite, (ana, ben), "4d 5d", 1)
    host_2, guest_2 = played_out(invite, (other_ana, ben), "6d 5d", 2)
    host_3, guest_3 = played_out(invite, (ana, other_ben), "4d 6d", 3)
    assert (guest_2 == guest, host_2 == host) == (True, False)
    assert (host_3 == host, guest_3 == guest) == (True, False)


def test_the_host_cannot_reach_the_friends_cards_until_the_match_is_over(invite, home):
    table = invite(gin.Rules(target=500), seed=3)
    ben = seated(table)
    play_moves(table, ben, 4)
    assert table.record.rounds == []
    play_moves(table, ben)
    table.next_round()
    play_moves(table, ben.do("next round"), 4)
    for _ in ("open", "closed"):
        for name in ("match", "position"):
            with pytest.raises(gin.GinError, match="your friend's cards"):
                getattr(table, name)
        assert [bool(one.result) for one in table.record.rounds] == [True]
        assert len(gin.Study(table.record).record.rounds) == 1
        assert gin.Record(table).rounds[0].views[1] is None
        assert gin.saved_matches() == []
        ordinary = Wire(gin.play("person"))
        assert ordinary.scene["callout"] is None
        (file,) = (home / "matches-by-link").glob("*.jsonl")
        for action in ("resume", "study saved"):
            assert "no longer be read" in ordinary.command(action, name=file.stem)
        table.close()
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700
    assert ben.last["seat"] not in file.read_text()


def test_a_guest_can_send_only_the_commands_of_a_seat(invite, home):
    table = invite(start=drawn(KNOCKER, "4d", DEFENDER, rules=SHORT))
    ben, link = seated(table), table.link
    table.play("knock Kc")
    ben.look().do("play", move="done")
    others = [kind for kind in BoardCommand.members.values() if kind not in FOR_A_SEAT]
    for kind in others:
        ben = ben.again() if len(ben.frames) > 50 else ben  # to stay within the rate
        assert "not known here" in ben.ask(**example_message(kind))["refusal"], kind.action
    assert {"hint", "open", "high scores", "show link", "invite"} < {one.action for one in others}
    assert (table.link, table.error) == (link, None)


@pytest.mark.parametrize(
    "action", ["hint", "explain hint", "why not", "step", "start practice", "study saved", "undo"]
)
def test_the_host_gets_no_help_either(invite, action):
    wire = Wire(table := invite(start=drawn(KNOCKER, "4d", DEFENDER)))
    table.set_state({"_preferences": table._preferences | {"coach": True}})
    seated(table)
    assert table.your_turn
    refusal = wire.command(**example_message(BoardCommand.members[action]))
    assert refusal == "That is not available in a match by link."
    assert wire.command("play", move="discard 8h") is None  # the coach would have stopped it
    assert (table.phase, wire.scene["reasoning"]) == ("draw", None)


def test_no_view_is_sent_while_the_cards_are_covered(invite):
    table = invite()
    assert table._hosting.screen.shown().view is None
    seated(table)
    assert table._hosting.screen.shown().view == table.view


def test_no_token_is_in_widget_state_an_output_or_a_log(invite, caplog, capfd):
    caplog.set_level(logging.DEBUG, "tornado")
    wire = Wire(table := invite(seed=1))
    assert wire.command("show link", sender="view 1") is None
    (answer,) = (sent["content"] for sent in wire.sent if sent["method"] == "custom")
    assert (answer["sender"], answer["card"]["link"]) == ("view 1", table.link)
    ben = seated(table)
    play_moves(table, ben, 3)
    Guest(table.link, hello=False).ask("claim", name=table.link)

    kept = [
        *(sent for sent in wire.sent if sent["method"] != "custom"),
        *(embed_data(table, drop_defaults=False), table._repr_mimebundle_()),
        *(repr(table), repr(table.invitation), table.record.dumps(), caplog.text),
        *capfd.readouterr(),
    ]
    for secret in (table.link.partition("#")[2], ben.last["seat"], answer["card"]["qr"][-200:]):
        assert json.dumps(secret)[1:-1] not in json.dumps(kept)
    assert table.link.partition("#")[2] not in "".join(ben.frames)


def test_an_error_reaches_the_host_and_only_its_type_reaches_the_guest(invite, monkeypatch):
    def failing(state, *_):
        raise KeyError(str(state.match.position.hands))

    table = invite(start=drawn(KNOCKER, "4d", DEFENDER))
    ben = seated(table)
    monkeypatch.setattr(TableState, "after_move", failing)
    refusal = ben.ask("play", move="draw")["refusal"]
    assert refusal == "Something went wrong at the host's end (KeyError)."
    assert isinstance(until(lambda: table.error), KeyError)


def test_the_host_cannot_pick_a_hand_before_the_friend_sits_down(invite):
    table = invite(gin.Rules(target=50), score=(5, 20))
    seen = table.hand
    ben = seated(table)
    assert (table.hand == seen, ben.linked["chosen"]) == (False, None)
    assert (table.view.rules.target, table.score) == (50, (5, 20))
    table.close()
    (again := invite()).invitation.resume()
    assert again.view == table.view


@pytest.mark.parametrize(
    ("given", "chosen", "score"),
    [
        ({"seed": 0}, "seed", [0, 0]),
        ({"start": gin.deal(seed=1, score=(90, 5))}, "cards", [5, 90]),
        ({"start": gin.deal(seed=1), "seed": 1}, "both", [0, 0]),
    ],
)
def test_the_friend_is_told_what_the_host_chose_before_they_agree(invite, given, chosen, score):
    table = invite(**given)
    seen, door = table.hand, Guest(table.link).last["door"]
    ben = seated(table)
    assert (door["chosen"], door["headStart"], table.hand) == (chosen, score, seen)
    table._hosting.screen.offer(table._hosting.hosted.table.state.terms)  # as a changed cell does
    offer = ben.look().linked["offer"]
    assert (offer["chosen"], offer["headStart"]) == (chosen, score)
