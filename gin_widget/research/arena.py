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
from gin_widget.research.arena_matches import Duel, Played
from gin_widget.research.arena_result import ArenaResult
from gin_widget.research.bot_copies import as_entrant, is_ours
from gin_widget.research.kept_records import KeptRecords
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.stops import keeping
from gin_widget.research.workers import Workers


def arena(
    first: Level | Bot,
    second: Level | Bot,
    matches: int = 1000,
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
) -> ArenaResult:
    """Play two bots against each other, and return who won how often.

    Each set of deals is played twice, with the seats swapped, and each match gets a fresh copy of
    each bot. If a copy could still remember a deal, every match has deals of its own. A bot that
    learns as it plays needs `fresh=False`: then the bot itself plays, in this process.

    `score` is a head start: the first bot's points, then the second's. `keep` gives the result its
    `records`. A bot that takes over `move_seconds` has failed. The work is spread over every core,
    unless `workers` or an `executor` says otherwise.

    An interrupted arena returns the matches so far. If a bot or a worker fails, those matches are
    in the error's `result`.

    >>> arena("standard", "standard", matches=4, seed=1, workers=1).win_rate
    0.5
    """
    matches, seed = whole_number(matches, "matches", 1, 10**8), as_seed(seed)
    one, other = seated(first, seed), seated(second, seed)
    names, start = (one.name, other.name), starting_at(as_rules(rules), read_score(score))
    duel = Duel((one.bot, other.bot), names, start, seed, read_seconds(move_seconds), bool(keep))
    if fresh:
        mine, theirs = as_entrant(one.bot), as_entrant(other.bot)
        duel = duel._replace(bots=(mine.bot, theirs.bot))
        duel = duel if mine.forgets and theirs.forgets else duel.unmirrored()
    elif workers is None and not all(map(is_ours, duel.bots)):
        workers = 1  # what a bot learnt in another process would be lost
    played: list[Played] = []

    def result() -> ArenaResult:
        # Without the bots, which may be large, and need not be picklable.
        kept = KeptRecords(duel._replace(bots=(b"", b"")), played) if keep else None
        return ArenaResult(names, tuple(played), kept)

    spread = Workers.checked(workers, executor)
    with keeping(result):
        spread.play([duel], matches, {names: played}, progress)
    return result()
