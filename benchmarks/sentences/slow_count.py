"""Melds, deadwood and outs, counted the slow and obvious way. It shares no code with the engine."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, pairwise

Names = frozenset[str]
RANKS = "A23456789TJQK"
DECK = frozenset(rank + suit for rank in RANKS for suit in "cdhs")


def names(cards: Iterable[object]) -> Names:
    return frozenset(map(str, cards))


def points(cards: Iterable[str]) -> int:
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def is_meld(cards: Iterable[str]) -> bool:
    ranks = sorted(RANKS.index(card[0]) for card in cards)
    in_a_row = all(second == first + 1 for first, second in pairwise(ranks))
    return len(ranks) > 2 and (
        len(set(ranks)) == 1 or (in_a_row and len({c[1] for c in cards}) == 1)
    )


@lru_cache(maxsize=500_000)
def deadwood(cards: Names) -> int:
    """The first card is unmatched, or else in some meld."""
    if not cards:
        return 0
    first = min(cards)
    rest = cards - {first}
    groups = ([c for c in rest if c[at] == first[at]] for at in (0, 1))
    melds = (
        {first, *others}
        for group in groups
        for size in range(2, len(group) + 1)
        for others in combinations(group, size)
    )
    return min(
        [points([first]) + deadwood(rest), *(deadwood(cards - m) for m in melds if is_meld(m))]
    )


def outs(kept: Names, among: Names) -> Names:
    return frozenset(u for u in among if deadwood(kept | {u}) < deadwood(kept) + points([u]))


def leaves(kept: Names, drawn: str) -> int:
    return min(deadwood(kept - {card} | {drawn}) for card in kept)


@cache
def _pairs(card: str) -> list[Names]:
    return [names(pair) for pair in combinations(DECK - {card}, 2) if is_meld([card, *pair])]


def ways(card: str, among: Names) -> list[Names]:
    """The pairs among these that make a meld with the card."""
    return [pair for pair in _pairs(card) if pair <= among]


def go_together(first: str, second: str) -> bool:
    return any(second in pair for pair in _pairs(first))


def layoffs(melds: Iterable[Names], cards: Names) -> Iterator[Names]:
    """Every set of these cards that could be laid off."""
    melds = list(melds)
    yield frozenset()
    for at, meld in enumerate(melds):
        for card in (card for card in cards if is_meld(meld | {card})):
            grown = [meld | {card}, *melds[at + 1 :]]
            yield from (laid | {card} for laid in layoffs(grown, cards - {card}))
