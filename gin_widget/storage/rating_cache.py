"""What each saved match adds to a rating, so that it is judged only once. It is only a cache."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from gin_widget.engine.errors import GinError
from gin_widget.storage.store import Store, key_for


@dataclass
class JudgedHand:
    key: str  # the same for any copy of this hand
    moves: int  # those that count
    aided: int  # those that do not, since they had help
    tally: list[float]


@dataclass
class _JudgedMatch:
    source: str
    hands: list[JudgedHand]


_CACHE = Store(_JudgedMatch, "ratings")
_by_source: dict[str, list[JudgedHand]] = {}  # so that a full disk does not undo the work


def matches_in_memory() -> int:
    return len(_by_source)


def judged_once(name: str, source: str, judge: Callable[[], list[JudgedHand]]) -> list[JudgedHand]:
    """Return the hands of the match with this name. `source` changes whenever they would."""
    if source not in _by_source:
        stored = None
        with suppress(GinError):
            stored = _CACHE.read(key_for(name))
        if stored is None or stored.source != source:
            stored = _JudgedMatch(source, judge())
            with suppress(OSError):
                _CACHE.put(key_for(name), stored)
        _by_source[source] = stored.hands
    return _by_source[source]
