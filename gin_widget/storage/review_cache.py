"""What the reviews of matches found, so that each is judged only once. It is only a cache."""

from contextlib import suppress
from dataclasses import dataclass, field

from gin_widget.storage.store import Store

_MOST_MATCHES = 20_000

Slip = tuple[str, float, int, int]  # the rule broken, the loss, the round, and the move's number


@dataclass
class Judged:
    share: float  # of a whole match that was played
    slips: list[Slip]


@dataclass
class Slips:
    judge: str
    by_match: dict[str, Judged] = field(default_factory=dict)


_CACHE, _KEY = Store(Slips, ""), "slips"


def load_slips(judge: str) -> Slips:
    """What that judge has found so far."""
    with suppress(OSError):
        stored = _CACHE.get(_KEY)
        if stored and stored.judge == judge:
            return stored
    return Slips(judge)


def store_slips(slips: Slips) -> None:
    def merged(stored: Slips | None) -> Slips:
        earlier = stored.by_match if stored and stored.judge == slips.judge else {}
        return Slips(slips.judge, dict([*(earlier | slips.by_match).items()][-_MOST_MATCHES:]))

    with suppress(OSError):
        _CACHE.change(_KEY, merged)
