"""Melds and deadwood, for cards that are held as the bits of an int.

Once the sets are chosen, the best use of the other cards is to put them in every run that they
make. So we search only over sets, and look up what is left of each suit in a table.
"""

from collections.abc import Iterator

from gin_widget.engine.cards.card import DECK, bits_of

ALL_CARDS = bits_of(DECK)
_SUIT = 0x1FFF
EVERY_SUIT = 0x0001_0001_0001_0001


def in_runs(cards: int) -> int:
    starts = cards & cards >> 1 & cards >> 2
    return starts | starts << 1 | starts << 2


def _points_by_suit_pattern() -> list[int]:
    table = [0]
    for card in DECK[:13]:
        table += [points + card.points for points in table]
    return table


_POINTS = _points_by_suit_pattern()
_OUTSIDE_RUNS = [_POINTS[suit ^ in_runs(suit)] for suit in range(_SUIT + 1)]


def _suits(cards: int) -> tuple[int, int, int, int]:
    return cards & _SUIT, cards >> 16 & _SUIT, cards >> 32 & _SUIT, cards >> 48


def points_of(cards: int) -> int:
    return sum(_POINTS[suit] for suit in _suits(cards))


def set_ranks(cards: int) -> int:
    """Return the ranks of which three or four cards are held, as the bits of one suit."""
    c, d, h, s = _suits(cards)
    return c & d & (h | s) | h & s & (c | d)


def least_deadwood(cards: int) -> int:
    # The hottest function in the package: _suits and set_ranks are written out to save calls.
    c, d, h, s = cards & _SUIT, cards >> 16 & _SUIT, cards >> 32 & _SUIT, cards >> 48
    return _least_over_sets(c, d, h, s, c & d & (h | s) | h & s & (c | d))


def _least_over_sets(c: int, d: int, h: int, s: int, ranks: int) -> int:
    if not ranks:
        return _OUTSIDE_RUNS[c] + _OUTSIDE_RUNS[d] + _OUTSIDE_RUNS[h] + _OUTSIDE_RUNS[s]
    rank = ranks & -ranks
    ranks ^= rank
    c_left, d_left, h_left, s_left = c & ~rank, d & ~rank, h & ~rank, s & ~rank
    least = min(
        _least_over_sets(c, d, h, s, ranks),
        _least_over_sets(c_left, d_left, h_left, s_left, ranks),
    )
    if c & d & h & s & rank:  # four of a kind can lend any one card to a run
        least = min(
            least,
            _least_over_sets(c, d_left, h_left, s_left, ranks),
            _least_over_sets(c_left, d, h_left, s_left, ranks),
            _least_over_sets(c_left, d_left, h, s_left, ranks),
            _least_over_sets(c_left, d_left, h_left, s, ranks),
        )
    return least


def is_run(cards: int) -> bool:
    return cards.bit_count() >= 3 and not (cards + (cards & -cards)) & cards


def is_set(cards: int) -> bool:
    ranks = set_ranks(cards)
    return ranks.bit_count() == 1 and not cards & ~(ranks * EVERY_SUIT)


def is_meld(cards: int) -> bool:
    return is_run(cards) or is_set(cards)


def extensions(meld: int) -> int:
    """The cards that could each be added to a meld."""
    reach = meld << 1 | meld >> 1 if is_run(meld) else set_ranks(meld) * EVERY_SUIT
    return reach & ALL_CARDS & ~meld


def fillers(cards: int) -> int:
    """Return the other cards that would each make a meld with two of these cards."""
    c, d, h, s = _suits(cards)
    pairs = c & d | h & s | (c | d) & (h | s)
    neighbours = cards & cards >> 1
    runs = neighbours >> 1 | neighbours << 2 | cards >> 1 & cards << 1
    return (pairs * EVERY_SUIT | runs) & ALL_CARDS & ~cards


def single_cards(cards: int) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest
        cards ^= lowest


def groupings(cards: int) -> Iterator[tuple[list[int], int]]:
    """Yield each (melds, unmatched) whose unmatched cards make no meld and extend none."""
    for sets in _choices_of_sets(cards, set_ranks(cards)):
        rest = cards ^ sum(sets)
        unmatched = rest ^ in_runs(rest)
        if not set_ranks(unmatched) and not any(extensions(meld) & unmatched for meld in sets):
            yield separate_runs(in_runs(rest)) + sets, unmatched


def _choices_of_sets(cards: int, ranks: int) -> list[list[int]]:
    choices: list[list[int]] = [[]]
    for rank in single_cards(ranks):
        held = cards & rank * EVERY_SUIT
        sets = [held]
        if held.bit_count() == 4:
            sets += [held ^ lent for lent in single_cards(held)]
        choices += [[*chosen, meld] for chosen in choices for meld in sets]
    return choices


def separate_runs(cards: int) -> list[int]:
    runs = []
    while cards:
        run = cards & ~(cards + (cards & -cards))
        runs.append(run)
        cards ^= run
    return runs
