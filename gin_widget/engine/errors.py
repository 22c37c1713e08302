"""The one exception that the package raises, and checks shared by its entry points."""

import operator
from collections.abc import Collection
from itertools import takewhile
from typing import Any


class GinError(ValueError):
    """The error for whatever the package refuses, such as an unreadable card or an illegal move.

    It is a `ValueError`, and the call that raised it has changed nothing. An error about a file is
    also the `OSError` that you would expect, such as `FileNotFoundError`. A notebook shows only the
    message and your own line, with no long traceback.

    >>> gin.Hand("7h 7h")
    Traceback (most recent call last):
    gin_widget.GinError: 7h is named twice, and the deck has only one.
    """

    __module__ = "gin_widget"

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the caller's line and the message, without the package's insides."""
        import traceback  # slow to import

        frames = traceback.walk_tb(self.__traceback__)
        callers = takewhile(lambda frame: not _is_ours(frame[0].f_globals), frames)
        lines = [
            f"Line {one.lineno}: {one.line}" for one in traceback.StackSummary.extract(callers)[-1:]
        ]
        notes = "\n".join(getattr(self, "__notes__", ())).splitlines()
        cause = traceback.format_exception(self.__cause__) if self.__cause__ else []
        return [*("".join(cause).splitlines()), *lines, f"\x1b[31mGinError\x1b[0m: {self}", *notes]


def _is_ours(names: dict[str, Any]) -> bool:
    return str(names.get("__name__")).partition(".")[0] == "gin_widget"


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
    wanted = (
        f"{least} or {most}" if most == least + 1 else f"a whole number from {least} to {most:,}"
    )
    raise GinError(f"{name} must be {wanted}, not {quoted(value)}.")


def seat_number(value: Any, name: str = "A seat") -> int:
    return whole_number(value, name, 0, 1)


def one_of(value: object, name: str, words: Collection[str]) -> str:
    """Return the value as one of these words, ignoring its case and any space around it."""
    if not isinstance(value, str) or (word := value.strip().lower()) not in words:
        *others, last = (f'"{word}"' for word in words)
        raise GinError(f"{name} must be {', '.join(others)} or {last}, not {quoted(value)}.")
    return word
