"""Random choices that a seed repeats on every platform and Python version.

The `random` module promises that only for `random()`, and not for shuffles, so this uses a hash.
"""

import hashlib
import operator
import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from gin_widget.engine.errors import GinError, quoted

Seed: TypeAlias = int | str
T = TypeVar("T")


def as_seed(seed: Any) -> Seed:
    """Return the seed, checked. None gives a new one, too long to be worked out from its deals."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    if isinstance(seed, str):
        return seed
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise GinError(f"seed must be a whole number or text, not {quoted(seed)}.")
    return operator.index(seed)


class Rng:
    """A stream of choices that depends on its labels and nothing else."""

    def __init__(self, *labels: Seed) -> None:
        self._key = "/".join(map(str, labels)).encode("utf-8", "surrogatepass")
        self._used = 0

    def below(self, count: int) -> int:
        self._used += 1
        digest = hashlib.sha256(b"%b#%d" % (self._key, self._used)).digest()
        return int.from_bytes(digest) % count

    def happens(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
