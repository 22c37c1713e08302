"""Brings a stored JSON object from each released version to the next."""

from collections.abc import Callable
from typing import Any, TypeAlias

Upgrade: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]


def _unchanged(stored: dict[str, Any]) -> dict[str, Any]:
    """The next version only added fields that have defaults."""
    return stored


# By the name of the store. The first upgrade reads version 1, and a store with none is at 1.
UPGRADES: dict[str, tuple[Upgrade, ...]] = {
    "matches": (_unchanged,),
}
