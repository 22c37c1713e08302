"""Plays every bot against every other, in an order that is fair if it is stopped early."""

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
from gin_widget.research.arena_matches import PAID_MATCHES, VOIDS_TO_DRAW, Duel, Results
from gin_widget.research.bot_copies import as_entrant
from gin_widget.research.fingerprints import fingerprint
from gin_widget.research.forfeits import OnError, is_forfeiting
from gin_widget.research.league_file import LeagueFile, Pairing
from gin_widget.research.league_result import LeagueResult
from gin_widget.research.move_clock import read_seconds
from gin_widget.research.stored_matches import check_is_not_paid_twice, on_the_deals_of, vouched_for
from gin_widget.research.text_bots.bot import TextBot
from gin_widget.research.workers import Workers


def league(
    bots: Mapping[str, Level | Bot] | Iterable[Level | Bot],
    matches: int | None = None,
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
        matches: How many matches each pair of bots plays. The default is 200, or 10 if a text bot
            plays.
        seed: The seed of the deals. None gives new deals each time.
        rules: The rules, if they are not the default `gin.Rules()`.
        checkpoint: A JSON file to keep the results in. The same call then continues from it, even
            in a new kernel, and may add bots or matches. A bot whose code or data has changed plays
            its matches again, but a text bot does so only if you give it a new `version`.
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
    seed, rules, seconds = as_seed(seed), as_rules(rules), read_seconds(move_seconds)
    forfeits, start, named = is_forfeiting(on_error), starting_at(rules), _named(bots, seed)
    models = {name: bot for name, bot in named.items() if isinstance(bot, TextBot)}
    if matches is None:
        matches = PAID_MATCHES if models else 200
    matches = whole_number(matches, "matches", 2, 10**8)
    if workers is None and models:
        workers = 1  # as in an arena
    spread = Workers.checked(workers, executor)
    file = None if checkpoint is None else LeagueFile(checkpoint, rules, seed)
    fingerprints = {name: fingerprint(bot) for name, bot in named.items() if file}
    for name, model in models.items():
        if file and model.version is None:
            check_is_not_paid_twice(name, fingerprints[name], file.pairings_among(named))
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
        stored = file.pairings_among((a, b)) if file else []
        played = results[a, b] = []
        if file:
            pairing = Pairing((a, b), played, (fingerprints[a], fingerprints[b]))
            played += vouched_for(duel, pairing, stored)
            file.follow(pairing)
        if played:
            duel = on_the_deals_of(played, duel)
        elif not is_mirrored:
            duel = duel.unmirrored(version=len(stored))
        duels.append(duel)
    play_on = partial(spread.play, duels, matches, results, progress, file.save if file else None)
    return LeagueResult(results, matches, play_on, start, forfeits).resume()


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
