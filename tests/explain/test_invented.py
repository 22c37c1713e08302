"""A smaller stock keeps the outs live, and whatever is invented to play on from it is marked."""

import pytest

import gin_widget as gin
from tests.samples import decisions

WAITS = "gin1jnxadam2qcalgiq6aevaeoqbcqbbeajjaivteoqceezq"
SHORT = gin.situation(WAITS, stock_size=6)


def test_the_outs_and_the_cards_that_the_reason_named_stay_out_of_the_pile():
    views = [view for view in decisions(0, 3)[::5] if view.phase in ("draw", "discard")]
    views = [view for view in views if 12 < view.stock_size < 29]
    assert len(views) > 5
    for seed, view in enumerate(views):
        reason, hand = gin.analyse(view).reason, view.hand
        named = [card for card in view.unseen if str(card) in reason]
        outs = [
            card for card in view.unseen if (hand + card).deadwood < hand.deadwood + card.points
        ]
        position = gin.deal_from(gin.situation(view, stock_size=10), seed)
        assert not {*named, *outs} & {*position.view(0).public.pile}
        assert position.view(view.seat).opponent_known == view.opponent_known


@pytest.mark.parametrize("stock", [2, 6])
def test_outs_that_the_stock_has_no_room_for_are_in_the_other_hand(stock):
    for seed in range(8):
        position = gin.deal_from(gin.situation(WAITS, stock_size=stock), seed)
        assert {*gin.Hand("As 2h 5s 6h 8c")} <= {*position.stock, *position.hands[0]}


def test_a_position_says_what_was_invented_for_as_long_as_it_is_played():
    position = gin.deal_from(SHORT, seed=1)
    moves, cards = position.invented
    assert moves == len(position.moves)
    assert {*cards} == {*position.view(0).public.pile} - {*SHORT.public.pile}
    later = position.play("discard Jh").play("draw").view(1)
    assert later.invented == position.invented
    assert later.assumed[0].startswith(f"the first {moves} moves were invented, and they put ")
    assert later.assumed[0] in gin.situation(position.view(0), score=(5, 0)).assumed
    assert later.refused == {gin.Card("Jh"): "passed"}
    assert "moves were invented" in later._repr_mimebundle_()["text/html"]
    assert "19 more unknown cards have gone from the stock to the pile" in SHORT.assumed


def test_a_real_view_needs_nothing_invented():
    position = gin.deal_from(WAITS, seed=1)
    assert (position.invented.moves, position.view(0).assumed) == (0, ())


@pytest.mark.parametrize("seat", [None, 1])
def test_a_record_marks_the_invented_moves_and_a_review_skips_them(seat):
    position = gin.deal_from(SHORT, seed=1).play("discard 2s")
    record = gin.loads(gin.Record(position, seat=seat).dumps())
    *invented, played = record.mainline
    assert ({node.comment[:9] for node in invented}, played.comment) == ({"Invented."}, "")
    assert [one.node for one in gin.review(record, seat=None).decisions] == [played]
