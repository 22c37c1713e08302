"""The work that the arena hands out: some matches between two bots."""

import random
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from gin_widget.engine.errors import GinError
from gin_widget.engine.match import Match
from gin_widget.engine.position import Position
from gin_widget.engine.rng import Rng, Seed
from gin_widget.engine.standing import Standing, mine_first
from gin_widget.players.expert.jit import wait_for_compiler
from gin_widget.players.expert.player import Expert
from gin_widget.players.protocol import Bot


class Duel(NamedTuple):
    bots: tuple[Bot, Bot]
    start: Standing  # with the first bot's points first
    seed: Seed


class Played(NamedTuple):
    """One match, from the first bot's side."""

    match: int
    seed: str
    seat: int
    won: float  # a half for a shared win
    total: int
    their_total: int
    hand_points: int  # of the hands played, each counted once
    their_hand_points: int
    rounds: int


class Fault(NamedTuple):
    bot: int
    seed: str
    position: Position
    deed: str
    trace: str


def play_matches(duel: Duel, numbers: range) -> list[Played] | Fault:
    """Matches 2n and 2n + 1 have the same deals, with the seats swapped."""
    if any(isinstance(bot, Expert) for bot in duel.bots):
        wait_for_compiler()
    played = []
    for number in numbers:
        seed, seat = f"{duel.seed}/{number // 2}", number % 2
        with _seeded_globals(seed):
            match = _play(duel, seed, seat)
        if isinstance(match, Fault):
            return match
        assert match.result is not None
        won = 0.5 if match.result.winner is None else float(match.result.winner == seat)
        totals = mine_first(match.result.totals, seat)
        mine, theirs = (
            sum(line.points for line in match.sheet if line.winner == one)
            for one in (seat, 1 - seat)
        )
        played.append(Played(number, seed, seat, won, *totals, mine, theirs, match.round_number))
    return played


MOST_VOIDS_IN_A_ROW = 200


def _play(duel: Duel, seed: str, first_seat: int) -> Match | Fault:
    match, voids = Match(duel.start.rules, seed, score=mine_first(duel.start.score, first_seat)), 0
    while True:
        while (seat := match.position.turn) is not None:
            bot, move = int(seat != first_seat), None
            try:
                move = duel.bots[bot](match.position.view(seat))
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # sys.exit() too
                return Fault(bot, seed, match.position, f"raised {error!r}", traceback.format_exc())
            try:
                match = match.play(move)
            except GinError as error:
                return Fault(bot, seed, match.position, f"made an illegal move ({error})", "")
        if match.result:
            return match
        voids = voids + 1 if match.sheet[-1].winner is None else 0
        if voids == MOST_VOIDS_IN_A_ROW:
            raise GinError(f"Neither bot has knocked in {voids} hands, so no match would ever end.")
        match = match.next_round()


@contextmanager
def _seeded_globals(seed: str) -> Iterator[None]:
    """So that a bot that uses `random` or `numpy.random` repeats, if no other thread draws."""
    python_state = random.getstate()
    numpy_state = np.random.get_state()
    random.seed(seed)
    np.random.seed(Rng("arena", seed).below(2**32))
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
