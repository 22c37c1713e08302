"""Brings a stored JSON object from each released version to the next."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeAlias

from gin_widget.storage.migrations.expert_comments import joined_comment, split_comment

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


def _part_experts_notes(stored: dict[str, Any]) -> dict[str, Any]:
    """A match's notes of version 1 had Expert's note in the comment on a move."""
    entries = dict(stored["entries"])
    for name, text in stored["entries"].items():
        kind, _, place = name.partition(" ")
        if kind == "comment" and not place.endswith(": "):
            entries[name], entries[f"expert {place}"] = split_comment(text)
    return {"entries": {name: text for name, text in entries.items() if text}}


def entries_as_first_stored(entries: dict[str, str]) -> dict[str, str]:
    """Put Expert's notes back into the comments, since drafts are found by that form's digest."""
    joined = {name: text for name, text in entries.items() if not name.startswith("expert ")}
    for name in entries.keys() - joined.keys():
        comment = f"comment {name.removeprefix('expert ')}"
        joined[comment] = joined_comment(entries.get(comment, ""), entries[name])
    return joined


# By the name of the store. The first upgrade reads version 1, and a store with none is at 1.
UPGRADES: dict[str, tuple[Upgrade, ...]] = {
    "drills": (_drill_times_to_days,),
    "matches": (_unchanged,),
    "matches/notes": (_part_experts_notes,),
}
