"""The unnamed part of a pile is dealt as players would have thrown it."""

from statistics import mean

import pytest

import gin_widget as gin
from tests.samples import drawn

HAND = "456c JQKh As 2d 3h 4s Kc"
TYPED = gin.situation(HAND, stock_size=9)
SHORTENED = gin.situation(drawn("456c JQKh As 2d 3h 4s", "Kc").view(0), stock_size=9)
LATE = pytest.mark.parametrize("view", [TYPED, SHORTENED], ids=["typed", "shortened"])


@LATE
@pytest.mark.slow
def test_breaking_a_meld_is_no_tie(view):
    analysis = gin.analyse(view, rollouts=200)
    kept = analysis.candidate("Kc")
    broken = [analysis.candidate(card) for card in gin.Hand("456c JQKh")]
    assert all(kept.value - one.value > 3 for one in broken)


@LATE
def test_the_pile_has_the_high_cards_and_the_stock_the_outs(view):
    positions = [gin.deal_from(view, seed) for seed in range(60)]
    piles = [position.view(0).public.pile for position in positions]
    assert mean(card.points for pile in piles for card in pile) > 7.2
    their_outs = [
        (card in position.stock)
        for position, pile in zip(positions, piles, strict=True)
        for card in (*position.stock, *pile)
        if (position.hands[1] + card).deadwood < position.hands[1].deadwood
    ]
    assert mean(their_outs) > 0.6  # a random stock would hold 9 in 31


@LATE
def test_their_hands_do_not_hoard_low_cards(view):
    hands = gin.analyse(view).sample_hands(100)
    assert mean(hand.points for hand in hands) > 45
