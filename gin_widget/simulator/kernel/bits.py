"""Counting, melds and deadwood without tables or recursion, which is what compiles best."""

from gin_widget.engine.cards.card import DECK, bits_of
from gin_widget.engine.cards.melds import ALL_CARDS, EVERY_SUIT, in_runs, set_ranks
from gin_widget.simulator.kernel.arrays import Ints

# For each binary digit, the cards that have it in their points. Four bit counts then give a sum.
ONES, TWOS, FOURS, EIGHTS = (bits_of(c for c in DECK if c.points & d) for d in (1, 2, 4, 8))


def count(cards: int) -> int:
    return cards.bit_count()


def length(cards: int) -> int:
    return cards.bit_length()


def place(card: int) -> int:
    """A card's index in an array of 64."""
    return length(card) - 1


def points(cards: int) -> int:
    low = count(cards & ONES) + 2 * count(cards & TWOS)
    return low + 4 * count(cards & FOURS) + 8 * count(cards & EIGHTS)


def ranks_of(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x1FFF


def top_points(cards: int) -> int:
    return min(length(ranks_of(cards)), 10)


def without_top(cards: int) -> int:
    """Return the cards without one card of the highest rank."""
    highest = cards & (1 << length(ranks_of(cards)) >> 1) * EVERY_SUIT
    return cards ^ highest & -highest


def same_rank(cards: int) -> int:
    return ranks_of(cards) * EVERY_SUIT


def beside(cards: int, distance: int) -> int:
    """The cards this many ranks above or below, in the same suit."""
    return (cards << distance | cards >> distance) & ALL_CARDS


def in_sets(cards: int) -> int:
    return cards & set_ranks(cards) * EVERY_SUIT


def unmatched(cards: int, sets: int) -> int:
    rest = cards ^ sets
    return rest ^ in_runs(rest)


def best_sets(cards: int) -> int:
    """Return the cards that are in sets, in a layout with the least deadwood.

    The only choice is over cards that fit both a set and a run, so every way to lend those to runs
    is tried.
    """
    best = in_sets(cards)
    contested = lent = best & in_runs(cards)
    least = points(unmatched(cards, best)) if contested else 0
    while lent:
        sets = in_sets(cards ^ lent)
        left = points(unmatched(cards, sets))
        if left < least:
            least, best = left, sets
        lent = lent - 1 & contested
    return best


def loose_cards(cards: int) -> int:
    return unmatched(cards, best_sets(cards))


def deadwood(cards: int) -> int:
    return points(loose_cards(cards))


def after_throwing(cards: int, throws: int) -> tuple[int, int, int]:
    """Return the best that one or two discards can leave of these cards.

    That is the least deadwood, the fewest unmatched cards, and the cards that are in melds when the
    fewest are unmatched.
    """
    contested = lent = in_sets(cards) & in_runs(cards)
    least, fewest, melded = 999, 99, 0
    while True:
        loose = unmatched(cards, in_sets(cards ^ lent))
        if count(loose) < fewest:
            fewest, melded = count(loose), cards ^ loose
        kept = without_top(loose) if throws == 2 else loose
        least = min(least, points(kept) - top_points(kept))
        if not lent:
            return least, max(fewest - throws, 0), melded
        lent = lent - 1 & contested


def count_deadwood(hands: Ints, counts: Ints) -> None:
    for at in range(len(hands)):
        counts[at] = deadwood(int(hands[at]))
