import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gin_widget as gin
from tests import slow_solver as slow
from tests.samples import cases, imported_or_skip


@st.composite
def dense_hands(draw):
    """Drawn from a few neighbouring ranks, where sets and runs compete for cards."""
    width = draw(st.sampled_from([3, 4, 5, 7, 13]))
    low = draw(st.integers(0, 13 - width))
    pool = [card for card in slow.DECK if card[0] in slow.RANKS[low : low + width]]
    return draw(st.permutations(pool))[: draw(st.sampled_from([7, 10, 11]))]


@pytest.mark.parametrize("case", cases("rules.json", "deadwood"), ids=lambda case: case["why"])
def test_deadwood_cases(case):
    hand = gin.Hand(case["hand"])
    assert hand.deadwood == hand.layouts()[0].deadwood == case["deadwood"]


@given(dense_hands())
def test_deadwood_agrees_with_the_slow_solver(cards):
    assert gin.Hand(cards).deadwood == slow.least_deadwood(frozenset(cards))


@given(dense_hands())
def test_layouts_agree_with_the_slow_solver(cards):
    layouts = gin.Hand(cards).layouts()
    groups = [frozenset(map(slow.names, layout.melds)) for layout in layouts]
    assert len(groups) == len(set(groups))
    assert set(groups) == slow.listed_groupings(frozenset(cards))
    counts = [layout.deadwood for layout in layouts]
    assert counts == sorted(slow.points(slow.names(layout.unmatched)) for layout in layouts)
    assert all(layout.hand == gin.Hand(cards) for layout in layouts)


@pytest.mark.parametrize("ranks", [13, 5])
def test_ten_card_deadwood_agrees_with_openspiel(ranks):
    pyspiel = imported_or_skip("pyspiel")
    peer, chance = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10), random.Random(ranks)
    for _ in range(5000):
        low = chance.randrange(14 - ranks)
        pool = [card for card in slow.DECK if card[0] in slow.RANKS[low : low + ranks]]
        cards = chance.sample(pool, 10)
        assert gin.Hand(cards).deadwood == peer.min_deadwood(peer.card_strings_to_card_ints(cards))


def test_layouts_include_ties_and_worse_ones():
    assert [str(layout) for layout in gin.Hand("4567h 7cds Ac").layouts()] == [
        "4h 5h 6h, 7c 7d 7h 7s; Ac (deadwood 1)",
        "4h 5h 6h 7h, 7c 7d 7s; Ac (deadwood 1)",
    ]
    assert [layout.deadwood for layout in gin.Hand("789c 7hd").layouts()] == [14, 17]


def test_adding_and_removing_make_new_hands():
    hand = gin.Hand("7h 8h")
    assert (str(hand + "9h"), str(hand - "7h"), str(hand)) == ("7h 8h 9h", "8h", "7h 8h")
    assert hand == gin.Hand("8h 7h")
    assert "8♥" in hand
    with pytest.raises(gin.GinError, match="already holds 7h"):
        hand + "7h"
    with pytest.raises(gin.GinError, match="does not hold Kd"):
        hand - "Kd"


def test_reprs_can_be_pasted_back():
    hand = gin.Hand("789h 2cds Kd")
    for value in (hand, hand.layouts()[0], gin.Card("Th"), gin.Rules(oklahoma=True)):
        assert (
            eval(repr(value), {type(value).__name__: getattr(gin, type(value).__name__)}) == value
        )


@pytest.mark.parametrize(
    ("melds", "unmatched", "reason"),
    [
        (["7h 8h"], "", "three cards"),
        (["Qh Kh Ah"], "", "aces are low"),
        (["Kc Ad 2d"], "", "one suit"),
        (["7h 8h Th"], "", "no gaps"),
        (["789h", "7hcd"], "", "7h is in two melds"),
        (["789h"], "7h", "both in a meld and unmatched"),
        ("789h", "", "as a list"),
    ],
)
def test_an_impossible_layout_is_refused(melds, unmatched, reason):
    with pytest.raises(gin.GinError, match=reason):
        gin.Layout(melds, unmatched)


def test_a_whole_deck_is_refused_rather_than_searched():
    with pytest.raises(gin.GinError, match="not 52"):
        gin.Hand(slow.DECK).layouts()
