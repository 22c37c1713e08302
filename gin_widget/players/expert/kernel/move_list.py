"""The moves that Expert weighs, each as the position that it leaves behind."""

from gin_widget.engine.melds import fillers, in_runs
from gin_widget.engine.round_state import MOST_TAKES_IN_A_ROW, WALL
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel.arrays import Ints
from gin_widget.players.expert.kernel.bits import (
    after_throwing,
    best_sets,
    count,
    in_sets,
    points,
    unmatched,
)

# A candidate is a row of ints. One that takes the upcard goes on to the end of that turn.
SIZE = 6
SEAT, KIND, TAKEN, THROWN, KEPT, SETS = range(SIZE)

KINDS = 8
DRAW, FIRST_PASS, SECOND_PASS, DISCARD, KNOCK, GIN, BIG_GIN, VOID = range(KINDS)

MOST_LAYOUTS = 4
MOST_PER_SEAT = 2 + 11 * (1 + MOST_LAYOUTS)


def _add(rows: Ints, at: int, candidate: tuple[int, int, int, int, int, int]) -> int:
    for field in range(SIZE):
        rows[at, field] = candidate[field]
    return at + 1


def _is_listed(rows: Ints, first: int, end: int, sets: int) -> bool:
    for at in range(first, end):  # noqa: SIM110 (Numba has no generator expressions)
        if rows[at, SETS] == sets:
            return True
    return False


def _add_knocks(rows: Ints, at: int, move: tuple[int, int, int], kept: int, limit: int) -> int:
    """The best layout, then any others within the limit that leave no set unfinished."""
    seat, taken, thrown = move
    first, sets = at, best_sets(kept)
    least = points(unmatched(kept, sets))
    if least > limit:
        return at
    at = _add(rows, at, (seat, KNOCK if least else GIN, taken, thrown, kept, sets))
    contested = lent = in_sets(kept) & in_runs(kept)
    while least and at - first < MOST_LAYOUTS:
        sets = in_sets(kept ^ lent)
        loose = unmatched(kept, sets)
        finished = not loose & in_sets(sets | loose)
        if finished and points(loose) <= limit and not _is_listed(rows, first, at, sets):
            at = _add(rows, at, (seat, KNOCK, taken, thrown, kept, sets))
        if not lent:
            break
        lent = lent - 1 & contested
    return at


def _add_turn_ends(known: Ints, seat: int, taken: int, likely: bool, rows: Ints, at: int) -> int:
    hand, stock = int(known[k.HAND]) | taken, int(known[k.STOCK])
    voids = stock <= WALL or known[k.TAKES_IN_A_ROW] + count(taken) >= MOST_TAKES_IN_A_ROW
    least, fewest, melded = after_throwing(hand, 1)
    if known[k.BIG_GIN_ON] and melded == hand:
        at = _add(rows, at, (seat, BIG_GIN, taken, 0, hand, best_sets(hand)))
    cards = hand & ~taken & ~int(known[k.JUST_TAKEN])
    # Breaking a meld is unlikely, unless the wall is near or no other card may go.
    likely = likely and stock > 6 and cards & ~melded != 0
    while cards:
        card = cards & -cards
        cards ^= card
        kept = hand ^ card
        sets = best_sets(kept)
        loose = unmatched(kept, sets)
        if likely and card & melded and count(loose) > fewest + 1 and points(loose) > least + 3:
            continue
        at = _add(rows, at, (seat, VOID if voids else DISCARD, taken, card, kept, sets))
        at = _add_knocks(rows, at, (seat, taken, card), kept, int(known[k.LIMIT]))
    return at


def _is_tempting(hand: int, card: int) -> bool:
    outs = fillers(hand)
    return (
        card & outs != 0
        or points(card) + 4 <= 3 * count(fillers(hand | card) & ~outs)
        or points(card) < 5
    )


def list_candidates(seats: Ints, likely: bool, rows: Ints) -> int:
    """Every move of each seat, or only the likely ones, for speed. Returns the number of rows."""
    at = 0
    for seat in range(len(seats)):
        known = seats[seat]
        phase, hand, top = int(known[k.PHASE]), int(known[k.HAND]), int(known[k.TOP])
        if phase == k.DISCARDING:
            at = _add_turn_ends(known, seat, 0, likely, rows, at)
            continue
        kind = DRAW
        if phase in (k.FIRST_OFFER, k.SECOND_OFFER):
            kind = FIRST_PASS if phase == k.FIRST_OFFER else SECOND_PASS
        left_to_them = top if kind == FIRST_PASS else 0
        at = _add(rows, at, (seat, kind, 0, left_to_them, hand, best_sets(hand)))
        if phase != k.FORCED_DRAW and (not likely or _is_tempting(hand, top)):
            at = _add_turn_ends(known, seat, top, likely, rows, at)
    return at
