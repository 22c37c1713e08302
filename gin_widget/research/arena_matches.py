"""The work that the arena hands out: some matches between two bots."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import nan
from typing import Any, NamedTuple, TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import MOST_VOIDS_IN_A_ROW, Match
from gin_widget.engine.play.position import Position
from gin_widget.engine.rng import Rng, Seed
from gin_widget.engine.scoring.scoreboard import Scoreboard, mine_first
from gin_widget.players.expert.player import Expert
from gin_widget.players.listener import Listener
from gin_widget.players.protocol import Bot
from gin_widget.records.exchanges import Exchange, exchanges_of
from gin_widget.research.bot_copies import is_ours, unpacked
from gin_widget.research.forfeits import (
    ERROR,
    FAILED_CALL,
    ILLEGAL_MOVE,
    TIMEOUT,
    UNCLEAR_REPLY,
    Forfeit,
)
from gin_widget.research.global_seeds import seeded_globals
from gin_widget.research.move_clock import OutOfTime, time_limit
from gin_widget.research.text_bots.bot import ReplyError, TextBot, what_came
from gin_widget.research.transcripts import packed_transcript
from gin_widget.simulator.jit import wait_for_compiler

PAID_MATCHES = 10  # the default with a text bot. It is enough for a rating
VOIDS_TO_DRAW = 20  # so that two bots that never knock hold nobody up
_LONGEST_ERROR = 500  # characters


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
    is_forfeiting: bool = False  # whether a fault loses its match, and does not stop the rest
    asks_a_model: bool = False  # so that each match is slow, costs money and cannot be repeated

    @classmethod
    def between(
        cls, bots: tuple[Bot, Bot], names: tuple[str, str], start: Scoreboard, seed: Seed
    ) -> "Duel":
        """Return a duel on the terms that suit these bots."""
        duel = cls(bots, names, start, seed)
        if any(isinstance(bot, TextBot) for bot in bots):
            return duel._replace(asks_a_model=True, keeps_moves=True, voids_to_draw=VOIDS_TO_DRAW)
        return duel

    @property
    def suits_threads(self) -> bool:
        """Whether its matches wait for a model, and can run side by side on the same bots."""
        are_shared = (isinstance(bot, bytes | TextBot) or is_ours(bot) for bot in self.bots)
        return self.asks_a_model and all(are_shared)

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
    """One finished match, from the first bot's side. A checkpoint's row is the first ten fields."""

    match: int
    seed: str
    seat: int
    won: float  # a half for a shared win
    total: int
    their_total: int
    points: int  # won in play: with no head start, and each hand counted once in Hollywood
    their_points: int
    rounds: int  # that were finished
    moves: str = ""  # if they are kept, with ; between them
    hand_points: int = 0  # as in MatchResult
    their_hand_points: int = 0
    forfeit: Forfeit | None = None
    transcript: str = ""  # a text bot's prompts and replies, packed

    @property
    def is_kept(self) -> bool:
        """Whether it can be replayed. A bot may forfeit before the first move."""
        return bool(self.moves or self.forfeit)


Results: TypeAlias = dict[tuple[str, str], list[Played]]


def forfeits_by(side: int, played: Iterable[Played]) -> list[Forfeit]:
    return [one.forfeit for one in played if one.forfeit and one.forfeit.side == side]


def points_per_round(played: Sequence[Played]) -> float:
    """Return the first bot's lead in an average hand, or NaN if no hand was finished."""
    rounds = sum(match.rounds for match in played)
    return sum(match.points - match.their_points for match in played) / rounds if rounds else nan


class Fault(NamedTuple):
    """What a bot did wrong, and where."""

    names: tuple[str, str]
    start: Scoreboard
    played: Played  # as a forfeit
    position: Position
    trace: str


class _FaultError(Exception):
    """Carries a fault out of a match."""

    def __init__(
        self, match: Match, forfeit: Forfeit, unanswered: tuple[Exchange, ...], trace: str
    ) -> None:
        self.match, self.forfeit, self.unanswered, self.trace = match, forfeit, unanswered, trace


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
            lost = _summary(duel, number, error.match, error.forfeit, error.unanswered)
            if not duel.is_forfeiting:
                position = error.match.position
                return played, Fault(duel.names, duel.start, lost, position, error.trace)
            played.append(lost)
    return played, None


def _summary(
    duel: Duel,
    number: int,
    match: Match,
    forfeit: Forfeit | None = None,
    unanswered: tuple[Exchange, ...] = (),
) -> Played:
    seat, result = number % 2, match.result
    seats, winner = (seat, 1 - seat), result.winner if result else None
    won = float(forfeit.side) if forfeit else 0.5 if winner is None else float(winner == seat)
    totals = mine_first(result.totals if result else match.score, seat)
    mine, theirs = (sum(line.points for line in match.sheet if line.winner == one) for one in seats)
    transcript = packed_transcript(match, unanswered)
    is_kept = duel.keeps_moves or forfeit or transcript
    moves = ";".join(str(move) for one in match.rounds for move in one.moves) if is_kept else ""
    figures = (*totals, mine, theirs, len(match.sheet))
    own, other = (sum(score[one] for score in match.scores) for one in seats)
    return Played(
        number, str(match.seed), seat, won, *figures, moves, own, other, forfeit, transcript
    )


def _played_out(duel: Duel, match: Match, first_seat: int) -> Match:
    bots = [
        unpacked(bot, f"{match.seed}/{side ^ first_seat}") if isinstance(bot, bytes) else bot
        for side, bot in enumerate(duel.bots)
    ]
    listeners = [Listener(bot) for bot in bots]

    def fault(seat: int, cause: str, deed: str, source: object, trace: str = "") -> _FaultError:
        unanswered = tuple(
            one._replace(move="", problem=f"The bot {deed}.") if one.move else one
            for one in exchanges_of(source)
        )
        return _FaultError(match, Forfeit(seat ^ first_seat, cause, deed), unanswered, trace)

    def guarded(seat: int, call: Callable[[], Any]) -> Any:
        answer = None
        try:
            with time_limit(duel.move_seconds):
                answer = call()
        except OutOfTime as error:
            deed = f"took over {duel.move_seconds:g} s for a move"
            raise fault(seat, TIMEOUT, deed, error if answer is None else answer) from None
        except ReplyError as error:
            deed = f"gave {what_came(error.exchanges)} when it was asked {_times(error.exchanges)}"
            raise fault(seat, UNCLEAR_REPLY, deed, error) from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            if isinstance(error, BaseExceptionGroup) and error.subgroup(KeyboardInterrupt):
                raise KeyboardInterrupt from error
            cause = FAILED_CALL if exchanges_of(error) else ERROR
            deed = f"raised {repr(error)[:_LONGEST_ERROR]}"
            raise fault(seat, cause, deed, error, traceback.format_exc()) from None
        return answer

    voids = 0
    while True:
        while (seat := match.position.turn) is not None:
            move = guarded(seat, partial(bots[seat ^ first_seat], match.position.views[seat]))
            try:
                match = match.play(move)
            except GinError as error:
                raise fault(seat, ILLEGAL_MOVE, f"made an illegal move ({error})", move) from None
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


def _times(exchanges: tuple[Exchange, ...]) -> str:
    return "once" if len(exchanges) == 1 else f"{len(exchanges)} times"
