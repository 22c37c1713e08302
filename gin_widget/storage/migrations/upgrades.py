"""Brings a stored JSON object from each released version to the next."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeAlias

Upgrade: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]


def _unchanged(stored: dict[str, Any]) -> dict[str, Any]:
    """The next version only added fields that have defaults."""
    return stored


def _drill_times_to_days(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept moments in UTC, and a drill was due so many times 24 hours after a review."""
    for drill in stored["drills"]:
        due = datetime.fromisoformat(drill["due"])
        reviewed = datetime.fromisoformat(drill.get("last_review") or drill["due"])
        day = reviewed.astimezone().date()
        drill["due"] = str(day + (due - reviewed))
        drill["last_review"] = drill.get("last_review") and str(day)
    return stored


# By the name of the store. The first upgrade reads version 1, and a store with none is at 1.
UPGRADES: dict[str, tuple[Upgrade, ...]] = {
    "drills": (_drill_times_to_days,),
    "matches": (_unchanged,),
}
