"""The moves that Expert weighs, each as the position that it leaves behind."""

from gin_widget.engine.cards.melds import fillers, in_runs
from gin_widget.engine.play.round_state import MOST_TAKES_IN_A_ROW, WALL
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Ints
from gin_widget.simulator.kernel.bits import (
    after_throwing,
    beside,
    best_sets,
    count,
    deadwood,
    in_sets,
    loose_cards,
    points,
    same_rank,
    unmatched,
)

# A candidate is a row of ints. One that takes the upcard goes on to the end of that turn.
SIZE = 6
SEAT, KIND, TAKEN, THROWN, KEPT, SETS = range(SIZE)

# VOID is a discard that ends the last turn, or the pass of that card if it is then offered.
KINDS = 8
DRAW, FIRST_PASS, SECOND_PASS, DISCARD, KNOCK, GIN, BIG_GIN, VOID = range(KINDS)

MOST_LAYOUTS = 4
MOST_PER_SEAT = 2 + 11 * (1 + MOST_LAYOUTS)
_LIKELY_DISCARDS, _LIKELY_AFTER_A_TAKE = 5, 3


def add(rows: Ints, at: int, candidate: tuple[int, int, int, int, int, int]) -> int:
    for field in range(SIZE):
        rows[at, field] = candidate[field]
    return at + 1


def _is_listed(rows: Ints, first: int, end: int, sets: int) -> bool:
    for at in range(first, end):  # noqa: SIM110 (Numba has no generator expressions)
        if rows[at, SETS] == sets:
            return True
    return False


def _add_knocks(rows: Ints, at: int, move: tuple[int, int, int], kept: int, limit: int) -> int:
    """Add a knock with the best layout, and with any other legal layout whose sets are complete."""
    seat, taken, thrown = move
    first, sets = at, best_sets(kept)
    least = points(unmatched(kept, sets))
    if least > limit:
        return at
    at = add(rows, at, (seat, KNOCK if least else GIN, taken, thrown, kept, sets))
    contested = lent = in_sets(kept) & in_runs(kept)
    while least and at - first < MOST_LAYOUTS:
        sets = in_sets(kept ^ lent)
        loose = unmatched(kept, sets)
        finished = not loose & in_sets(sets | loose)
        if finished and points(loose) <= limit and not _is_listed(rows, first, at, sets):
            at = add(rows, at, (seat, KNOCK, taken, thrown, kept, sets))
        if not lent:
            break
        lent = lent - 1 & contested
    return at


def _cost_of_throwing(known: Ints, hand: int, card: int) -> int:
    """A rough guess at the judge's opinion, in tenths of a point, fitted to it by least squares."""
    loose, unseen = loose_cards(hand ^ card), k.unseen_cards(known)
    near = same_rank(card) | beside(card, 1) | beside(card, 2)
    kept = 2 * points(loose) + 10 * count(loose) - 6 * count(fillers(loose) & unseen)
    risk = count(near & unseen) + 9 * count(near & int(known[k.THEY_TOOK]))
    return kept + risk - 4 * count(near & int(known[k.THROWN] | known[k.PASSED]))


def _likeliest(known: Ints, hand: int, cards: int, most: int) -> int:
    chosen = 0
    for _ in range(most):
        left, best, least = cards & ~chosen, 0, 9999
        while left:
            card = left & -left
            left ^= card
            cost = _cost_of_throwing(known, hand, card)
            if cost < least:
                best, least = card, cost
        chosen |= best
    return chosen


def voids(known: Ints, taken: int) -> bool:
    """Whether a discard now would end the last turn."""
    takes = int(known[k.TAKES_IN_A_ROW]) + count(taken)
    return int(known[k.STOCK]) <= WALL or takes >= MOST_TAKES_IN_A_ROW


def must_knock(known: Ints, taken: int) -> bool:
    """Whether the turn must end in a knock, because the fiftieth card is taken."""
    return k.is_at_last_card(known) and taken | int(known[k.JUST_TAKEN]) != 0


def can_knock_with_top(known: Ints) -> bool:
    hand = cards = int(known[k.HAND])
    while cards:
        if deadwood(hand ^ cards & -cards | int(known[k.TOP])) <= int(known[k.LIMIT]):
            return True
        cards &= cards - 1
    return False


def _add_turn_ends(known: Ints, seat: int, taken: int, likely: bool, rows: Ints, at: int) -> int:
    hand, limit = int(known[k.HAND]) | taken, int(known[k.LIMIT])
    least, fewest, melded = after_throwing(hand, 1)
    if known[k.BIG_GIN_ON] and melded == hand:
        at = add(rows, at, (seat, BIG_GIN, taken, 0, hand, best_sets(hand)))
    cards = hand & ~taken & ~int(known[k.JUST_TAKEN])
    # Breaking a meld is unlikely, unless the wall is near or no other card may go.
    likely = likely and known[k.STOCK] > 6 and cards & ~melded != 0
    if likely and least > limit:
        most = _LIKELY_DISCARDS if not taken else _LIKELY_AFTER_A_TAKE if taken & melded else 2
        cards = _likeliest(known, hand, cards, most)
    kind = VOID if voids(known, taken) else DISCARD
    while cards:
        card = cards & -cards
        cards ^= card
        kept = hand ^ card
        sets = best_sets(kept)
        loose = unmatched(kept, sets)
        if likely and card & melded and count(loose) > fewest + 1 and points(loose) > least + 3:
            continue
        if not must_knock(known, taken):
            at = add(rows, at, (seat, kind, taken, card, kept, sets))
        at = _add_knocks(rows, at, (seat, taken, card), kept, limit)
    return at


def declining(known: Ints) -> int:
    """Return the kind of move that does not take the upcard: a draw or a pass."""
    if k.is_at_last_card(known):
        return VOID
    if known[k.PHASE] == k.FIRST_OFFER:
        return FIRST_PASS
    return SECOND_PASS if known[k.PHASE] == k.SECOND_OFFER else DRAW


def list_candidates(seats: Ints, likely: bool, rows: Ints) -> int:
    """Write every move of each seat, or for speed only the likely ones. Return how many."""
    at = 0
    for seat in range(len(seats)):
        known = seats[seat]
        phase, hand, top = int(known[k.PHASE]), int(known[k.HAND]), int(known[k.TOP])
        if phase == k.DISCARDING:
            at = _add_turn_ends(known, seat, 0, likely, rows, at)
            continue
        kind = declining(known)
        left_to_them = top if kind == FIRST_PASS else 0
        at = add(rows, at, (seat, kind, 0, left_to_them, hand, best_sets(hand)))
        if phase != k.FORCED_DRAW:
            at = _add_turn_ends(known, seat, top, likely, rows, at)
    return at
