"""A remark laid on the felt, with buttons that send commands back."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from gin_widget.engine.cards.card import Card, spell
from gin_widget.live.commands.board import BoardCommand, Dismiss


class Reply(TypedDict):
    label: str
    command: BoardCommand
    primary: NotRequired[bool]


class Callout(TypedDict):
    title: str
    text: str
    cards: str  # to select for the person
    replies: list[Reply]
    ifAnother: NotRequired[str]  # the text while those cards are not the ones selected


def reply(label: str, command: BoardCommand | None = None) -> Reply:
    """Returns a button. With no command, it only closes what it is on."""
    return {"label": label, "command": command or Dismiss()}


def callout(title: str, text: str, *replies: Reply, cards: Iterable[Card] = ()) -> Callout:
    return {
        "title": title,
        "text": text,
        "cards": spell(cards),
        "replies": list(replies),
    }


def not_saved(what: str, error: Exception) -> str:
    cause = getattr(error, "strerror", None) or str(error).rstrip(".")
    return f"{what} could not be saved: {cause}."
