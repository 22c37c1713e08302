"""Counting deadwood, beside OpenSpiel's C++ called from Python."""

import random
from functools import partial

import numpy as np
import pyspiel

import gin_widget as gin
from benchmarks.measure import ratio, seconds
from gin_widget.engine.cards.card import DECK, Card
from gin_widget.simulator.jit import kernel, wait_for_compiler

HANDS, REPEATS = 5000, 21


def time_batch(cards: list[Card], chance: random.Random) -> tuple[float, float, float]:
    peer = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    hands = [gin.Hand(chance.sample(cards, 10)) for _ in range(HANDS)]
    numbered = [peer.card_strings_to_card_ints([str(card) for card in hand]) for hand in hands]
    rows, counts = np.array([hand.bits for hand in hands]), np.zeros(HANDS, np.int64)
    return (
        seconds(lambda: [hand.deadwood for hand in hands]),
        seconds(partial(kernel().count_deadwood, rows, counts)),
        seconds(lambda: [peer.min_deadwood(hand) for hand in numbered]),
    )


def main() -> None:
    wait_for_compiler()
    chance = random.Random(1)
    for name, cards in (("random", list(DECK)), ("dense", [c for c in DECK if 4 <= c.rank <= 8])):
        plain, compiled, peer = zip(
            *(time_batch(cards, chance) for _ in range(REPEATS)), strict=True
        )
        print(f"{name} hands, {HANDS:,} a batch; OpenSpiel {np.median(peer) / HANDS * 1e6:.2f} µs")
        print(f"  Hand.deadwood's time over OpenSpiel's: {ratio(plain, peer)}")
        print(f"  compiled rate over OpenSpiel's: {ratio(peer, compiled)}")


if __name__ == "__main__":
    main()
