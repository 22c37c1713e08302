"""The work that the arena hands out: some matches between two bots."""

import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import MOST_VOIDS_IN_A_ROW, Match
from gin_widget.engine.play.position import Position
from gin_widget.engine.rng import Rng, Seed
from gin_widget.engine.scoring.scoreboard import Scoreboard, mine_first
from gin_widget.players.expert.player import Expert
from gin_widget.players.listener import Listener
from gin_widget.players.protocol import Bot
from gin_widget.research.bot_copies import unpacked
from gin_widget.research.global_seeds import seeded_globals
from gin_widget.research.move_clock import OutOfTime, time_limit
from gin_widget.simulator.jit import wait_for_compiler


class Duel(NamedTuple):
    """Two bots, and the terms on which they play."""

    bots: tuple[Bot | bytes, Bot | bytes]  # a pickled one is loaded afresh for each match
    names: tuple[str, str]
    start: Scoreboard  # with the first bot's points first
    seed: Seed
    move_seconds: float | None = None
    keeps_moves: bool = False
    voids_to_draw: int | None = None  # in a row; otherwise an endless match is an error
    is_mirrored: bool = True

    @property
    def needs_compiler(self) -> bool:
        """Whether to wait for the compiler. A bot on the clock must not be charged for that."""
        return bool(self.move_seconds) or any(isinstance(bot, Expert) for bot in self.bots)

    def unmirrored(self, version: int = 0) -> "Duel":
        """Return this duel on deals that are played once, and by no other pairing or version."""
        label = Rng("unmirrored", repr(self.names), version).below(2**48)
        return self._replace(seed=f"{self.seed}/{label:012x}", is_mirrored=False)

    def dealt(self, number: int) -> Match:
        """Deal a match. If mirrored, matches 2n and 2n + 1 differ only in who sits where."""
        score = mine_first(self.start.score, number % 2)
        deals = number // 2 if self.is_mirrored else number
        return Match(self.start.rules, f"{self.seed}/{deals}", score=score)


class Job(NamedTuple):
    """Some matches of one duel, for one worker."""

    duel: Duel
    numbers: range


class Played(NamedTuple):
    """One finished match, from the first bot's side. A checkpoint stores the first ten fields."""

    match: int
    seed: str
    seat: int
    won: float  # a half for a shared win
    total: int
    their_total: int
    points: int  # won in play: with no head start, and each hand counted once in Hollywood
    their_points: int
    rounds: int
    moves: str = ""  # if they are kept, with ; between them
    hand_points: int = 0  # as in MatchResult
    their_hand_points: int = 0


Results: TypeAlias = dict[tuple[str, str], list[Played]]


class Fault(NamedTuple):
    """What a bot did wrong, and where."""

    name: str
    seed: str
    position: Position
    seat: int
    deed: str
    trace: str


class _FaultError(Exception):
    """Carries a fault out of a match."""


def play_matches(duel: Duel, numbers: range) -> tuple[list[Played], Fault | None]:
    """Return the matches that were finished, and the fault that stopped the rest, if any."""
    if duel.needs_compiler:
        wait_for_compiler()
    played: list[Played] = []
    for number in numbers:
        match = duel.dealt(number)
        try:
            with seeded_globals(str(match.seed)):
                played.append(_summary(duel, number, _played_out(duel, match, number % 2)))
        except _FaultError as error:
            return played, Fault(*error.args)
    return played, None


def _summary(duel: Duel, number: int, match: Match) -> Played:
    seat, result = number % 2, match.result
    seats, winner = (seat, 1 - seat), result.winner if result else None
    won = 0.5 if winner is None else float(winner == seat)
    totals = mine_first(result.totals if result else match.score, seat)
    mine, theirs = (sum(line.points for line in match.sheet if line.winner == one) for one in seats)
    moves = (str(move) for one in match.rounds for move in one.moves if duel.keeps_moves)
    figures = (*totals, mine, theirs, match.round_number)
    hand_points = (sum(score[one] for score in match.scores) for one in seats)
    return Played(number, str(match.seed), seat, won, *figures, ";".join(moves), *hand_points)


def _played_out(duel: Duel, match: Match, first_seat: int) -> Match:
    bots = [
        unpacked(bot, f"{match.seed}/{side ^ first_seat}") if isinstance(bot, bytes) else bot
        for side, bot in enumerate(duel.bots)
    ]
    listeners = [Listener(bot) for bot in bots]

    def fault(seat: int, deed: str, trace: str = "") -> _FaultError:
        name = duel.names[seat ^ first_seat]
        return _FaultError(name, str(match.seed), match.position, seat, deed, trace)

    def guarded(seat: int, call: Callable[[], Any]) -> Any:
        try:
            with time_limit(duel.move_seconds):
                return call()
        except KeyboardInterrupt:
            raise
        except OutOfTime:
            raise fault(seat, f"took over {duel.move_seconds:g} s for a move") from None
        except BaseException as error:  # sys.exit() too
            raise fault(seat, f"raised {error!r}", traceback.format_exc()) from None

    voids = 0
    while True:
        while (seat := match.position.turn) is not None:
            move = guarded(seat, partial(bots[seat ^ first_seat], match.position.views[seat]))
            try:
                match = match.play(move)
            except GinError as error:
                raise fault(seat, f"made an illegal move ({error})") from None
            for view in match.position.views:
                if (listener := listeners[view.seat ^ first_seat]).is_listening:
                    guarded(view.seat, partial(listener.catch_up, view))
        voids = voids + 1 if match.sheet[-1].winner is None else 0
        if match.result or voids == duel.voids_to_draw:
            return match
        if voids == MOST_VOIDS_IN_A_ROW:
            raise GinError(
                f"Neither {' nor '.join(duel.names)} has knocked in {voids} hands in a row, so "
                "the match was stopped."
            )
        match = match.next_round()
