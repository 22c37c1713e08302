"""The one exception that the package raises, and checks shared by its entry points."""

import operator
from typing import Any


class GinError(ValueError):
    """A refusal: unreadable cards, impossible rules or deals, or an illegal move.

    >>> gin.Hand("7h 7h")
    Traceback (most recent call last):
    gin_widget.GinError: 7h is named twice, and the deck has only one.
    """

    __module__ = "gin_widget"


def quoted(value: object) -> str:
    """The caller's own input, cut to a length that suits a message."""
    text = f'"{value}"' if isinstance(value, str) else repr(value)
    return text if len(text) <= 60 else text[:59] + "…"


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    """The value as a plain int. NumPy's integers and 100.0 will do; True will not."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if hasattr(value, "__index__") and not isinstance(value, bool) and least <= value <= most:
        return operator.index(value)
    wanted = f"{least} or {most}" if most == least + 1 else f"a whole number, {least} to {most:,}"
    raise GinError(f"{name} must be {wanted}, not {quoted(value)}.")


def seat_number(value: Any, name: str = "A seat") -> int:
    return whole_number(value, name, 0, 1)
