"""Everyone against everyone, in an order that leaves a fair table whenever it is stopped."""

import time
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from itertools import combinations

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.standing import starting_at
from gin_widget.files import PathName
from gin_widget.players.opponent import as_opponent
from gin_widget.players.protocol import Bot
from gin_widget.progress_bar import progress_bar
from gin_widget.research.arena_matches import Duel, Job, Played, play_matches
from gin_widget.research.league_file import LeagueFile, Results
from gin_widget.research.league_result import LeagueResult
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.workers import Workers, copyable, in_jobs

_MATCHES_CHECKED = 4  # of each stored pairing
_SECONDS_BETWEEN_SAVES = 2


def league(
    bots: Mapping[str, str | Bot] | Iterable[str | Bot],
    matches: int = 200,
    seed: Seed | None = 0,
    *,
    rules: Rules | None = None,
    checkpoint: PathName | None = None,
    move_seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> LeagueResult:
    """Each two bots play so many mirrored matches, on the same deals and with fresh copies.

    Interrupting it gives the table so far, whose `resume()` goes on. With a `checkpoint` file,
    the same call goes on another day, or adds a bot, or more matches.

    >>> table = league({"mine": "standard", "theirs": "random"}, matches=4, workers=1)
    >>> [row["name"] for row in table.rows()]
    ['mine', 'theirs']
    """
    matches, seed = whole_number(matches, "matches", 2, 10**8), as_seed(seed)
    rules, seconds = as_rules(rules), read_seconds(move_seconds)
    spread, entrants = Workers.checked(workers, executor), _entrants(bots, seed)
    duels = [
        Duel(
            (entrants[first], entrants[second]), (first, second), starting_at(rules), seed, seconds
        )
        for first, second in combinations(sorted(entrants), 2)
    ]
    file = None if checkpoint is None else LeagueFile(checkpoint, rules, seed)
    stored = file.results if file else {}
    results = {duel.names: _still_true(duel, stored.get(duel.names, [])) for duel in duels}
    return _play(duels, matches, results, file, spread, progress)


def _entrants(bots: object, seed: Seed) -> dict[str, Bot | bytes]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise GinError(
            f'A league is of named bots, like {{"mine": my_bot, "expert": "expert"}}, '
            f"not {quoted(bots)}."
        )
    named = bots.items() if isinstance(bots, Mapping) else ((None, one) for one in bots)
    entrants: dict[str, Bot | bytes] = {}
    for given, bot in named:
        one = as_opponent(bot, seed)
        name = one.name if given is None else str(given)
        if name in entrants:
            raise GinError(f"Two bots are called {quoted(name)}. Name each, in a dictionary.")
        entrants[name] = copyable(one.bot, name)
    if len(entrants) < 2:
        raise GinError(f"A league needs two bots or more, not {len(entrants)}.")
    return entrants


def _still_true(duel: Duel, stored: list[Played]) -> list[Played]:
    """Empty if a bot has changed. One that never repeats itself cannot be checked."""
    first = stored[:_MATCHES_CHECKED]
    again = partial(play_matches, duel, range(len(first)))
    if not first or (replayed := again()) == first or replayed != again():
        return stored
    warnings.warn(
        f"{' or '.join(duel.names)} no longer plays as in the checkpoint, so they start again.",
        stacklevel=4,
    )
    return []


def _play(
    duels: list[Duel],
    matches: int,
    before: Results,
    file: LeagueFile | None,
    workers: Workers,
    progress: bool,
) -> LeagueResult:
    results = {names: played.copy() for names, played in before.items()}
    left = (
        job for duel in duels for job in in_jobs(duel, range(len(results[duel.names]), matches))
    )
    jobs: list[Job] = sorted(left, key=lambda job: job.numbers.start)
    saved_at = -float("inf")
    try:
        with (
            suppress(KeyboardInterrupt),
            progress_bar(sum(len(job.numbers) for job in jobs), "matches", progress) as bar,
            closing(workers.answers_to(jobs)) as answers,
        ):
            for job, played in zip(jobs, answers, strict=True):
                results[job.duel.names] += played
                bar.update(len(played))
                if file and time.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                    file.save(results)
                    saved_at = time.monotonic()
    finally:
        if file:
            file.save(results)
    if not any(results.values()):
        raise KeyboardInterrupt
    wanted = {names: played[:matches] for names, played in results.items()}
    return LeagueResult(
        wanted, matches, partial(_play, duels, matches, results, file, workers, progress)
    )
