"""A remark laid on the felt, with buttons that send commands back."""

from collections.abc import Iterable
from typing import Any, TypedDict

from gin_widget.engine.cards import Card, spell


class Reply(TypedDict):
    label: str
    command: dict[str, Any]


class Callout(TypedDict):
    title: str
    text: str
    cards: str  # to select for the person
    replies: list[Reply]


def reply(label: str, action: str = "dismiss", **details: object) -> Reply:
    return {"label": label, "command": {"action": action, **details}}


def callout(title: str, text: str, *replies: Reply, cards: Iterable[Card] = ()) -> Callout:
    return {
        "title": title,
        "text": text,
        "cards": spell(cards),
        "replies": list(replies),
    }


def as_written(name: str) -> str:
    """Someone's own text within our sentence. The browser turns no "As" in it into an ace."""
    return "\u2068" + name.replace("\u2068", "").replace("\u2069", "") + "\u2069"


def not_saved(what: str, error: Exception) -> str:
    cause = getattr(error, "strerror", None) or str(error).rstrip(".")
    return f"{what} could not be saved: {cause}."
