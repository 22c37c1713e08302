"""The seats that `gin.join` has taken, so that it finds them again after a restart."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from gin_widget.engine.errors import GinError
from gin_widget.storage.store import Store

_MOST_KEPT = 1000


@dataclass(repr=False)
class JoinedSeat:
    """What opens a seat.

    Attributes:
        claim: A random key. A claim that is sent again with the same key is the same claim.
        token: The seat's token, once the claim has been granted.
        door: The kind of link: "invitation", "classroom" or "lobby".
    """

    claim: str = field(default_factory=lambda: secrets.token_hex(16))
    token: str | None = None
    door: str | None = None


JOINED_SEATS = Store(JoinedSeat, "joined", private=True)


def recall(key: str) -> JoinedSeat:
    """Return the seat that was kept under this key, or else a new claim."""
    with suppress(GinError):
        return JOINED_SEATS.read(key) or JoinedSeat()
    return JoinedSeat()


def keep(key: str, seat: JoinedSeat) -> None:
    JOINED_SEATS.put(key, seat)
    for oldest in JOINED_SEATS.keys()[:-_MOST_KEPT]:
        JOINED_SEATS.delete(oldest)
