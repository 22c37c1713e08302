"""Copies of Easy, Standard and Greedy for the simulator. A test checks that they play alike."""

from gin_widget.engine.cards.melds import fillers
from gin_widget.engine.play.round_state import FULL_STOCK, WALL
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import best_sets, count, deadwood, loose_cards
from gin_widget.simulator.level_settings import (
    CARELESS_PERCENT,
    DRAWS_AHEAD,
    FEWER_PER_CARD_DRAWN,
    OVERLOOK_PERCENT,
    TAKE_MARGIN,
)

DICE = 2  # for each move: whether to slip, and which of several cards


def _one_of(cards: int, die: float) -> int:
    for _ in range(min(int(die * count(cards)), count(cards) - 1)):
        cards &= cards - 1
    return cards & -cards


def _hope(known: Ints) -> float:
    """Return Standard's estimate of the chance that a given unseen card arrives in time."""
    stock = int(known[k.STOCK])
    expected = DRAWS_AHEAD - FEWER_PER_CARD_DRAWN * (FULL_STOCK - stock)
    return min(max(1.0, expected), (stock - WALL) / 2) / count(k.unseen_cards(known))


def _cost(known: Ints, kept: int, hope: float) -> float:
    left, saved = deadwood(kept), 0
    outs = fillers(kept) & k.unseen_cards(known) if hope else 0
    while outs:
        saved += max(left - deadwood(kept | outs & -outs), 0)
        outs &= outs - 1
    return left - hope * saved


def _cheapest(known: Ints, hand: int, cards: int, hope: float) -> tuple[int, float]:
    """Those of the cards whose discard leaves the least cost, and that cost."""
    found, least = 0, 1e9
    while cards:
        card = cards & -cards
        cards ^= card
        cost = _cost(known, hand ^ card, hope)
        if cost < least:
            found, least = 0, cost
        if cost == least:
            found |= card
    return found, least


def _takes(known: Ints, level: int, die: float) -> bool:
    hand, top = int(known[k.HAND]), int(known[k.TOP])
    if k.is_at_last_card(known):
        return c.can_knock_with_top(known)
    if level == k.EASY:
        melds = not top & loose_cards(hand | top) and deadwood(hand | top) <= deadwood(hand)
        return melds and 100 * die >= OVERLOOK_PERCENT
    melds = fillers(hand) & top != 0
    if level == k.GREEDY:
        return melds
    if _cheapest(known, hand | top, hand, 0.0)[1] <= int(known[k.LIMIT]):
        return True
    hope = _hope(known)
    return melds and (
        _cheapest(known, hand | top, hand, hope)[1] + TAKE_MARGIN < _cost(known, hand, hope)
    )


def _throw(known: Ints, level: int, dice: Floats) -> tuple[int, int]:
    """Return the kind of move that ends this level's turn, and the card that it throws."""
    hand = int(known[k.HAND])
    if known[k.BIG_GIN_ON] and not deadwood(hand):
        return c.BIG_GIN, 0
    free = hand & ~int(known[k.JUST_TAKEN])
    cards, least = _cheapest(known, hand, free, 0.0)
    if least <= int(known[k.LIMIT]):
        return c.KNOCK if least else c.GIN, cards & -cards
    if level == k.STANDARD:
        cards = _cheapest(known, hand, free, _hope(known))[0]
    elif level == k.EASY and 100 * dice[0] < CARELESS_PERCENT and loose_cards(hand) & free:
        cards = loose_cards(hand) & free
    return c.VOID if c.voids(known, 0) else c.DISCARD, _one_of(cards, float(dice[1]))


def choose_by_rule(seats: Ints, levels: Ints, dice: Floats, moves: Ints) -> None:
    """Write one move for each seat. A take does not include the discard that will follow."""
    for seat in range(len(seats)):
        known, level = seats[seat], int(levels[seat])
        kind, taken, thrown = c.declining(known), 0, 0
        if known[k.PHASE] == k.DISCARDING:
            kind, thrown = _throw(known, level, dice[seat])
        elif known[k.PHASE] != k.FORCED_DRAW and _takes(known, level, float(dice[seat, 0])):
            kind, taken = c.DISCARD, int(known[k.TOP])
        kept = int(known[k.HAND]) ^ thrown
        c.add(moves, seat, (seat, kind, taken, thrown, kept, best_sets(kept)))
