"""Counts again whatever a fact says that it counted. It shares no code with the engine."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any

from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact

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


def ways(card: str, among: Names) -> list[tuple[str, str]]:
    return [pair for pair in combinations(sorted(among - {card}), 2) if is_meld([card, *pair])]


def _refusals(view: View) -> dict[str, str]:
    found, top = {}, None
    for seat, kind, card, *_ in view.history:
        if seat != view.seat and kind == "discard":
            found[str(card)] = "threw"
        elif seat != view.seat and (kind == "pass" or (kind == "draw" and top)):
            found[str(card if kind == "pass" else top)] = "passed"
        top = card if kind == "discard" else None
    return found


def _checks(view: View, name: str, said: Any) -> Iterator[bool]:
    mine, pile, took = names(view.hand), names(view.public.pile), names(view.opponent_known)
    unseen = DECK - mine - pile - took
    match name:
        case "deadwood":
            yield from (deadwood(names(kept)) == count for kept, count in said.items())
        case "points":
            yield from (points(names(cards)) == count for cards, count in said.items())
        case "meld":
            yield is_meld(names(said)) and names(said) <= mine | {str(view.upcard)}
        case "no meld":
            yield not outs(mine, names([said]))
        case "gin outs":
            for kept, cards in said.items():
                held = names(kept)
                yield names(cards) == {u for u in outs(held, unseen) if not leaves(held, u)}
        case "some outs" | "filling outs":
            yield from (names(cards) <= outs(names(kept), unseen) for kept, cards in said.items())
        case "outs given up":
            for (first, second), cards in said.items():
                yield names(cards) == outs(names(first), unseen) - outs(names(second), unseen)
        case "outs for":
            for (kept, card), cards in said.items():
                held, alone = names(kept), str(card)
                yield names(cards) == {
                    u
                    for u in outs(held, unseen)
                    if (u[0] == alone[0] or u[1] == alone[1])
                    and outs(held - {alone} | {u}, names([alone]))
                    and not outs(held - {alone}, names([alone]))
                }
        case "leaves":
            yield from (leaves(names(kept), str(u)) == count for (kept, u), count in said.items())
        case "ways":
            yield from (len(ways(str(c), unseen | took)) == count for c, count in said.items())
        case "pairings":
            for card, count in said.items():
                yield len({one for pair in ways(str(card), unseen) for one in pair}) == count
        case "fits":
            for card, melds in said.items():
                yield any(is_meld({str(card), *names(meld)}) for meld in melds)
        case "gone":
            yield names(said) <= pile | took
        case "took":
            yield names(said) <= took
        case "refused":
            yield from (_refusals(view).get(str(card)) == how for card, how in said.items())
        case "stock":
            yield said == view.stock_size
        case "draws":
            yield said == len(range(view.stock_size - 1, 2, -2))
        case "needs":
            yield said == tuple(view.rules.target - view.score[view.seat ^ n] for n in (0, 1))
        case _:
            yield False


def miscounts(view: View, fact: Fact) -> list[str]:
    """The keys of its data that are wrong."""
    return [name for name, said in fact.data.items() if not all(_checks(view, name, said))]
