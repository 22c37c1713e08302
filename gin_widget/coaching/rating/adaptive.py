"""The opponent that plays at your own rating."""

from gin_widget.coaching.rating.history import MEMORY, estimate, read_latest
from gin_widget.coaching.rating.sittings import saved_sittings
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.players.levels import is_adaptive
from gin_widget.players.opponent import Opponent, as_opponent
from gin_widget.players.rated import Adaptive
from gin_widget.players.rating_scale import WEAKEST_BOT, shipped_scale

_FOR_A_NEWCOMER = 1200
_SECONDS_OF_READING = 1.5  # it then goes by the latest matches, which count most anyway


def seated(opponent: object, seed: Seed) -> Opponent:
    """Return the opponent, as `as_opponent` does, with "adaptive" set to the user's rating."""
    if is_adaptive(opponent):
        matches, is_complete = read_latest(saved_sittings(), MEMORY, _SECONDS_OF_READING)
        yours = found.value if (found := estimate(matches)) else None
        rating = min(max(yours or _FOR_A_NEWCOMER, WEAKEST_BOT), shipped_scale().top)
        opponent = Adaptive(as_seed(seed), rating=rating, yours=yours, is_guess=not is_complete)
    return as_opponent(opponent, seed)


def announcement(bot: object) -> str | None:
    """Return what a table says as a match against this bot begins, if anything."""
    if not isinstance(bot, Adaptive):
        return None
    if bot.is_guess:
        return f"Your rating is not worked out yet, so Adaptive guesses, and plays at {bot.rating}."
    if bot.yours is None:
        return f"You have no rating yet, so Adaptive plays this match at {bot.rating}."
    if bot.yours < bot.rating:
        return f"Adaptive plays this match at {bot.rating}, which is as low as it goes."
    return f"Adaptive plays this match at your rating, {bot.rating}."
