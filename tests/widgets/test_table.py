import json
import re

import ipywidgets
import pytest
import traitlets

import gin_widget as gin
from gin_widget.live.scenes.round import round_scene
from tests.samples import (
    DEFENDER,
    EVERY_MIX_OF_OPTIONS,
    KNOCKER,
    drawn,
    knocking_at_once,
    on_offer,
    random_round,
)
from tests.widgets.wire import Wire

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


@pytest.fixture
def table():
    return gin.play(knocking_at_once, start=on_offer(), seed=1)


def test_the_traits_follow_the_game_and_can_be_linked(table):
    counter, phases = ipywidgets.IntText(), []
    ipywidgets.dlink((table, "deadwood"), (counter, "value"))
    table.observe(lambda change: phases.append(change.new), "phase")
    assert counter.value == 45
    table.play("take")
    table.play("discard Kc")
    assert (counter.value, phases, table.score) == (20, ["discard", "draw"], (0, 0))
    with pytest.raises(traitlets.TraitError):
        table.deadwood = 0


def test_the_score_moves_when_a_hand_ends_and_the_next_waits_for_me():
    table = gin.play(start=drawn(KNOCKER, "4d", DEFENDER), seed=1)
    table.play("knock Kc")
    assert (table.score, table.phase) == ((7, 0), "over")
    table.next_round()
    assert (table.match.round_number, table.position.dealer, table.phase) == (2, 1, "offer")


def test_an_illegal_move_changes_nothing(table):
    before = table.position
    with pytest.raises(gin.GinError, match="take it or pass"):
        table.play("draw")
    assert "take it or pass" in Wire(table).command("play", move="draw")
    assert table.position is before


def test_a_command_for_an_earlier_scene_is_refused(table):
    wire = Wire(table)
    message = {"action": "play", "move": "pass", "revision": wire.scene["revision"]}
    assert wire.raw(message) is None
    assert "moved on" in wire.raw(message | {"move": "draw"})
    assert table.phase == "draw"


@pytest.mark.parametrize(
    "details",
    [
        {"action": "play"},
        {"action": "play", "move": 7},
        {"action": "cheat"},
        {"action": "undo"},
        {"action": "next round"},
        {"action": "best layoffs"},
        {"action": "new match", "level": "hard", "rules": {}},
        {"action": "new match", "level": None, "rules": {"target": -1}},
        {"action": "new match", "level": None, "rules": {"jokers": 2}},
    ],
)
def test_a_malformed_command_is_answered_and_changes_nothing(table, details):
    before = table.match
    assert Wire(table).command(**details)
    assert table.match is before
    assert table.error is None


def test_the_browser_may_write_preferences_and_nothing_else(table):
    wire, scene = Wire(table), table._scene
    table.set_state(
        {"_scene": {}, "_esm": "", "deadwood": 0, "_preferences": {"pace": "fast", "music": 3}}
    )
    assert (table._scene, table.deadwood) == (scene, 45)
    assert (table._preferences["pace"], table._preferences["music"]) == ("fast", False)
    assert json.loads(wire.sent[-1]["state"]["_scene"]) == scene


def test_nothing_is_lost_to_jupyterlites_way_with_none():
    table = gin.play(knocking_at_once, seed=1)
    assert json.loads(table.get_state()["_scene"])["callout"] is None
    assert None not in table._preferences.values()
    pyodides_null = object()
    assert Wire(table).command("new match", level=pyodides_null, rules={"target": 7}) is None
    assert table.match.rules.target == 7


@pytest.mark.parametrize(
    "fault", [lambda view: "discard Ah", lambda view: 1 / 0, lambda view: None]
)
def test_standard_stands_in_for_a_bot_that_fails(fault):
    table = gin.play(fault, start=on_offer())
    table.play("pass")
    assert table.position.turn == 0
    assert isinstance(table.error, Exception)
    assert "Your bot failed" in table._scene["notice"]


@pytest.mark.parametrize("opponent", ["hard", True, gin.Rules])
def test_an_opponent_that_cannot_play_is_refused(opponent):
    with pytest.raises(gin.GinError, match=r"level"):
        gin.play(opponent)


def test_a_bots_class_is_refused_with_the_way_to_make_one():
    with pytest.raises(gin.GinError, match=r"Write rules=gin.Rules"):
        gin.play(gin.Rules(target=25))
    with pytest.raises(gin.GinError, match=r"Easy is a class. Give an instance of it: Easy\(\)"):
        gin.play(type(gin.bot("easy")))


def test_a_seed_repeats_the_table_and_matches_the_engine():
    assert gin.play(seed=7).position.deal == gin.Match(seed=7).position.deal
    assert gin.play().position.deal != gin.play().position.deal


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS)))
def test_a_scene_names_no_hidden_card_and_stays_small(seed, rules):
    for position in random_round(seed, rules):
        view = position.view(0)
        text = json.dumps(round_scene(view))
        assert set(CARD.findall(text)).isdisjoint(view.unseen)
        assert len(text) < 9000


def test_the_printed_forms_give_no_hidden_card_away(table):
    bundle, _ = table._repr_mimebundle_()
    printed = f"{table!r} {table.match!r} {table.position!r} {bundle['text/plain']}"
    assert set(CARD.findall(printed)) == {"9h"}
    assert "still picture" in bundle["text/html"]


def test_a_closed_table_keeps_its_game_and_says_that_it_is_closed(table):
    table.close()
    assert table.view.upcard == "9h"
    assert "is closed" in table._repr_mimebundle_()[0]["text/html"]


def test_the_computers_reasons_wait_until_the_hand_is_over():
    table = gin.play("expert", seed=2)
    wire = Wire(table)
    while table.phase != "over":
        assert "give its cards away" in wire.command("why", event=0)
        assert wire.command("hint") is None
        assert wire.scene["reasoning"]["heading"] == f"Hint: {gin.bot('expert')(table.view)}"
        table.play(gin.bot()(table.view))
    for number, event in enumerate(table.view.history):
        assert (wire.command("why", event=number) is None) == (event.seat == 1)
    with pytest.raises(gin.GinError, match="open_hands=True"):
        table.step()


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_with_open_hands_the_computer_moves_as_it_would_have_a_step_at_a_time(level):
    start = gin.deal(dealer=0, seed=5)
    table, steps = gin.play(level, start=start, seed=1, open_hands=True), []
    with pytest.raises(gin.GinError, match=r"step\(\)"):
        table.play("pass")
    while not table.position.moves:
        steps.append(table.step())
    assert steps[-2].text == gin.why(start.view(1), gin.bot(level, seed=1))
    assert steps[-1] == gin.play(level, start=start, seed=1).position.moves[0]
