"""The options and preferences that last from one table to the next."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from gin_widget.engine.rules import Rules
from gin_widget.engine.text.card_tokens import plain
from gin_widget.explain.sentences import listed
from gin_widget.files import decoded
from gin_widget.players.levels import LEVELS
from gin_widget.storage import preferences
from gin_widget.storage.data_folder import data_folder, store

FORMAT_VERSION = 1
_FOR_ONE_DEAL = ("order", "orderDeal")


class Settings(NamedTuple):
    level: str
    rules: Rules
    preferences: dict[str, Any]
    notice: str | None  # on whatever could not be read, and so is at its default


def _path() -> Path:
    return data_folder() / "settings.json"


def _tidied(entries: dict[str, Any]) -> dict[str, Any]:
    """Every text in the file is a keyword, however it was typed."""
    return {
        name: plain(value).strip(" .").lower() if isinstance(value, str) else value
        for name, value in entries.items()
    }


def _stored() -> dict[str, Any]:
    """Raises ValueError if the file is damaged."""
    try:
        stored = json.loads(decoded(_path().read_bytes()), object_hook=_tidied)
    except OSError:
        return {}
    except RecursionError:
        stored = None
    if not isinstance(stored, dict):
        raise ValueError("It holds no settings")
    return stored


def load_settings() -> Settings:
    try:
        stored = _stored()
    except ValueError as error:
        damage = f"settings.json cannot be read, so the defaults are used. {error}."
        return Settings("standard", Rules(), dict(preferences.DEFAULTS), damage)
    wished = stored.get("preferences")
    wished = wished if isinstance(wished, dict) else {}
    liked = preferences.updated(preferences.DEFAULTS, wished)
    ignored = [name for name in liked if wished.get(name, liked[name]) != liked[name]]
    level = stored.get("level", "standard")
    if level not in list(LEVELS):
        level = "standard"
        ignored.append("level")
    try:
        rules = Rules(**stored.get("rules", {}))
    except (TypeError, ValueError):
        rules = Rules()
        ignored.append("rules")
    notice = f"In settings.json, {listed(ignored)} cannot be read." if ignored else None
    return Settings(level, rules, liked, notice)


def _store(changes: dict[str, Any], liked: dict[str, Any]) -> None:
    """Only what changed is replaced, since another table may have changed the rest."""
    data_folder().mkdir(parents=True, exist_ok=True)
    try:
        stored = _stored()
    except ValueError:
        stored = {}
        _path().replace(data_folder() / "settings.damaged.json")
    earlier = stored.get("preferences")
    liked = (earlier if isinstance(earlier, dict) else {}) | liked
    settings = {"format": FORMAT_VERSION} | stored | changes | {"preferences": liked}
    store(_path(), json.dumps(settings, indent=2))


def store_options(level: str | None, rules: Rules) -> None:
    _store({"rules": asdict(rules)} | ({"level": level} if level else {}), liked={})


def store_preferences(before: dict[str, Any], after: dict[str, Any]) -> None:
    changed = {
        name: after[name]
        for name in after
        if after[name] != before[name] and name not in _FOR_ONE_DEAL
    }
    if changed:
        _store({}, liked=changed)
