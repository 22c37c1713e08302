"""The simulator for a learning agent: moves as numbered actions, and observations as features."""

from gin_widget.engine.cards.card import DECK, SUIT_WIDTH
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.rules import HIGHEST_LIMIT
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints, Masks
from gin_widget.simulator.kernel.bits import after_throwing, best_sets, deadwood, place
from gin_widget.simulator.kernel.game import OVER, play

CARDS = len(DECK)
RANKS = CARDS // 4
# DISCARD and KNOCK each start a block of 52 actions, one for each card in the order of the deck.
DISCARD, KNOCK = 0, CARDS
TAKE, DRAW, PASS, BIG_GIN, ACTIONS = range(2 * CARDS, 2 * CARDS + 5)

PLANES = {
    "hand": k.HAND,
    "upcard": k.TOP,
    "pile": k.PILE,
    "they took": k.THEY_TOOK,
    "they threw": k.THROWN,
    "they passed": k.PASSED,
    "I took": k.I_TOOK,
    "I threw": k.I_THREW,
}
_PLANES = tuple(PLANES.values())
_PHASES = ("first offer", "second offer", "forced draw", "take or draw", "discard")
NUMBERS = (*_PHASES, "stock", "knock limit", "deadwood")
_AT_PHASE = CARDS * len(PLANES)
_AT_STOCK, _AT_LIMIT, _AT_DEADWOOD, _AT_MATCH = (_AT_PHASE + len(_PHASES) + n for n in range(4))
_MOST_DEADWOOD = 110


def _number(card: int) -> int:
    return place(card) - (SUIT_WIDTH - RANKS) * (place(card) // SUIT_WIDTH)


def _card(number: int) -> int:
    return 1 << number + (SUIT_WIDTH - RANKS) * (number // RANKS)


def _is_legal(known: Ints, action: int) -> bool:
    phase, hand = int(known[k.PHASE]), int(known[k.HAND])
    if phase != k.DISCARDING:
        leaving = DRAW if c.declining(known) == c.DRAW else PASS
        if action == TAKE and k.is_at_last_card(known):
            return c.can_knock_with_top(known)
        return action == leaving or (action == TAKE and phase != k.FORCED_DRAW)
    if action == BIG_GIN:
        return int(known[k.BIG_GIN_ON]) != 0 and deadwood(hand) == 0
    card = _card(action % CARDS) & hand & ~int(known[k.JUST_TAKEN])
    if not 0 <= action < TAKE or not card:
        return False
    if action < KNOCK:
        return not c.must_knock(known, 0)
    return deadwood(hand ^ card) <= int(known[k.LIMIT])


def _mark_legal(known: Ints, mask: Masks) -> None:
    for action in range(TAKE, ACTIONS):
        mask[action] = _is_legal(known, action)
    if known[k.PHASE] != k.DISCARDING:
        return
    cards = int(known[k.HAND] & ~known[k.JUST_TAKEN])
    may_knock = after_throwing(int(known[k.HAND]), 1)[0] <= known[k.LIMIT]
    while cards:
        number = _number(cards & -cards)
        cards &= cards - 1
        mask[DISCARD + number] = not c.must_knock(known, 0)
        mask[KNOCK + number] = may_knock and _is_legal(known, KNOCK + number)


def observe(
    seats: Ints, matches: Floats, turns: Ints, viewers: Ints, features: Floats, masks: Masks
) -> None:
    """Write what one seat at each table knows and may do. Both outputs must start as zeros."""
    for table in range(len(seats)):
        seat, out = int(viewers[table]), features[table]
        known = seats[table, seat]
        for plane in range(len(_PLANES)):
            cards = int(known[_PLANES[plane]])
            while cards:
                out[CARDS * plane + _number(cards & -cards)] = 1
                cards &= cards - 1
        out[_AT_STOCK] = int(known[k.STOCK]) / FULL_STOCK
        out[_AT_LIMIT] = int(known[k.LIMIT]) / HIGHEST_LIMIT
        out[_AT_DEADWOOD] = deadwood(int(known[k.HAND])) / _MOST_DEADWOOD
        for at in range(matches.shape[2]):
            out[_AT_MATCH + at] = matches[table, seat, at]
        if turns[table] == seat:
            out[_AT_PHASE + int(known[k.PHASE])] = 1
            _mark_legal(known, masks[table])


def write_move(known: Ints, action: int, moves: Ints, at: int) -> None:
    """Write a legal action as a row of `moves`. A knock shows its least deadwood."""
    thrown = _card(action % CARDS) if action < TAKE else 0
    kept, taken, sets = int(known[k.HAND]) ^ thrown, 0, 0
    if action < KNOCK:
        kind = c.VOID if c.voids(known, 0) else c.DISCARD
    elif action < TAKE:
        kind, sets = c.KNOCK if deadwood(kept) else c.GIN, best_sets(kept)
    elif action == TAKE:
        kind, taken = c.DISCARD, int(known[k.TOP])
    else:
        kind = c.BIG_GIN if action == BIG_GIN else c.declining(known)
    c.add(moves, at, (at, kind, taken, thrown, kept, sets))


def act(
    seats: Ints, stocks: Ints, turns: Ints, results: Ints, tables: Ints, actions: Ints, moves: Ints
) -> int:
    """Play an action at each of these tables, and return how many rounds ended.

    If action n is not legal, nothing is played, and the result is ~n.
    """
    for at in range(len(tables)):
        known = seats[tables[at], turns[tables[at]]]
        if not _is_legal(known, int(actions[at])):
            return ~at
        write_move(known, int(actions[at]), moves, at)
    play(seats, stocks, turns, results, tables, moves)
    ended = 0
    for at in range(len(tables)):
        ended += int(turns[tables[at]]) == OVER
    return ended
