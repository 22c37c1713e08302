"""Mending an entered hand on screen: turns left out, discards out of order, and their cards."""

import pytest

import gin_widget as gin
from tests.samples import finish_hand
from tests.widgets.test_entering import DEAL, back_to, entered, line
from tests.widgets.wire import Wire

HAND = ("9h Kc", "Jc", "Th Qd", "9s")
KNOCKED = ("9h Kc 9s Ah Qd Js As 5c Jh 3s 4s Jd 6h", "knock Ad")


def mend(wire, how):
    return wire.command("mend", id=wire.scene["study"]["here"]["id"], mend=how)


def entry(wire):
    return wire.scene["study"]["tab"]["content"]


def test_turns_are_entered_card_by_card_and_go_in_as_one_edit():
    wire = entered(*HAND)
    before, text = line(wire), wire.widget.record.dumps()
    back_to(wire, 3)
    assert mend(wire, "insert") is None
    for card in ("6s", "5c"):
        wire.command("enter", text=card)
    wire.command("undo")
    assert "6s" in wire.scene["round"]["hand"]["unmatched"]
    wire.command("play", move="discard 6s")
    assert wire.command("insert") == "Enter a whole turn for each player first."
    wire.command("enter", text="9c")
    assert (entry(wire)["inserted"]["isWhole"], wire.widget.record.dumps()) == (True, text)
    wire.command("insert")
    assert line(wire) == [*before[:4], "6s", "discard 6s", "draw", "discard 9c", *before[4:]]
    wire.command("undo")
    assert wire.widget.record.dumps() == text


@pytest.mark.parametrize("moves", [2, 3])
def test_a_card_that_does_not_fit_the_record_may_begin_the_turns_left_out(moves):
    wire = entered(*HAND)
    before = line(wire)
    back_to(wire, moves)
    wire.command("enter", text="9c")
    wire.answer("Turns left out")
    wire.command("enter", text="6s Qd")
    wire.command("insert")
    assert "“discard Qd”, would no longer be legal" in wire.scene["callout"]["text"]
    wire.answer("Cancel")
    wire.command("undo")
    wire.command("enter", text="6s 6s")
    wire.command("insert")
    assert line(wire) == [*before[:2], "draw", "discard 9c", "6s", "discard 6s", *before[2:]]


@pytest.mark.parametrize("way", ["menu", "Swap the two", "Change it there too"])
@pytest.mark.parametrize(("at", "card", "turn"), [(1, "Qd", 2), (3, "9s", 2)])
def test_two_discards_are_swapped_in_any_of_three_ways(way, at, card, turn):
    wire = entered(*HAND)
    expected, text = line(wire), wire.widget.record.dumps()
    expected[at], expected[at + 4] = expected[at + 4], expected[at]
    if way == "menu":
        back_to(wire, at + 1)
        mend(wire, "swap")
        way = f"{card}, turn {turn}"
    else:
        back_to(wire, at)
        wire.command("enter", text=card)
    if way == "Change it there too":
        wire.answer("Correction")
    assert (wire.answer(way), wire.scene["callout"], line(wire)) == (None, None, expected)
    wire.command("undo")
    assert wire.widget.record.dumps() == text


def test_a_move_is_corrected_from_the_list_with_no_question():
    wire = entered("9h Kc", "knock 9s JQKs 345d 678c 3h", "done")
    back_to(wire, 4)
    mend(wire, "correct")
    assert wire.command("enter", text=entry(wire)["correcting"].replace("3h", "Ah")) is None
    assert (wire.widget.record.rounds[0].result.points, entry(wire)["correcting"]) == (19, None)


def test_their_cards_come_back_to_be_corrected():
    wire = entered(*KNOCKED, "reveal 3456789d 8c 9c 7s")
    wire.command("tab", tab="enter")
    wire.widget.node.highlights = "7s"
    (button,) = entry(wire)["buttons"]
    assert wire.command("enter", text=button["text"].replace("7s", "Ts")) is None
    assert (wire.widget.record.rounds[0].result.points, wire.widget.node.highlights) == (
        22,
        gin.Hand("Ts"),
    )


def test_a_match_from_the_table_is_not_mended():
    wire = Wire(gin.Study(finish_hand(gin.play("easy", seed=1)).record))
    back_to(wire, 4)
    assert wire.scene["study"]["here"]["mends"] == []
    assert "played at the table" in mend(wire, "insert")


def test_turns_go_in_before_the_first_discard_of_an_eleven_card_deal():
    wire = Wire(gin.Study(gin.Record(rules=gin.Rules(eleven_card_deal=True))))
    for text in (DEAL, "Kc Jc"):
        assert wire.command("enter", text=text) is None
    before = line(wire)
    wire.widget.node = wire.widget.record.rounds[0]
    mend(wire, "insert")
    wire.command("enter", text="Qd 9c")
    assert "and the draw before the next discard" in wire.command("insert")
    wire.command("enter", text="6s")
    wire.command("insert")
    assert line(wire) == ["discard Qd", "draw", "discard 9c", "6s", *before]


def test_no_insertion_is_offered_after_the_turn_of_a_knock():
    wire = entered("9h Kc", "knock 9s JQKs 345d 678c 3h", "done")
    back_to(wire, 3)
    assert wire.scene["study"]["here"]["mends"] == ["correct"]
