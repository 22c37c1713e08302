"""Hands that the other player might hold."""

from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import deadwood

_TOLERANCE = 0.35  # each point of deadwood off the aim makes a hand this much as likely


def settle_hands(
    decks: Ints, weights: Floats, hidden: int, took: int, aims: Ints, dice: Floats
) -> None:
    """Swap cards until the first `hidden` of each deck make a hand of about the deadwood aimed at.

    Cards drawn one by one would hardly ever meld as a real hand does. This is a Metropolis walk:
    a deck holds places, `weights` are the odds that each is held, and `dice` has three a swap.
    """
    for at in range(len(decks)):
        deck, hand = decks[at], took
        for card in range(hidden):
            hand |= 1 << int(deck[card])
        miss = abs(deadwood(hand) - int(aims[at]))
        for swap in range(dice.shape[1]):
            inside = min(int(dice[at, swap, 0] * hidden), hidden - 1)
            outside = min(hidden + int(dice[at, swap, 1] * (len(deck) - hidden)), len(deck) - 1)
            leaving, coming = int(deck[inside]), int(deck[outside])
            other = hand ^ 1 << leaving ^ 1 << coming
            other_miss = abs(deadwood(other) - int(aims[at]))
            strictness = min(2 * swap / dice.shape[1], 1.0)
            closer = _TOLERANCE ** (strictness * (other_miss - miss))
            if dice[at, swap, 2] * weights[leaving] < weights[coming] * closer:
                hand, miss, deck[inside], deck[outside] = other, other_miss, coming, leaving
