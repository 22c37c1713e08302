"""How the person likes the table. This is the only state that the browser may write."""

from collections.abc import Callable
from typing import Any

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import HAND_SIZE

DEFAULTS: dict[str, Any] = {
    "pace": "normal",
    "fourColour": False,
    "effects": True,
    "music": False,
    "coach": False,
    "save": True,
    "arrangement": "melds",
    "order": [],  # the person's own order of their cards
    "orderDeal": 0,  # the deal for which it was made
}


def _is_switch(value: object) -> bool:
    return isinstance(value, bool)


def _is_order(value: object) -> bool:
    return isinstance(value, list) and len(value) <= HAND_SIZE + 1 and all(c in DECK for c in value)


_CHECKS: dict[str, Callable[[object], bool]] = {
    "pace": lambda value: value in ("slow", "normal", "fast", "instant"),
    "fourColour": _is_switch,
    "effects": _is_switch,
    "music": _is_switch,
    "coach": _is_switch,
    "save": _is_switch,
    "arrangement": lambda value: value in ("melds", "suit", "rank"),
    "order": _is_order,
    "orderDeal": lambda value: type(value) is int,
}


def updated(preferences: dict[str, Any], proposed: object) -> dict[str, Any]:
    """The preferences with each valid proposal applied."""
    proposed = proposed if isinstance(proposed, dict) else {}
    valid = {name: value for name, value in proposed.items() if name in _CHECKS}
    return preferences | {name: value for name, value in valid.items() if _CHECKS[name](value)}
