"""The computer's levels, by name."""

from typing import TypeAlias

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.players.baselines import Greedy, Random
from gin_widget.players.easy import Easy
from gin_widget.players.expert.player import OPPONENTS, Expert, read_opponent
from gin_widget.players.fixed_knock import KnocksAt
from gin_widget.players.protocol import Player
from gin_widget.players.rated import Rated, read_rating
from gin_widget.players.standard import Standard

LEVELS: dict[str, type[Player]] = {"easy": Easy, "standard": Standard, "expert": Expert}
BOTS = LEVELS | {"greedy": Greedy, "random": Random}  # Options offers only the levels
ADAPTIVE = "adaptive"

Level: TypeAlias = str | float  # a name, or a rating


def bot(
    level: Level = "standard",
    seed: Seed | None = 0,
    *,
    knock_at: int | None = None,
    opponent: str | None = None,
) -> Player:
    """Return a computer player. Call it with a view, and it returns its move.

    Args:
        level: "easy", "standard" or "expert", as at the table, or a rating like 1400. There are
            also two baselines. "greedy" takes what melds, keeps its deadwood lowest and knocks at
            once, and "random" makes any legal move.
        seed: The seed of its random choices. With the same seed, the same view always gets the same
            move.
        knock_at: Makes it knock as soon as it legally can with this much deadwood or less, and
            never with more.
        opponent: For Expert only, the level to expect of the other player: "easy", "standard",
            "greedy" or "expert".

    >>> position = gin.deal(hands=("7h 8h Kd Kc", None), upcard="9h", dealer=1, seed=7)
    >>> bot("standard")(position.view(0))
    <Move take>
    """
    player = _player(level, as_seed(seed))
    if opponent is not None:
        if not isinstance(player, Expert):
            name = player.name if isinstance(player, Rated) else type(player).__name__
            raise GinError(
                f"Only Expert can be told its opponent. {name} plays the same way against everyone."
            )
        player = Expert(player.seed, opponent=read_opponent(opponent))
    if knock_at is None:
        return player
    return KnocksAt(level=player, deadwood=whole_number(knock_at, "knock_at", 0, 100))


def _player(level: object, seed: Seed) -> Player:
    if rating := read_rating(level):
        return Rated(seed, rating=rating)
    if is_adaptive(level):
        raise GinError(
            '"adaptive" is for gin.play, gin.watch, gin.arena and gin.league, which look up your '
            "rating. Here, give a number, as in gin.bot(1400)."
        )
    kind = BOTS.get(level.strip().lower()) if isinstance(level, str) else None
    if kind is None:
        names = ", ".join(f'"{name}"' for name in BOTS)
        raise GinError(
            f"There is no level {quoted(level)}. The levels are {names}, or a rating like 1400."
        )
    return kind(seed)


def is_adaptive(level: object) -> bool:
    return isinstance(level, str) and level.strip().lower() == ADAPTIVE


def offered_level(level: object) -> str | None:
    """Return a level as Options has it, like "easy" or "1400", or None if it is not offered."""
    if level in (*LEVELS, ADAPTIVE):
        return str(level)
    try:
        return str(read_rating(level) or "") or None
    except GinError:
        return None


def level_named(name: str) -> str | None:
    """For a player's name like "Easy" or "Expert 2", the opponent that Expert can be told of."""
    level = name.casefold().rstrip("0123456789").strip()
    return level if level in OPPONENTS else None
