"""Mirrored matches between two bots, on every core or on any executor."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing

from gin_widget.engine.errors import whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.scoreboard import read_score, starting_at
from gin_widget.players.opponent import as_opponent
from gin_widget.players.protocol import Bot
from gin_widget.progress_bar import progress_bar
from gin_widget.research.arena_matches import Duel, Played
from gin_widget.research.arena_result import ArenaResult
from gin_widget.research.bot_copies import copyable
from gin_widget.research.kept_records import KeptRecords
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.workers import Workers, in_jobs


def arena(
    first: str | Bot,
    second: str | Bot,
    matches: int = 1000,
    seed: Seed | None = 0,
    *,
    rules: Rules | None = None,
    score: Sequence[int] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep: bool = False,
    fresh: bool = False,
    move_seconds: float | None = None,
) -> ArenaResult:
    """Play matches in pairs, with the same deals and the seats swapped.

    It uses every core unless `workers` or an `executor` says otherwise; with `workers=1` it stays
    in this process. Interrupting it keeps the matches played so far. `score` is a head start:
    the first bot's, and the second's.

    `keep` gives the result its `records`. `fresh` gives each match its own copy of a bot, so that
    one with a memory never meets a deal again. A bot that takes over `move_seconds` has failed.

    >>> arena("standard", "standard", matches=4, seed=1, workers=1).win_rate
    0.5
    """
    matches = whole_number(matches, "matches", 1, 10**8)
    seed = as_seed(seed)
    spread = Workers.checked(workers, executor)
    sides = as_opponent(first, seed), as_opponent(second, seed)
    one, other = (copyable(side.bot, side.name) if fresh else side.bot for side in sides)
    names, start = (sides[0].name, sides[1].name), starting_at(as_rules(rules), read_score(score))
    duel = Duel((one, other), names, start, seed, read_seconds(move_seconds), bool(keep))
    played: list[Played] = []
    with (
        progress_bar(matches, "matches", progress) as bar,
        closing(spread.answers_to(in_jobs(duel, range(matches)))) as answers,
    ):
        try:
            for answer in answers:
                played += answer
                bar.update(len(answer))
        except KeyboardInterrupt:
            if not played:
                raise
    # Without the bots, which may be large, and need not be picklable.
    kept = KeptRecords(duel._replace(bots=(b"", b"")), played) if keep else None
    return ArenaResult(names, tuple(played), kept)
