"""The options and preferences that last from one table to the next."""

import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from gin_widget.engine.rules import Rules
from gin_widget.players.levels import LEVELS
from gin_widget.records.files import decoded, home, write_atomically
from gin_widget.widgets import preferences

FORMAT_VERSION = 1
_FOR_ONE_DEAL = ("order", "orderDeal")


class Settings(NamedTuple):
    level: str
    rules: Rules
    preferences: dict[str, Any]


def _stored() -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        stored = json.loads(decoded((home() / "settings.json").read_bytes()))
        if isinstance(stored, dict):
            return stored
    return {}


def load_settings() -> Settings:
    """Whatever cannot be read is left at its default."""
    stored, rules = _stored(), Rules()
    with suppress(KeyError, TypeError, ValueError):
        rules = Rules(**stored["rules"])
    level = stored["level"] if stored.get("level") in list(LEVELS) else "standard"
    return Settings(
        level, rules, preferences.updated(preferences.DEFAULTS, stored.get("preferences"))
    )


def _store(**changes: object) -> None:
    """Only what changed is replaced, since another table may have changed the rest."""
    home().mkdir(parents=True, exist_ok=True)
    write_atomically(
        home() / "settings.json",
        json.dumps({"format": FORMAT_VERSION} | _stored() | changes, indent=2),
    )


def store_options(level: str | None, rules: Rules) -> None:
    _store(rules=asdict(rules), **({"level": level} if level else {}))


def store_preferences(before: dict[str, Any], after: dict[str, Any]) -> None:
    changed = {
        name: after[name]
        for name in after
        if after[name] != before[name] and name not in _FOR_ONE_DEAL
    }
    if changed:
        stored = _stored().get("preferences")
        _store(preferences=(stored if isinstance(stored, dict) else {}) | changed)
