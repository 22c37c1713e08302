"""The options and preferences that last from one table to the next."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules, ruled_out_by, with_changes
from gin_widget.engine.text.card_tokens import plain
from gin_widget.explain.wording.sentences import listed
from gin_widget.players.levels import offered_level
from gin_widget.storage import preferences
from gin_widget.storage.store import Store

FORMAT_VERSION = 1
_FOR_ONE_DEAL = ("order", "orderDeal")


class Settings(NamedTuple):
    level: str
    rules: Rules
    preferences: dict[str, Any]
    notice: str | None  # on whatever could not be read, and so is at its default


def _tidied(entries: dict[str, Any]) -> dict[str, Any]:
    """Return the entries with their text in lower case, since all text in the file is keywords."""
    return {
        name: plain(value).strip(" .").lower() if isinstance(value, str) else value
        for name, value in entries.items()
    }


class _SettingsFormat:
    """People edit this file, so one slip in it spoils only that setting."""

    suffix = ".json"

    def read(self, data: bytes) -> dict[str, Any]:
        try:
            stored = json.loads(data, object_hook=_tidied)
        except (ValueError, RecursionError) as error:
            raise GinError(f"{error}.") from None
        if not isinstance(stored, dict):
            raise GinError("It holds no settings.")
        if type(version := stored.get("format")) is int and version > FORMAT_VERSION:
            raise GinError("It is from a newer gin-widget.")
        return stored

    def write(self, settings: dict[str, Any]) -> bytes:
        return json.dumps({"format": FORMAT_VERSION} | settings, indent=2).encode()


_SETTINGS, _KEY = Store(dict, "", _SettingsFormat()), "settings"


def _section(stored: dict[str, Any], name: str) -> dict[str, Any]:
    return section if isinstance(section := stored.get(name), dict) else {}


def load_settings() -> Settings:
    try:
        stored = _SETTINGS.read(_KEY) or {}
    except GinError as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        damage = f"settings.json cannot be read, so the defaults are used. {cause}."
        return Settings("standard", Rules(), dict(preferences.DEFAULTS), damage)
    wished = _section(stored, "preferences")
    liked = preferences.updated(preferences.DEFAULTS, wished)
    ignored = [name for name in liked if wished.get(name, liked[name]) != liked[name]]
    level, rules = offered_level(stored.get("level", "standard")), Rules()
    if level is None:
        level = "standard"
        ignored.append("level")
    for name, value in _section(stored, "rules").items():
        try:
            rules = with_changes(rules, {name: value})
        except GinError:
            ignored.append(name)
    ignored += [
        name for name in ("rules", "preferences") if not isinstance(stored.get(name, {}), dict)
    ]
    notice = f"In settings.json, {listed(ignored)} cannot be read." if ignored else None
    return Settings(level, rules, liked, notice)


def _store(level: str | None = None, **changes: Mapping[str, object]) -> None:
    """Store only the settings that changed, since another table may have changed the rest."""

    def changed(stored: dict[str, Any] | None) -> dict[str, Any]:
        sections = {name: _section(stored or {}, name) | dict(changes[name]) for name in changes}
        return (stored or {}) | sections | ({"level": level} if level else {})

    if level or any(changes.values()):
        _SETTINGS.change(_KEY, changed, tell=lambda _: None)  # the table has said so already


def store_options(level: str | None, rules: Mapping[str, object]) -> None:
    """Store the rules that were changed, and the level if that was."""
    # Another table may have stored a rule that cannot be mixed with one of these.
    ruled_out = [other for name in rules if rules[name] for other in ruled_out_by(name)]
    stored = load_settings().rules if ruled_out else Rules()
    _store(level, rules={**{name: False for name in ruled_out if getattr(stored, name)}, **rules})


def store_preferences(before: dict[str, Any], after: dict[str, Any]) -> None:
    changed = {name: after[name] for name in after if after[name] != before[name]}
    _store(preferences={name: changed[name] for name in changed if name not in _FOR_ONE_DEAL})
