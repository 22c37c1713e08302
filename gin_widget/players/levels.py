"""The computer's levels, by name."""

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.players.easy import Easy
from gin_widget.players.expert.player import Expert
from gin_widget.players.fixed_knock import KnocksAt
from gin_widget.players.protocol import Player
from gin_widget.players.standard import Standard

LEVELS: dict[str, type[Player]] = {"easy": Easy, "standard": Standard, "expert": Expert}


def bot(level: str = "standard", seed: Seed | None = 0, *, knock_at: int | None = None) -> Player:
    """A computer player: call it with a view, and it returns its move.

    With `knock_at`, it knocks as soon as its deadwood is that low, and never before.

    >>> from gin_widget import deal
    >>> position = deal(hands=("7h 8h Kd Kc", None), upcard="9h", dealer=1, seed=7)
    >>> bot("standard")(position.view(0))
    <Move take>
    """
    player = LEVELS.get(level.strip().lower()) if isinstance(level, str) else None
    if player is None:
        names = ", ".join(f'"{name}"' for name in LEVELS)
        raise GinError(f"There is no level {quoted(level)}. The levels are {names}.")
    if knock_at is None:
        return player(as_seed(seed))
    return KnocksAt(
        level=player(as_seed(seed)), deadwood=whole_number(knock_at, "knock_at", 0, 100)
    )
