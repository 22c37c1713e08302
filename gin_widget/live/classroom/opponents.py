"""The computer that a class plays. It is the same for every pupil."""

from copy import deepcopy

from gin_widget.engine.errors import GinError
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import as_rules
from gin_widget.live.classroom.stored import StoredRoom
from gin_widget.live.seats import against, is_person
from gin_widget.players.levels import Level, is_adaptive
from gin_widget.players.listener import Listener
from gin_widget.players.opponent import Opponent, as_opponent
from gin_widget.players.protocol import Bot


def planned_room(
    rules: object, opponent: Level | Bot, seed: Seed | None
) -> tuple[StoredRoom, Opponent | None]:
    """Return the settings that these arguments ask for, and the computer if it plays."""
    checked, deals = as_rules(rules), as_seed(seed)
    if is_person(opponent):
        return StoredRoom(checked, deals, seed is not None, None, None), None
    if is_adaptive(opponent):
        raise GinError(
            '"adaptive" plays at your own rating, which says nothing of your pupils. '
            'Give a level like "easy", or a rating like 1200.'
        )
    computer = against(opponent, deals).away
    assert isinstance(computer, Opponent)
    for_one_table(computer)  # so that it is the teacher who hears if it cannot be copied
    return StoredRoom(checked, deals, seed is not None, computer.name, computer.level), computer


def for_one_table(computer: Opponent) -> Opponent:
    """A bot that remembers what it has seen would mix up the tables, so each gets a copy."""
    if not Listener(computer.bot).is_listening:
        return computer
    try:
        return computer._replace(bot=deepcopy(computer.bot))
    except Exception as error:
        raise GinError(
            f"{computer.name} has a memory, so each pupil needs a copy of it. "
            f"It cannot be copied: {error}"
        ) from None


def computer_of(room: StoredRoom, given: Opponent | None) -> Opponent | None:
    """Return a stored room's opponent. The teacher's own bot must be the one that is `given`."""
    if room.opponent is None:
        return None
    if room.level:
        return as_opponent(room.level, room.seed)
    if given and given.name == room.opponent:
        return given
    if room.is_closed:  # it never moves again, so only its name matters
        return stand_in(room)._replace(name=room.opponent, level=None)
    raise GinError(
        f"That class is playing {room.opponent}. To resume it, give gin.classroom that opponent."
    )


def stand_in(room: StoredRoom) -> Opponent:
    """Return the opponent of a pupil who has no partner."""
    return as_opponent("standard", room.seed)
