"""Samples hands that the other player might hold."""

from math import exp

from gin_widget.engine.cards.melds import fillers
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import count, loose_cards, points

_TOLERANCE = 0.35  # each point of deadwood off the aim makes a hand this much as likely


def _rate(hand: int, aim: int, live: int, shape: Floats) -> tuple[int, float]:
    """How far a hand's deadwood is from the aim, and the log odds that its shape adds."""
    loose = loose_cards(hand)
    outs = min(count(fillers(loose) & live & ~hand), 2) if shape[1] else 0
    if count(loose) == 3:  # one card from gin, which is what a good player waits for
        outs *= 2
    return abs(points(loose) - aim), float(shape[0]) * min(count(loose), 4) + float(shape[1]) * outs


def settle_hands(
    decks: Ints,
    weights: Floats,
    shape: Floats,
    live: int,
    hidden: int,
    took: int,
    aims: Ints,
    dice: Floats,
) -> None:
    """Swap cards until the first `hidden` of each deck make a hand of about the deadwood aimed at.

    Cards drawn one by one would hardly ever meld as a real hand does. This is a Metropolis walk:
    a deck holds places, `weights` are the odds that each is held, and `dice` has three a swap.
    `shape` has the log odds for each of up to four unmatched cards, and of up to two outs
    among the `live` cards.
    """
    for at in range(len(decks)):
        deck, hand = decks[at], took
        for card in range(hidden):
            hand |= 1 << int(deck[card])
        miss, odds = _rate(hand, int(aims[at]), live, shape)
        for swap in range(dice.shape[1]):
            inside = min(int(dice[at, swap, 0] * hidden), hidden - 1)
            outside = min(hidden + int(dice[at, swap, 1] * (len(deck) - hidden)), len(deck) - 1)
            leaving, coming = int(deck[inside]), int(deck[outside])
            other = hand ^ 1 << leaving ^ 1 << coming
            other_miss, other_odds = _rate(other, int(aims[at]), live, shape)
            strictness = min(2 * swap / dice.shape[1], 1.0)
            closer = _TOLERANCE ** (strictness * (other_miss - miss)) * exp(other_odds - odds)
            if dice[at, swap, 2] * weights[leaving] < weights[coming] * closer:
                hand, miss, odds = other, other_miss, other_odds
                deck[inside], deck[outside] = coming, leaving
