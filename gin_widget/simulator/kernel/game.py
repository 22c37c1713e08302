"""Many rounds played side by side, for self-play and rollouts. A test checks the engine agrees."""

from gin_widget.engine.scoring.hand_score import OutcomeKind
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Ints
from gin_widget.simulator.kernel.bits import beside, deadwood, points, same_rank, unmatched

KINDS: tuple[OutcomeKind, ...] = ("knock", "undercut", "gin", "big gin", "void")
ENDINGS = len(KINDS)
KNOCKED, UNDERCUT, WENT_GIN, WENT_BIG_GIN, VOIDED = range(ENDINGS)

# A result is a row of ints. The margin is the points without any bonus.
RESULT_SIZE = 3
ENDING, WINNER, MARGIN = range(RESULT_SIZE)
OVER = -1  # in place of the seat to move


def _chained(runs: int, cards: int) -> int:
    """Those of the cards that can be added to the runs, one after another."""
    grown = runs
    while beside(grown, 1) & cards & ~grown:
        grown |= beside(grown, 1) & cards
    return grown ^ runs


def deadwood_after_layoffs(kept: int, sets: int, defender: int) -> int:
    runs, fourths = kept ^ sets ^ unmatched(kept, sets), same_rank(sets) & defender
    fitting = laid = _chained(runs, defender) | fourths
    least = deadwood(defender)
    while laid:
        if _chained(runs, laid) | laid & fourths == laid:
            least = min(least, deadwood(defender ^ laid))
        laid = laid - 1 & fitting
    return least


def score(candidate: Ints, seat: int, defender: int, result: Ints) -> None:
    """Write the result of a candidate move that ends the round."""
    kind, kept, sets = int(candidate[c.KIND]), int(candidate[c.KEPT]), int(candidate[c.SETS])
    if kind == c.VOID:
        ending, margin = VOIDED, 0
    elif kind == c.KNOCK:
        margin = deadwood_after_layoffs(kept, sets, defender) - points(unmatched(kept, sets))
        ending = KNOCKED if margin > 0 else UNDERCUT
    else:
        ending, margin = WENT_GIN if kind == c.GIN else WENT_BIG_GIN, deadwood(defender)
    result[ENDING], result[MARGIN] = ending, abs(margin)
    result[WINNER] = 1 - seat if ending == UNDERCUT else seat


def _take(mine: Ints, theirs: Ints, card: int) -> None:
    mine[k.HAND] |= card
    mine[k.I_TOOK] |= card
    mine[k.JUST_TAKEN], mine[k.PHASE] = card, k.DISCARDING
    k.see_take(theirs, card)
    for known in (mine, theirs):
        known[k.PILE] &= ~card
        known[k.TOP] = 0
        known[k.TAKES_IN_A_ROW] += 1


def _draw(mine: Ints, theirs: Ints, stock: Ints) -> None:
    if mine[k.PHASE] == k.DRAWING:
        k.see_pass(theirs, int(mine[k.TOP]))
    mine[k.HAND] |= stock[mine[k.STOCK] - 1]
    mine[k.PHASE] = k.DISCARDING
    for known in (mine, theirs):
        known[k.STOCK] -= 1
        known[k.TAKES_IN_A_ROW] = known[k.TOP] = 0


def _discard(mine: Ints, theirs: Ints, card: int) -> None:
    mine[k.HAND] ^= card
    mine[k.I_TOOK] &= ~card
    mine[k.I_THREW] |= card
    mine[k.JUST_TAKEN], theirs[k.PHASE] = 0, k.DRAWING
    k.see_throw(theirs, card)
    for known in (mine, theirs):
        known[k.PILE] |= card
        known[k.TOP] = card


def play(seats: Ints, stocks: Ints, turns: Ints, results: Ints, tables: Ints, moves: Ints) -> None:
    """Make one move at each of these tables. A stock's next card is its last undrawn one."""
    for at in range(len(tables)):
        table, move = tables[at], moves[at]
        seat, kind = int(turns[table]), int(move[c.KIND])
        mine, theirs = seats[table, seat], seats[table, 1 - seat]
        if move[c.TAKEN]:
            _take(mine, theirs, int(move[c.TAKEN]))
        elif kind == c.DRAW:
            _draw(mine, theirs, stocks[table])
        elif kind == c.DISCARD:
            _discard(mine, theirs, int(move[c.THROWN]))
            turns[table] = 1 - seat
        elif kind == c.VOID and move[c.THROWN] and k.is_at_last_card(mine):
            _discard(mine, theirs, int(move[c.THROWN]))
            theirs[k.PHASE], turns[table] = k.SECOND_OFFER, 1 - seat
        elif kind < c.DISCARD:
            k.see_pass(theirs, int(mine[k.TOP]))
            theirs[k.PHASE] = k.SECOND_OFFER if kind == c.FIRST_PASS else k.FORCED_DRAW
            turns[table] = 1 - seat
        else:
            score(move, seat, int(theirs[k.HAND]), results[table])
            turns[table] = OVER


def pass_over_draws(seats: Ints, stocks: Ints, tables: Ints, moves: Ints) -> None:
    """Where a move takes the upcard, put the card that would have been drawn under the stock.

    Nobody knows the stock's order, so no chance changes. But two lines of play from one deal then
    go on getting the same cards, although one of them took and the other drew.
    """
    for at in range(len(tables)):
        if moves[at, c.TAKEN]:
            stock, top = stocks[tables[at]], int(seats[tables[at], 0, k.STOCK]) - 1
            passed_over = stock[top]
            for card in range(top, 0, -1):
                stock[card] = stock[card - 1]
            stock[0] = passed_over


def score_all(moves: Ints, defenders: Ints, results: Ints) -> None:
    """Write the result that each of these round-ending moves by seat 0 would have."""
    for at in range(len(moves)):
        score(moves[at], 0, int(defenders[at]), results[at])
