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
from gin_widget.research.arena_matches import VOIDS_TO_DRAW, Duel, Played, Results, play_matches
from gin_widget.research.bot_copies import as_entrant
from gin_widget.research.fingerprints import fingerprint
from gin_widget.research.forfeits import FAILED_CALL, TIMEOUT, OnError, is_forfeiting
from gin_widget.research.league_file import MATCHES_CHECKED, LeagueFile, Pairing, begins_with
from gin_widget.research.league_result import LeagueResult
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.text_bots.bot import TextBot
from gin_widget.research.workers import Workers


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
    on_error: OnError = "raise",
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
        workers: How many processes to use. The default is one for each core, or just this one
            if a text bot plays.
        executor: Any `concurrent.futures` executor, such as Dask's, to play the matches on instead.
        progress: Whether to show a progress bar once the league has run for a second.
        on_error: With "forfeit", a bot that raises an error, makes an illegal move or takes too
            long loses that match, and the league goes on. The table counts these forfeits.

    Raises:
        BotError: If a bot raises an error, makes an illegal move or takes too long, unless
            `on_error` is "forfeit". The error's `result` is the table so far.
        StoppedError: If a worker process dies. It has the same `result`.

    >>> table = league({"mine": "standard", "theirs": "random"}, matches=4, workers=1)
    >>> [row["name"] for row in table.rows()]
    ['mine', 'theirs']
    """
    matches, seed = whole_number(matches, "matches", 2, 10**8), as_seed(seed)
    rules, seconds = as_rules(rules), read_seconds(move_seconds)
    forfeits, start, named = is_forfeiting(on_error), starting_at(rules), _named(bots, seed)
    if workers is None and any(isinstance(bot, TextBot) for bot in named.values()):
        workers = 1  # as in an arena
    spread = Workers.checked(workers, executor)
    file = None if checkpoint is None else LeagueFile(checkpoint, rules, seed)
    fingerprints = {name: fingerprint(bot) for name, bot in named.items() if file}
    entrants = {name: as_entrant(bot) for name, bot in named.items()}
    duels, results = list[Duel](), Results()
    for a, b in combinations(sorted(named), 2):
        is_mirrored = entrants[a].forgets and entrants[b].forgets
        duel = Duel.between((named[a], named[b]), (a, b), start, seed)._replace(
            bots=(entrants[a].bot, entrants[b].bot),
            move_seconds=seconds,
            voids_to_draw=VOIDS_TO_DRAW,
            is_mirrored=is_mirrored,
            is_forfeiting=forfeits,
        )
        stored = file.pairings_of((a, b)) if file else []
        played = results[a, b] = []
        if file:
            pairing = Pairing((a, b), played, (fingerprints[a], fingerprints[b]))
            played += _vouched_for(duel, pairing, stored)
            file.follow(pairing)
        if played:
            duel = _on_the_deals_of(played, duel)
        elif not is_mirrored:
            duel = duel.unmirrored(version=len(stored))
        duels.append(duel)
    play_on = partial(spread.play, duels, matches, results, progress, file.save if file else None)
    return LeagueResult(results, matches, play_on, start, forfeits).resume()


def _on_the_deals_of(played: list[Played], duel: Duel) -> Duel:
    """Return the duel that goes on from these matches, which are mirrored or not as they were."""
    seed = played[0].seed.rpartition("/")[0]
    if seed != str(duel.seed):
        return duel._replace(seed=seed, is_mirrored=False)
    # A text bot's version may stay the same while its `ask` gains a memory.
    return duel if duel.is_mirrored else duel.unmirrored()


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
    may depend on something that no fingerprint sees. A model is never asked for such a check, which
    would cost money and prove nothing.
    """
    same = [one.played for one in stored if one.fingerprints == today.fingerprints]
    unsigned = [one.played for one in stored if one.fingerprints is None]
    if same and (duel.asks_a_model or any(match.transcript for one in same for match in one)):
        return max(map(_before_the_outage, same), key=len)
    if same or (unsigned and duel.is_mirrored and not duel.asks_a_model):
        if not duel.is_mirrored:
            duel = _on_the_deals_of(same[-1], duel)
        opening, fault = play_matches(duel, range(MATCHES_CHECKED))
        if fault:  # the league meets it again, and reports it with the other results
            return []
        if alike := [one for one in same if _went_alike(opening, one)]:
            return max(alike, key=len)
        if same and not _went_alike(play_matches(duel, range(MATCHES_CHECKED))[0], opening):
            return max(same, key=len)  # one of the bots never repeats itself
        if any(_went_alike(opening, one) for one in unsigned):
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


def _went_alike(opening: list[Played], stored: list[Played]) -> bool:
    """Whether the first matches went as before. A timeout may be chance, so it is skipped."""

    def is_late(match: Played) -> bool:
        return match.forfeit is not None and match.forfeit.cause == TIMEOUT

    pairs = list(zip(opening, stored, strict=False))
    timely = [(now, then) for now, then in pairs if not (is_late(now) or is_late(then))]
    is_whole = len(pairs) == min(len(stored), MATCHES_CHECKED)
    return is_whole and all(begins_with([now], [then]) for now, then in timely or pairs)


def _before_the_outage(played: list[Played]) -> list[Played]:
    """Return the matches, without the failed calls at their end that a wrong key would leave."""
    kept = list(played)
    while kept and (forfeit := kept[-1].forfeit) and forfeit.cause == FAILED_CALL:
        kept.pop()
    return kept
