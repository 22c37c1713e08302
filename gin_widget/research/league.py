"""Plays every bot against every other, in an order that is fair if it is stopped early."""

import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import combinations

from gin_widget.coaching.rating.adaptive import seated
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.files import PathName
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.research.arena_matches import Duel, Played, Results, play_matches
from gin_widget.research.bot_copies import as_entrant
from gin_widget.research.fingerprints import fingerprint
from gin_widget.research.league_file import MATCHES_CHECKED, LeagueFile, Pairing, begins_with
from gin_widget.research.league_result import LeagueResult
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.workers import Workers

_VOIDS_TO_DRAW = 20  # so that two bots that never knock hold nobody up


def league(
    bots: Mapping[str, Level | Bot] | Iterable[Level | Bot],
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
    """Play every bot against every other, and return their ratings and a cross table.

    Each pair plays as in `gin.arena`, with fresh copies of the bots. If you interrupt the league,
    it returns the table so far, and that table's `resume()` continues it.

    Args:
        bots: A dictionary from names to bots, or a list of bots. A bot is a level like "expert", a
            rating like 1400, "adaptive", or any function from a view to a move.
        matches: How many matches each pair of bots plays.
        seed: The seed of the deals. None gives new deals each time.
        rules: The rules, if they are not the default `gin.Rules()`.
        checkpoint: A JSON file to keep the results in. The same call then continues from it, even
            in a new kernel, and may add bots or matches. A bot whose code or data has changed plays
            its matches again.
        move_seconds: The most time that a bot may take for a move.
        workers: How many processes to use. The default is one for each core.
        executor: Any `concurrent.futures` executor, such as Dask's, to play the matches on instead.
        progress: Whether to show a progress bar once the league has run for a second.

    Raises:
        BotError: If a bot raises an error, makes an illegal move or takes too long. The error's
            `result` is the table so far.
        StoppedError: If a worker process dies. It has the same `result`.

    >>> table = league({"mine": "standard", "theirs": "random"}, matches=4, workers=1)
    >>> [row["name"] for row in table.rows()]
    ['mine', 'theirs']
    """
    matches, seed = whole_number(matches, "matches", 2, 10**8), as_seed(seed)
    rules, seconds = as_rules(rules), read_seconds(move_seconds)
    spread, named = Workers.checked(workers, executor), _named(bots, seed)
    file = None if checkpoint is None else LeagueFile(checkpoint, rules, seed)
    fingerprints = {name: fingerprint(bot) for name, bot in named.items() if file}
    entrants = {name: as_entrant(bot) for name, bot in named.items()}
    duels, results = list[Duel](), Results()
    for a, b in combinations(sorted(named), 2):
        duel = Duel((entrants[a].bot, entrants[b].bot), (a, b), starting_at(rules), seed, seconds)
        is_mirrored = entrants[a].forgets and entrants[b].forgets
        duel = duel._replace(voids_to_draw=_VOIDS_TO_DRAW, is_mirrored=is_mirrored)
        stored = file.pairings_of((a, b)) if file else []
        played = results[a, b] = []
        if file:
            pairing = Pairing((a, b), played, (fingerprints[a], fingerprints[b]))
            played += _vouched_for(duel, pairing, stored)
            file.follow(pairing)
        if not is_mirrored and played:
            duel = _on_the_deals_of(played, duel)
        elif not is_mirrored:
            duel = duel.unmirrored(version=len(stored))
        duels.append(duel)
    play_on = partial(spread.play, duels, matches, results, progress, file.save if file else None)
    return LeagueResult(results, matches, play_on).resume()


def _on_the_deals_of(played: list[Played], duel: Duel) -> Duel:
    return duel._replace(seed=played[0].seed.rpartition("/")[0])


def _named(bots: object, seed: Seed) -> dict[str, Bot]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise GinError(
            "Give the bots as a list, or as a dictionary like "
            f'{{"mine": my_bot, "expert": "expert"}}, not {quoted(bots)}.'
        )
    named = bots.items() if isinstance(bots, Mapping) else ((None, one) for one in bots)
    entrants: dict[str, Bot] = {}
    for given, bot in named:
        try:
            one = seated(bot, seed)
        except GinError as error:
            raise GinError(f"{given}: {error}" if given else str(error)) from None
        name = one.name if given is None else str(given)
        if name in entrants:
            raise GinError(
                f"Two bots are called {quoted(name)}. Give the bots as a dictionary, with a "
                "different name for each."
            )
        entrants[name] = one.bot
    if len(entrants) < 2:
        raise GinError(f"A league needs two bots or more, not {len(entrants)}.")
    return entrants


def _vouched_for(duel: Duel, today: Pairing, stored: list[Pairing]) -> list[Played]:
    """Return the stored matches that these very bots played, and warn if there are only others'.

    The fingerprints must agree. So must the first matches when they are played again, since a bot
    may depend on something that no fingerprint sees.
    """
    same = [one.played for one in stored if one.fingerprints == today.fingerprints]
    unsigned = [one.played for one in stored if one.fingerprints is None]
    if same or (unsigned and duel.is_mirrored):
        if not duel.is_mirrored:
            duel = _on_the_deals_of(same[-1], duel)
        opening, fault = play_matches(duel, range(MATCHES_CHECKED))
        if fault:  # the league meets it again, and reports it with the other results
            return []
        if alike := [one for one in same if begins_with(opening, one[:MATCHES_CHECKED])]:
            return max(alike, key=len)
        if same and play_matches(duel, range(MATCHES_CHECKED))[0] != opening:
            return max(same, key=len)  # one of the bots never repeats itself
        if any(begins_with(opening, one[:MATCHES_CHECKED]) for one in unsigned):
            return opening  # only playing the rest again can show that they are the same bots
    if stored:
        known = {
            pair for one in stored for pair in zip(one.names, one.fingerprints or (), strict=False)
        }
        new = [
            name
            for name, own in zip(duel.names, today.fingerprints or (), strict=False)
            if (name, own) not in known
        ]
        warnings.warn(
            f"{' or '.join(new or duel.names)} has changed, cannot be checked, or no longer "
            f"plays as in the checkpoint, so {' and '.join(duel.names)} start again. "
            "Their earlier matches stay in the file.",
            stacklevel=3,
        )
    return []
