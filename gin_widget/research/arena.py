"""Mirrored matches between two bots, on every core or on any executor."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.position import Position
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.standing import read_score, starting_at
from gin_widget.players.expert.jit import wait_for_compiler
from gin_widget.players.expert.player import Expert
from gin_widget.players.opponent import as_opponent
from gin_widget.players.protocol import Bot
from gin_widget.progress_bar import progress_bar
from gin_widget.research.arena_matches import Duel, Fault, Played
from gin_widget.research.arena_result import ArenaResult
from gin_widget.research.workers import answers_to

MATCHES_PER_JOB = 10  # fixed, so that even a bot with a memory meets the same matches in a row


class BotError(GinError):
    """`gin.Match(rules, seed)` has that match's deals, and `position` is where the bot failed."""

    seed: str
    position: Position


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
) -> ArenaResult:
    """Play matches in pairs, with the same deals and the seats swapped.

    It uses every core unless `workers` or an `executor` says otherwise; with `workers=1` it stays
    in this process. Interrupting it keeps the matches played so far. `score` is a head start:
    the first bot's, and the second's.

    >>> arena("standard", "standard", matches=4, seed=1, workers=1).win_rate
    0.5
    """
    matches = whole_number(matches, "matches", 1, 10**8)
    seed = as_seed(seed)
    workers = None if workers is None else whole_number(workers, "workers", 1, 10**4)
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise GinError(
            f"executor is one like ThreadPoolExecutor(), not {quoted(executor)}. "
            "For a number of processes, give workers."
        )
    one = as_opponent(first, seed)
    other = as_opponent(second, seed)
    if isinstance(one.bot, Expert) or isinstance(other.bot, Expert):
        wait_for_compiler()  # once, here, and the workers find it in the cache
    duel = Duel((one.bot, other.bot), starting_at(as_rules(rules), read_score(score)), seed)
    names = (one.name, other.name)
    jobs = [
        range(at, min(at + MATCHES_PER_JOB, matches)) for at in range(0, matches, MATCHES_PER_JOB)
    ]
    played: list[Played] = []
    with (
        progress_bar(matches, "matches", progress) as bar,
        closing(answers_to(duel, jobs, workers, executor)) as answers,
    ):
        try:
            for answer in answers:
                if isinstance(answer, Fault):
                    raise _as_error(answer, names)
                played += answer
                bar.update(len(answer))
        except KeyboardInterrupt:
            if not played:
                raise
    return ArenaResult(names, tuple(played))


def _as_error(fault: Fault, names: tuple[str, str]) -> BotError:
    position = fault.position
    error = BotError(
        f"{names[fault.bot]} {fault.deed} in round {len(position.earlier) + 1} "
        f'of the match with seed "{fault.seed}". '
        f'To repeat it, call the bot on gin.situation("{position.view(position.turn or 0).code}").'
    )
    error.seed, error.position = fault.seed, position
    if fault.trace:
        error.add_note(fault.trace)
    return error
