"""What Expert gains by knowing the fiftieth card, on the last turns of its games against itself.

Only the end of a hand can differ, so each hand is played once up to its last draw. It is then
finished in each way, with each of the three cards that could have been drawn.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import gin_widget as gin
from benchmarks.measure import with_interval
from gin_widget.engine.play.round_state import WALL
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.players.expert.evaluation import best_moves, evaluate, moves_by_rule
from gin_widget.players.expert.match_equity import Wager, payoffs, stakes
from gin_widget.players.expert.network import shipped_brain
from gin_widget.simulator.encoding import match_knowledge
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Ints
from gin_widget.simulator.kernel.bits import deadwood
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds

RULES = gin.Rules(fiftieth_card=True)
POINTS = stakes(Wager(starting_at(RULES), False, 0)).points
Policy = Callable[[Ints], Ints]


class LastTurns(NamedTuple):
    """Three rows for each hand. The player who has made the last draw has seat 0."""

    seats: Ints
    hands_dealt: int


def expert(known: Ints, likely_only: bool = False) -> Ints:
    return best_moves(shipped_brain(), known, np.tile(POINTS, (len(known), 1)), likely_only)


def unknowing(known: Ints) -> Ints:
    """Expert as it is without the rule, to which every last discard is alike."""
    known = known.copy()
    known[:, k.FIFTIETH_CARD_ON] = 0
    return expert(known)


def unknowing_but_tidy(known: Ints) -> Ints:
    """The same, but of those discards it makes the one that leaves the least deadwood."""
    known = known.copy()
    known[:, k.FIFTIETH_CARD_ON] = 0
    judged = evaluate(shipped_brain(), known)
    left = np.array([deadwood(kept) for kept in judged.moves[:, c.KEPT].tolist()])
    moves: Ints = judged.moves[judged.best(judged.chances @ POINTS - left * 1e-4)]
    return moves


def whenever_it_can(known: Ints) -> Ints:
    return moves_by_rule(known, np.full(len(known), k.STANDARD), np.random.default_rng(0))


def last_turns(hands: int, seed: int) -> LastTurns:
    decks = np.random.default_rng(seed).permuted(np.tile(CARD_BITS, (hands, 1)), axis=1)
    seats = np.tile(match_knowledge(starting_at(RULES), False, 0), (hands, 2, 1))
    seats[:, :, k.LIMIT] = RULES.knock_limit
    rounds, found = ParallelRounds.dealt(seats, decks, np.zeros(hands, np.int64)), []
    while len(tables := rounds.unfinished):
        moves = np.concatenate(
            [
                expert(rounds.movers(some), True)
                for some in np.array_split(tables, len(tables) // 500 + 1)
            ]
        )
        is_last = (moves[:, c.KIND] == c.DRAW) & (rounds.seats[tables, 0, k.STOCK] == WALL + 1)
        for table, move in zip(tables[is_last], moves[is_last], strict=True):
            both = rounds.seats[table, [rounds.turns[table], 1 - rounds.turns[table]]]
            stocks = np.array([np.roll(rounds.stocks[table, : WALL + 1], by) for by in range(3)])
            three = ParallelRounds(np.tile(both, (3, 1, 1)), stocks, np.zeros(3, np.int64))
            three.play(three.unfinished, np.tile(move, (3, 1)))
            found.append(three.seats)
        rounds.turns[tables[is_last]] = t.OVER
        rounds.play(tables[~is_last], moves[~is_last])
    return LastTurns(np.concatenate(found), hands)


def finished(seats: Ints, thrower: Policy, taker: Policy) -> Ints:
    """Return the points of each last turn, for the player who made the last draw."""
    stocks, turns = np.zeros((len(seats), WALL), np.int64), np.zeros(len(seats), np.int64)
    rounds = ParallelRounds(seats.copy(), stocks, turns)
    for policy in (thrower, taker, taker):
        if len(tables := rounds.unfinished):
            rounds.play(tables, policy(rounds.movers(tables)))
    endings, winners, margins = rounds.results.T
    points: Ints = payoffs(RULES, False)[endings, margins] * (1 - 2 * winners)
    return points


def report(turns: LastTurns) -> None:
    def by_hand(points: Ints) -> str:
        return with_interval(points.reshape(-1, 3).mean(axis=1).tolist(), "+.2f")

    seats, reached = turns.seats, len(turns.seats) // 3
    print(f"{reached} of {turns.hands_dealt} hands reach the last draw. Points for each of those:")
    usual = finished(seats, expert, expert)
    for name, other in {"does not know": unknowing, "sheds deadwood": unknowing_but_tidy}.items():
        print(
            f"discarding, over an Expert that {name}:",
            by_hand(usual - finished(seats, other, expert)),
        )
    print(
        "taking, over one that takes whenever it can:",
        by_hand(finished(seats, expert, whenever_it_can) - usual),
    )
    never = finished(seats, expert, lambda known: np.tile([0, c.VOID, 0, 0, 0, 0], (len(known), 1)))
    print("taking, over one that never does:", by_hand(never - usual))


def main(hands: str = "50000", seed: str = "2") -> None:
    gin.wait_for_compiler()
    report(last_turns(int(hands), int(seed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
