"""The rules of melds, written to be obviously right. It shares no code with the engine.

Cards are text, like "Th".
"""

from functools import lru_cache
from itertools import combinations, permutations

RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "cdhs" for rank in RANKS]


def names(cards):
    return frozenset(map(str, cards))


def points(cards):
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def is_meld(cards):
    ranks = sorted(RANKS.index(card[0]) for card in cards)
    if len(cards) < 3:
        return False
    is_set = len(set(ranks)) == 1
    one_suit = len({card[1] for card in cards}) == 1
    return is_set or (one_suit and ranks == list(range(ranks[0], ranks[0] + len(ranks))))


@lru_cache(maxsize=50_000)
def melds_in(cards):
    sizes = range(3, len(cards) + 1)
    return [frozenset(c) for size in sizes for c in combinations(sorted(cards), size) if is_meld(c)]


def groupings(cards):
    """Every set of melds that share no card."""
    found = [frozenset()]
    for meld in melds_in(cards):
        found += [group | {meld} for group in found if not any(meld & other for other in group)]
    return found


@lru_cache(maxsize=50_000)
def least_deadwood(cards):
    return min(points(cards.difference(*group)) for group in groupings(cards))


def listed_groupings(cards):
    """Those whose unmatched cards hold no meld and extend none, with no two runs touching."""
    return {
        group
        for group in groupings(cards)
        if not melds_in(left := cards.difference(*group))
        and not any(is_meld(meld | {card}) for meld in group for card in left)
        and not any(is_meld(first | second) for first, second in permutations(group, 2))
    }


@lru_cache(maxsize=50_000)
def least_after_layoffs(melds, held):
    """Try every card on every meld, one at a time, and stopping at every point."""
    return min(
        [least_deadwood(held)]
        + [
            least_after_layoffs(melds - {meld} | {meld | {card}}, held - {card})
            for meld in melds
            for card in held
            if is_meld(meld | {card})
        ]
    )
