"""The computer's seat: one of our levels, or somebody's own bot, which may fail."""

from numbers import Real
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules
from gin_widget.players.expert.player import Expert
from gin_widget.players.fixed_knock import KnocksAt
from gin_widget.players.levels import ADAPTIVE, BOTS, LEVELS, bot
from gin_widget.players.protocol import Bot
from gin_widget.players.rated import Adaptive, Rated

_LONGEST_NAME = 16


class Named:
    """A bot that was given the name to play under."""

    name: str


class Opponent(NamedTuple):
    bot: Bot
    name: str
    level: str | None  # None for a baseline, or somebody's own bot


def as_opponent(opponent: object, seed: Seed) -> Opponent:
    if isinstance(opponent, str | Real) and not isinstance(opponent, bool):
        opponent = bot(opponent, seed)  # type: ignore[arg-type]
    if isinstance(opponent, type) and "__call__" in dir(opponent):
        raise GinError(
            f"{opponent.__name__} is a class. Give an instance of it: {opponent.__name__}()."
        )
    if isinstance(opponent, Rules):  # gin.invite and gin.classroom take the rules first
        raise GinError("Those are rules, where a bot was expected. Write rules=gin.Rules(...).")
    if hasattr(opponent, "inform_action") and not callable(opponent):
        raise GinError(
            "That is a bot for OpenSpiel. To seat it here, give gin.from_openspiel_bot a function "
            "that makes it."
        )
    if isinstance(opponent, type) or not callable(opponent):
        raise GinError(
            f'A bot is a level, like "easy" or 1400, or a function from a view to a move, '
            f"not {quoted(opponent)}."
        )
    if isinstance(opponent, Expert) and opponent.opponent != "expert":
        return Opponent(opponent, "Told Expert", None)  # it plays otherwise than the level does
    for level, player in BOTS.items():
        if isinstance(opponent, player):
            return Opponent(opponent, level.title(), level if level in LEVELS else None)
    if isinstance(opponent, Rated):
        level = ADAPTIVE if isinstance(opponent, Adaptive) else str(opponent.rating)
        return Opponent(opponent, opponent.name, level)
    if isinstance(opponent, KnocksAt | Named):
        return Opponent(opponent, opponent.name, None)
    name = str(getattr(opponent, "__name__", type(opponent).__name__))
    usable = name.isidentifier() and len(name) <= _LONGEST_NAME
    return Opponent(opponent, name if usable else "Your bot", None)
