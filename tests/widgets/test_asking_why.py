"""The ways between a reason and its steps, along a hand's moves, and out of a study and back."""

import pytest

import gin_widget as gin
from gin_widget.live.scenes.reasoning import advice_of, as_a_verb
from tests.samples import KNOCKER, defending, drawn, finished_round, on_offer
from tests.widgets.wire import Wire

WAITS = "gin1jnxadam2qcalgiq6aevaeoqbcqbbeajjaivteoqceezq"


def played():
    return finished_round(gin.Match(seed=2), [gin.bot("easy"), gin.bot()])


def at_a_hint():
    wire = Wire(gin.play(start=WAITS, seed=1))
    wire.command("hint")
    return wire


def watching():
    return Wire(gin.watch("expert", "expert", start=WAITS, seed=1, paused=True))


def after_a_hand():
    wire = Wire(gin.play("expert", start=played().position))
    history = wire.widget.view.history
    wire.command("why", event=next(at for at, event in enumerate(history) if event.seat == 1))
    return wire


def asking_expert():
    wire = Wire(gin.Study(gin.Record(played())))
    wire.command("tab", tab="expert")
    return wire


def at_a_mistake():
    wire = Wire(gin.Study(gin.Record(played())))
    wire.command("tab", tab="review")
    wire.command("mistake", id=wire.scene["study"]["tab"]["content"]["mistakes"][0]["id"])
    return wire


@pytest.mark.parametrize("asked", [at_a_hint, watching, after_a_hand, asking_expert, at_a_mistake])
def test_the_steps_lead_back_to_the_same_reason_and_keep_its_buttons(asked):
    wire = asked()
    reason = wire.scene["reasoning"]
    assert wire.switch() is None
    steps = wire.scene["reasoning"]
    assert steps["pages"][-1]["title"] == "The choice"
    for part in ("replies", "closable", "advice"):
        assert steps[part] == reason[part]
    assert wire.switch() is None
    assert wire.scene["reasoning"] == reason


def test_why_walks_along_every_move_and_stays_in_the_steps():
    wire, places = after_a_hand(), []
    wire.switch()
    assert wire.scene["reasoning"]["walk"]["earlier"] is None
    while later := wire.scene["reasoning"]["walk"]["later"]:
        assert wire.command(**later) is None
        shown = wire.scene["reasoning"]
        assert shown["pages"][0]["title"] or "before Expert sat down" in shown["pages"][0]["text"]
        places.append(wire.scene["reasoning"]["walk"]["place"])
    count = sum(one.seat == 1 for one in gin.Record(played()).mainline)
    assert places == [f"{number} of {count}" for number in range(2, count + 1)]


def test_a_hint_that_knocks_with_another_layout_chooses_it_in_the_menu():
    view = gin.situation("Acdh 23c 789TJs Jd")
    move = gin.analyse(view).candidate("knock Jd showing 7s 8s 9s Ts Js, Ac Ad Ah").move
    assert advice_of(view, move)["layout"] == 1


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("is_whole", [True, False])
def test_a_position_is_played_out_and_the_study_is_as_it_was(seat, is_whole):
    position = played().position
    record = gin.Record(position if is_whole else position.view(seat))
    wire = Wire(study := gin.Study(record, seat=seat))
    study.node = record.mainline[5]
    before, text = wire.scene, record.dumps()
    assert wire.command("play out") is None
    assert (wire.scene["study"], wire.scene["round"]["turn"]) == (None, 0)
    assert wire.scene["round"]["hand"] == before["round"]["hand"]
    while not wire.scene["round"]["ending"]:
        wire.command("hint")
        assert wire.command("play", move=wire.scene["reasoning"]["advice"]["move"]) is None
    assert wire.command("undo") is wire.command("start practice") is None
    assert wire.scene["round"]["hand"] == before["round"]["hand"]
    assert wire.command("end practice") is None
    assert wire.scene | {"revision": 0} == before | {"revision": 0}
    assert (record.dumps(), study.error) == (text, None)


def test_playing_out_from_the_tables_own_study_leaves_its_match_alone():
    wire = Wire(table := gin.play("expert", start=played().position))
    match = table.match
    wire.command("review")
    assert "hand is over" in wire.command("play out")
    wire.command("go", way="start")
    assert wire.command("play out") is wire.command("hint") is wire.switch() is None
    assert wire.command("end practice") is None
    assert (wire.scene["study"]["atTable"], table.match) == (True, match)


def test_the_map_has_no_out_that_needs_the_card_being_thrown():
    (page,) = at_a_hint().scene["reasoning"]["pages"]
    assert page["raised"] == "Jh"
    assert set(page["deck"]["outs"].split()) == {"As", "5s", "2h", "6h", "8c"}


def test_a_heading_says_a_move_as_a_player_would():
    def said(position):
        view = position.view(position.turn)
        return {as_a_verb(view, move) for move in view.legal_moves}

    assert said(on_offer()) == {"pass", f"take {on_offer().view(0).upcard}"}
    assert said(drawn(KNOCKER, "4d")) >= {"discard Kc", "knock, throwing Kc"}
    assert said(drawn(KNOCKER, "Th")) >= {"go gin, throwing Kc"}
    assert said(defending().play("knock Kc")) >= {"lay off 6h", "lay off nothing"}
    assert watching().scene["reasoning"]["heading"].endswith(" will discard Jh")
