"""Correcting a record, and taking any edit back."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gin_widget as gin
from tests.records.test_format import ANY_TEXT, POSITIONS
from tests.records.test_misread_files import KNOCKED, random_edit
from tests.samples import finished_match, short_record

DEAL = "South: 7h 8h 2c 2d 2s Kc Qd 4s 5c Ad\nUpcard: 9h\n"


@pytest.fixture
def record():
    return gin.loads(KNOCKED.replace("discard Jc", "discard Jc ? {Hm.}") + "layoff 5c on 6c\ndone")


def moves(record):
    return [str(node.move) for node in record.mainline]


def test_a_corrected_move_keeps_its_notes_and_what_follows(record):
    node, before = record.mainline[3], moves(record)
    node.replace("discard Js")
    assert (node is record.mainline[3], node.comment, node.mark) == (True, "Hm.", "?")
    assert moves(record) == [*before[:3], "discard Js", *before[4:]]
    record.mainline[4].replace("draw As")
    assert record.rounds[0].result == (1, 3, "knock")
    assert record.mainline[5].view.hand == gin.loads(record.dumps()).mainline[5].view.hand


def test_a_correction_that_spoils_a_later_move_names_it_or_cuts_it(record):
    before = record.dumps()
    with pytest.raises(
        gin.GinError, match="Move 6, South's “discard Qd”, would no longer be legal"
    ):
        record.mainline[1].replace("discard Qd")
    assert (record.dumps(), record.history.done) == (before, [])
    record.mainline[1].replace("discard Qd", drop_illegal=True)
    assert len(record.mainline) == 5
    assert record.undo() == "Undid the correction of “discard Kc”."
    assert record.dumps() == before


def test_a_correction_to_a_move_that_was_a_variation_keeps_the_notes_of_both(record):
    node = record.mainline[3]
    node.add_variation("discard Js").play("take").comment = "Or."
    node.variations[0].comment = "Perhaps."
    node.replace("discard Js")
    assert (node.variations, node.comment) == ([], "Hm.\nPerhaps.")
    assert record.mainline[4].variations[0].comment == "Or."


def test_any_part_of_a_deal_is_corrected(record):
    (hand,) = record.rounds
    hand.correct(south="7h 8h 2c 2d 2s Kc Qd 6s 5c Ad", north="Jd Kd")
    assert (hand.result.points, len(record.mainline)) == (7, 10)
    for change, cause in [
        ({"upcard": "Jc"}, "Move 4, North's “discard Jc”"),
        ({"dealer": 0}, "Move 2, South's “discard Kc”"),
        ({"south": "7h 8h"}, "ten cards, not 2"),
        ({"upcard": "7h"}, "named twice"),
    ]:
        with pytest.raises(gin.GinError, match=cause):
            hand.correct(**change)
    assert gin.loads(record.dumps()) == record


def test_a_card_from_a_known_stock_changes_places_and_later_draws_follow():
    record = short_record()
    record.rounds[0].correct(upcard="Jc")
    assert record.mainline[2].played.drawn == "9h"
    assert gin.loads(record.dumps()) == record


def test_later_scores_and_dealers_follow_a_corrected_result():
    record = told("South 10", "South 20", "North 90")
    record.rounds[0].enter_result(record.rounds[2].result._replace(points=15))
    assert [(one.scoreboard.score, one.deal.dealer) for one in record.rounds] == [
        ((0, 0), 1),
        ((0, 15), 0),
        ((20, 15), 1),
    ]
    assert (record.result.hand_points, "Score" in record.dumps()) == ((20, 105), False)
    record.undo()
    assert (record.result, record.rounds[1].deal.dealer) == (None, 1)


@pytest.mark.parametrize("at", [0, 2])
def test_a_deleted_hand_leaves_the_later_ones_their_moves_and_new_scores(at):
    match = finished_match(gin.Match(seed=1), [gin.bot()] * 2)
    record, sheet = gin.Record(match), list(match.sheet)
    record.rounds[at].delete()
    del sheet[at]
    for copy in (record, gin.loads(record.dumps())):
        assert [one.result for one in copy.rounds] == sheet
        score = tuple(sum(line.points for line in sheet if line.winner == seat) for seat in (0, 1))
        assert copy.rounds[-1].end.board.any_view.score == score


def test_undo_never_brings_a_slip_back(record):
    first, second = record.mainline[:2]
    first.mark = "!"
    first.comment = "A slip."
    record.undo()
    second.mark = "!"
    with pytest.raises(gin.GinError, match="nothing to redo"):
        record.redo()
    assert [record.undo(), record.undo()] == [
        "Undid the mark on “discard Kc”.",
        "Undid the mark on “take”.",
    ]
    assert (first.comment, record.history.done) == ("", [])


def random_correction(record, chance):
    hand = chance.choice(record.rounds)
    node, cut = chance.choice([None, *hand.walk()]), chance.random() < 0.5
    card = chance.choice(list(hand.board.any_view.unseen))
    if node:
        choices = [*(node.view.legal_moves if node.view else ()), f"draw {card}", f"discard {card}"]
        node.replace(chance.choice(choices), drop_illegal=cut)
    elif len(record.rounds) > 1 and cut:
        hand.delete()
    else:
        hand.correct(upcard=card, dealer=chance.randrange(2), drop_illegal=cut)


@settings(max_examples=80)
@given(st.integers(0, 10**6), ANY_TEXT)
def test_every_edit_is_undone_and_redone_and_leaves_a_sound_record(seed, text):
    chance = random.Random(seed)
    position = chance.choice(POSITIONS)
    alone = gin.Record(position.view(0) if seed % 2 else position).dumps()
    record = gin.loads(
        alone + alone[alone.index("Round") :].replace("Dealer", "Score: 0 0\nDealer")
    )
    texts = [record.dumps()]
    for _ in range(14):
        with suppress(gin.GinError):
            random_correction(record, chance) if chance.random() < 0.5 else random_edit(
                record, chance, text
            )
        assert len(record.history.done) >= len(texts) or record.dumps() == texts[-1]
        texts[len(record.history.done) :] = [record.dumps()]
    assert gin.loads(texts[-1]) == record
    for step, expected in ((record.undo, texts[-2::-1]), (record.redo, texts[1:])):
        for text in expected:
            step()
            assert record.dumps() == text


def told(*results):
    hands = (f"Round\n{DEAL}Result: {result}\n" for result in results)
    return gin.loads("".join(hands).replace("South:", "Dealer: North\nSouth:", 1))


def scores(record):
    return [one.scoreboard.score for one in record.rounds]


def test_scores_follow_across_the_end_of_a_match_and_a_reload():
    record = told("South 20", "North 30", "South 10")
    line = record.rounds[0].result
    record.rounds[0].enter_result(line._replace(points=100))
    assert scores(record) == [(0, 0), (0, 0), (0, 30)]
    record = gin.loads(record.dumps())
    record.rounds[0].enter_result(line._replace(points=6))
    assert scores(record) == [(0, 0), (6, 0), (6, 30)]


def test_scores_follow_a_hand_that_was_saved_unfinished():
    record = gin.loads(f"{KNOCKED}done\nRound\n{DEAL}")
    record.mainline[-1].delete()
    record = gin.loads(record.dumps())
    record.mainline[-1].play("layoff 5c on 6c").play("done")
    assert scores(record) == [(0, 0), (0, 5)]


def test_the_dealer_follows_through_void_hands():
    record = told("void", "void", "void")
    record.rounds[0].correct(dealer=0)
    assert [one.deal.dealer for one in record.rounds] == [0, 0, 0]


def test_a_review_from_before_a_correction_goes_by_the_corrected_move():
    record = gin.loads(f"Dealer: North\n{DEAL}take\ndiscard 7h")
    review = gin.review(record)
    record.mainline[1].replace("discard Kc")
    assert "a blunder" not in review.to_html().partition("<main>")[2].partition("</main>")[0]
    assert review.annotate().mainline[1].mark is None
