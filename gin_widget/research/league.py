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
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.files import PathName
from gin_widget.players.opponent import as_opponent
from gin_widget.players.protocol import Bot
from gin_widget.progress_bar import progress_bar
from gin_widget.research.arena_matches import Duel, Fault, Job, Played, play_matches
from gin_widget.research.bot_copies import copyable
from gin_widget.research.league_file import LeagueFile, Results
from gin_widget.research.league_result import LeagueResult
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.workers import Workers, as_error, in_jobs

_MATCHES_CHECKED = 4  # of each stored pairing
_SECONDS_BETWEEN_SAVES = 2
_VOIDS_TO_DRAW = 20  # so that two bots that never knock hold nobody up


def league(
    bots: Mapping[str, str | Bot] | Iterable[str | Bot],
    matches: int = 200,
    *,
    seed: Seed | None = 0,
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
    start = starting_at(rules)
    duels = [
        Duel((entrants[a], entrants[b]), (a, b), start, seed, seconds, voids_to_draw=_VOIDS_TO_DRAW)
        for a, b in combinations(sorted(entrants), 2)
    ]
    file = None if checkpoint is None else LeagueFile(checkpoint, rules, seed)
    results = {duel.names: _stored_for(duel, file) if file else [] for duel in duels}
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
        try:
            one = as_opponent(bot, seed)
        except GinError as error:
            raise GinError(f"{given}: {error}" if given else str(error)) from None
        name = one.name if given is None else str(given)
        if name in entrants:
            raise GinError(f"Two bots are called {quoted(name)}. Name each, in a dictionary.")
        entrants[name] = copyable(one.bot, name)
    if len(entrants) < 2:
        raise GinError(f"A league needs two bots or more, not {len(entrants)}.")
    return entrants


def _stored_for(duel: Duel, file: LeagueFile) -> list[Played]:
    """The file's matches between these two as they now play, as a list to add to."""

    def replayed() -> list[Played]:
        if isinstance(answer := play_matches(duel, range(_MATCHES_CHECKED)), Fault):
            raise as_error(answer)
        return answer

    if not (versions := file.versions(duel.names)):
        return file.new_version(duel.names)
    now = replayed()
    for played in reversed(versions):
        if played[:_MATCHES_CHECKED] == now[: len(played)]:
            return played
    if replayed() != now:  # one of them never repeats itself, so there is no telling
        return versions[-1]
    warnings.warn(
        f"{' or '.join(duel.names)} no longer plays as in the checkpoint, so they start again. "
        "Their earlier matches stay in it.",
        stacklevel=4,
    )
    return file.new_version(duel.names)


def _play(
    duels: list[Duel],
    matches: int,
    results: Results,
    file: LeagueFile | None,
    workers: Workers,
    progress: bool,
) -> LeagueResult:
    """The results grow in place, which is how the file and `resume` come by them."""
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
                    file.save()
                    saved_at = time.monotonic()
    finally:
        if file:
            file.save()
    if not any(results.values()):
        raise KeyboardInterrupt
    wanted = {names: played[:matches] for names, played in results.items()}
    return LeagueResult(
        wanted, matches, partial(_play, duels, matches, results, file, workers, progress)
    )
