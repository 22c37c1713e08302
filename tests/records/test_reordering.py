"""Turns that were left out, and discards that were written in the wrong order."""

import random
from contextlib import suppress

import pytest

import gin_widget as gin
from tests.samples import finished_round

ENTERED = """[South "Ana"]
[North "Ben"]
Dealer: North
South: 7h 8h 2c 2d 2s Kc Qd 4s 5c Ad
Upcard: 9h
take
discard Kc ?! {Too soon.}
draw
discard Jc
draw Th
discard Qd {At last.}
draw
discard 9s
"""
LEFT_OUT = ("draw 6s", "discard 6s", "draw", "discard 9c")


@pytest.fixture
def record():
    return gin.loads(ENTERED)


def line(record):
    return [str(node.played.drawn or node.move) for node in record.mainline]


def test_turns_are_inserted_before_what_follows_and_undone_in_one_step(record):
    before, text, nodes = line(record), record.dumps(), record.mainline
    last = nodes[3].insert(*LEFT_OUT)
    assert line(record) == [*before[:4], "6s", *LEFT_OUT[1:], *before[4:]]
    assert (record.mainline[7], record.mainline[8:]) == (last, nodes[4:])
    assert nodes[5].view.stock_size == 27
    assert gin.loads(after := record.dumps()) == record
    assert record.undo() == "Undid the insertion of 4 moves."
    assert (record.dumps(), nodes[5].view.stock_size) == (text, 29)
    record.redo()
    assert (record.dumps(), nodes[5].view.stock_size) == (after, 27)


def test_the_moves_that_had_help_stay_the_same_ones(record):
    record.tags["Aided"] = "1:2,5-6"
    record.mainline[3].insert(*LEFT_OUT)
    assert record.tags["Aided"] == "1:2,9-10"


@pytest.mark.parametrize(
    ("moves", "refusal", "left"),
    [
        (LEFT_OUT[:2], "wrong player. Insert a whole turn for Ben too", 6),
        (("draw 6s", "discard Qd", "draw", "discard 9c"), "Move 10, Ana's “discard Qd”", 9),
    ],
)
def test_an_insertion_that_spoils_a_later_move_is_refused_or_cuts_it(record, moves, refusal, left):
    before = record.dumps()
    with pytest.raises(gin.GinError, match=refusal):
        record.mainline[3].insert(*moves)
    assert (record.dumps(), record.history.done) == (before, [])
    record.mainline[3].insert(*moves, drop_illegal=True)
    assert len(record.mainline) == left


def test_two_discards_are_swapped_with_their_notes_and_undone_in_one_step(record):
    first, second = record.mainline[1], record.mainline[5]
    first.highlights = "Kc"
    before = record.dumps()
    second.swap(first)
    assert [(one.move, one.comment, one.mark, str(one.highlights)) for one in (first, second)] == [
        ("discard Qd", "At last.", None, ""),
        ("discard Kc", "Too soon.", "?!", "Kc"),
    ]
    assert (record.undo(), record.dumps()) == ("Undid the swap of Kc and Qd.", before)


def test_a_swap_is_refused_with_its_cause(record):
    nodes, before = record.mainline, record.dumps()
    other_line = nodes[1].add_variation("discard 4s")
    for other, cause in [
        (nodes[0], "<Node: Ana take> is not one"),
        ("Qd", '"Qd" is not one'),
        (nodes[1], "same line"),
        (other_line, "same line"),
        (gin.loads(ENTERED).mainline[5], "same line"),
        (nodes[3], "Jc is not in Ana's hand"),
    ]:
        with pytest.raises(gin.GinError, match=cause):
            nodes[1].swap(other)
    record.undo()
    assert record.dumps() == before


def test_experts_own_variations_do_not_stand_in_the_way(record):
    record.mainline[1].replace("discard 7h")
    record.mainline[5].replace("discard 8h")
    gin.review(record).annotate()
    assert record.mainline[5].variations
    record.mainline[3].insert("draw 6s", "discard Kc", "draw", "discard 9c")
    record.mainline[1].swap(record.mainline[5])
    assert "Expert]" not in record.dumps().partition("take")[2]


def test_a_highlight_follows_a_corrected_card(record):
    hand, nodes = record.rounds[0], record.mainline
    hand.highlights, nodes[3].highlights, nodes[4].highlights = "4s 2c", "Jc", "Th Jc 4s"
    nodes[3].replace("discard Js")
    assert record.undo() == "Undid the correction of “discard Jc”."
    record.redo()
    nodes[4].replace("draw Td")
    hand.correct(south="7h 8h 2c 2d 2s Kc Qd 4h 5c Ad")
    assert [str(one.highlights) for one in (hand, *nodes[3:5])] == ["2c 4h", "Js", "4h Td Js"]


@pytest.mark.parametrize(("name", "whose"), [("Zoë", "Zoë's"), ("You", "your")])
def test_a_refusal_uses_the_name_that_the_player_has_now(record, name, whose):
    record.tags["South"] = name
    with pytest.raises(gin.GinError, match=f"Ks is not in {whose} hand"):
        record.mainline[0].play("discard Ks")


@pytest.mark.parametrize("seed", range(8))
def test_any_insertion_or_swap_leaves_a_legal_record_and_is_undone(seed):
    rng, played = random.Random(seed), finished_round(gin.Match(seed=seed), [gin.bot("easy")] * 2)
    whole = gin.Record(played)
    record = gin.Record(whole.rounds[0].end.views[0]) if seed % 2 else whole
    before, made = record.dumps(), 0
    for _ in range(12):
        one, other = rng.choices([one for one in record.mainline if one.move.card], k=2)
        spare = rng.sample(sorted(one.board.any_view.unseen), 2)
        moves = ["take", f"discard {rng.choice(sorted(one.board.any_view.hand))}"]
        with suppress(gin.GinError):
            if rng.random() < 0.5:
                one.swap(other, drop_illegal=rng.random() < 0.5)
            else:
                one.insert(*moves, "draw", f"discard {spare[0]}", drop_illegal=True)
            made += 1
            assert gin.loads(record.dumps()) == record
            record.undo()
        assert record.dumps() == before
    assert made
