"""A remark laid on the felt, with buttons that send commands back."""

from typing import Any, TypedDict


class Reply(TypedDict):
    label: str
    command: dict[str, Any]


class Callout(TypedDict):
    title: str
    text: str
    card: str | None  # to select for the person
    replies: list[Reply]


def callout(title: str, text: str, card: object = None, **replies: str) -> Callout:
    """Each keyword is a command's action, with _ for a space; its value labels the button."""
    return {
        "title": title,
        "text": text,
        "card": str(card) if card else None,
        "replies": [
            {"label": label, "command": {"action": action.replace("_", " ")}}
            for action, label in replies.items()
        ],
    }
