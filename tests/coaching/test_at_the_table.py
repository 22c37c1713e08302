import random

import pytest

import gin_widget as gin
from tests.samples import DEFENDER, KNOCKER, drawn, on_offer
from tests.widgets.wire import Wire


def test_the_coach_stops_a_costly_move_until_i_insist():
    wire = Wire(gin.play(start=on_offer(), coach=True))
    wire.command("play", move="pass")
    take_back, keep = wire.scene["reasoning"]["replies"]
    assert wire.scene["reasoning"]["pages"][0]["text"].startswith("Taking 9h beats passing")
    assert wire.widget.position.moves == ()
    wire.command(**keep["command"])
    assert wire.widget.position.moves[0] == "pass"
    assert (take_back["label"], keep["label"]) == ("Choose again", "Pass anyway")


def test_following_the_guide_meets_every_part_of_a_hand():
    wire, titles = Wire(gin.play(guided=True)), []
    for _ in range(20):
        if (said := wire.scene["callout"]) is None:
            break
        titles.append(said["title"])
        if said["replies"]:
            assert "laid off" in said["text"]
            wire.command(**said["replies"][0]["command"])
        else:
            wire.widget.play(gin.bot()(wire.widget.view))
    assert titles == [
        *("The first upcard", "Discard", "Take or draw", "Knock", "The score"),
        *("Lay off", "Done", "The score"),
    ]
    assert not wire.scene["practice"]


@pytest.mark.parametrize("seed", range(12))
def test_the_guide_copes_with_whatever_i_do(seed):
    table, chance = gin.play(guided=True), random.Random(seed)
    while table.phase != "over":
        card = table._scene["callout"]["cards"]
        assert not card or f"discard {card}" in table.view.legal_moves
        table.play(chance.choice(table.view.legal_moves))
    assert table._scene["callout"]["replies"]


def test_the_inspector_shows_what_each_choice_costs():
    scene = gin.Inspector("7h 7d 7c 8c 9c As 2s 3s Kd Qh")._scene
    assert (scene["deadwood"], scene["pages"], scene["dilemmas"]) == (34, 2, [["7c", 37, 34]])
    assert scene["draws"][0] == ["7s Tc", 10]
    eleven = gin.Inspector("789Th 2cds TJQKs")._scene
    assert (eleven["bigGin"], eleven["discards"][0][1:], eleven["discards"][-1][2]) == (
        True,
        [0, "gin"],
        "",
    )


def test_the_inspectors_showdown_follows_the_rules():
    inspector = gin.Inspector("789h 2cds JQKs 4d", DEFENDER)
    assert "lays off 6h 5h, and is left with 11" in inspector._scene["showdown"]["text"]
    inspector.rules = gin.Rules(knock_limit=3)
    assert "a knock needs 3 or less" in inspector._scene["showdown"]["text"]


def test_the_inspector_follows_a_table_until_it_is_closed():
    table = gin.play(start=on_offer())
    inspector = gin.Inspector(table)
    table.play("take")
    assert (inspector.hand, inspector.deadwood) == (table.view.hand, 30)
    inspector.close()
    table.play("discard Kc")
    assert inspector.deadwood == 30
    with pytest.raises(gin.GinError, match="eleven cards at most"):
        inspector.hand = "A-Kh"


def test_the_inspector_knocks_by_the_limit_of_an_oklahoma_table():
    start = drawn(KNOCKER, "4d", upcard="3s", rules=gin.Rules(oklahoma=True))
    table = gin.play(start=start)
    inspector = gin.Inspector(table)
    assert inspector._scene["discards"][0] == ["Kc", 4, ""]
    table.new_match(rules=gin.Rules(knock_limit=7))
    assert inspector.rules == gin.Rules(knock_limit=7)
