"""Mirrored matches between two bots, on every core or on any executor."""

from collections.abc import Sequence
from concurrent.futures import Executor

from gin_widget.coaching.rating.adaptive import seated
from gin_widget.engine.errors import whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.scoreboard import read_score, starting_at
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.research.arena_matches import PAID_MATCHES, Duel, Played, forfeits_by
from gin_widget.research.arena_result import ArenaResult
from gin_widget.research.bot_copies import as_entrant, is_ours
from gin_widget.research.forfeits import OnError, is_forfeiting, warn_of_failed_calls
from gin_widget.research.kept_records import KeptMatch, KeptRecords
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.stops import keeping
from gin_widget.research.workers import Workers


def arena(
    first: Level | Bot,
    second: Level | Bot,
    matches: int | None = None,
    seed: Seed | None = 0,
    *,
    rules: Rules | None = None,
    score: Sequence[int] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep: bool = False,
    fresh: bool = True,
    move_seconds: float | None = None,
    on_error: OnError = "raise",
) -> ArenaResult:
    """Play two bots against each other, and return how often the first one won.

    Each set of deals is played twice with the seats swapped, so that the luck of the cards evens
    out. If a bot might remember a deal from one match to the next, every match gets new deals
    instead, and the result says so.

    If you interrupt the arena, it returns the matches that were finished.

    Args:
        first: A level like "expert", a rating like 1400, "adaptive", or any function from a view to
            a move.
        second: The other bot, given in the same way.
        matches: How many matches to play. The default is 1,000, or 10 if a text bot plays.
        seed: The seed of the deals. None gives new deals each time.
        rules: The rules, if they are not the default `gin.Rules()`.
        score: A head start: the first bot's points, and then the second's.
        workers: How many processes to use. The default is one for each core, or just this one
            if a text bot plays.
        executor: Any `concurrent.futures` executor, such as Dask's, to play the matches on instead.
        progress: Whether to show a progress bar once the arena has run for a second.
        keep: Whether to keep the moves, so that the result has `records` and `losses`. A text bot's
            matches are always kept.
        fresh: Whether each match gets a fresh copy of each bot. A bot that learns as it plays needs
            False. The bot itself then plays, in this process unless you give `workers` or
            `executor`.
        move_seconds: The most time that a bot may take for a move.
        on_error: With "forfeit", a bot that raises an error, makes an illegal move or takes too
            long loses that match, and the arena goes on. The result counts these forfeits.

    Raises:
        BotError: If a bot raises an error, makes an illegal move or takes too long, unless
            `on_error` is "forfeit". The error's `result` has the matches that were finished.
        StoppedError: If a worker process dies. It has the same `result`.

    >>> arena("standard", "standard", matches=4, seed=1, workers=1).win_rate
    0.5
    """
    seed = as_seed(seed)
    one, other = seated(first, seed), seated(second, seed)
    names, start = (one.name, other.name), starting_at(as_rules(rules), read_score(score))
    duel = Duel.between((one.bot, other.bot), names, start, seed)
    duel = duel._replace(
        move_seconds=read_seconds(move_seconds),
        keeps_moves=bool(keep) or duel.keeps_moves,
        is_forfeiting=is_forfeiting(on_error),
    )
    if matches is None:
        matches = PAID_MATCHES if duel.asks_a_model else 1000
    matches = whole_number(matches, "matches", 1, 10**8)
    if workers is None and duel.asks_a_model:
        workers = 1  # a service limits its rate, and a model of one's own fills the memory
    if fresh:
        mine, theirs = as_entrant(one.bot), as_entrant(other.bot)
        duel = duel._replace(bots=(mine.bot, theirs.bot))
        duel = duel if mine.forgets and theirs.forgets else duel.unmirrored()
    elif workers is None and not all(map(is_ours, duel.bots)):
        workers = 1  # what a bot learnt in another process would be lost
    played: list[Played] = []

    def result() -> ArenaResult:
        kept = KeptRecords([KeptMatch(names, start, one) for one in played if one.is_kept])
        has_records = duel.keeps_moves or any(one.transcript for one in played)
        return ArenaResult(names, tuple(played), kept, has_records, duel.is_forfeiting)

    spread = Workers.checked(workers, executor)
    with keeping(result):
        spread.play([duel], matches, {names: played}, progress)
    for side, name in enumerate(names):
        warn_of_failed_calls(name, forfeits_by(side, played), stacklevel=2)
    return result()
