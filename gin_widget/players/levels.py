"""The computer's levels, by name."""

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.players.baselines import Greedy, Random
from gin_widget.players.easy import Easy
from gin_widget.players.expert.player import OPPONENTS, Expert, read_opponent
from gin_widget.players.fixed_knock import KnocksAt
from gin_widget.players.protocol import Player
from gin_widget.players.standard import Standard

LEVELS: dict[str, type[Player]] = {"easy": Easy, "standard": Standard, "expert": Expert}
BOTS = LEVELS | {"greedy": Greedy, "random": Random}  # Options offers only the levels


def bot(
    level: str = "standard",
    seed: Seed | None = 0,
    *,
    knock_at: int | None = None,
    opponent: str | None = None,
) -> Player:
    """A computer player: call it with a view, and it returns its move.

    With `knock_at`, it knocks as soon as its deadwood is that low, and never before.
    Expert can be told its `opponent`: "easy", "standard", "greedy" or "expert".

    >>> from gin_widget import deal
    >>> position = deal(hands=("7h 8h Kd Kc", None), upcard="9h", dealer=1, seed=7)
    >>> bot("standard")(position.view(0))
    <Move take>
    """
    kind = BOTS.get(level.strip().lower()) if isinstance(level, str) else None
    if kind is None:
        names = ", ".join(f'"{name}"' for name in BOTS)
        raise GinError(f"There is no level {quoted(level)}. The levels are {names}.")
    if opponent is None:
        player = kind(as_seed(seed))
    elif kind is Expert:
        player = Expert(as_seed(seed), opponent=read_opponent(opponent))
    else:
        raise GinError(f"Only Expert can be told its opponent. {kind.__name__} plays all alike.")
    if knock_at is None:
        return player
    return KnocksAt(level=player, deadwood=whole_number(knock_at, "knock_at", 0, 100))


def level_named(name: str) -> str | None:
    """For a player's name like "Easy" or "Expert 2", the opponent that Expert can be told of."""
    level = name.casefold().rstrip("0123456789").strip()
    return level if level in OPPONENTS else None
