"""What a controller needs of the widget that shows it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

UNKNOWN_COMMAND = "That command is not known here."


class Link(NamedTuple):
    lock: AbstractContextManager[object]  # held for every change, from the browser or from Python
    show: Callable[[dict[str, Any]], None]
    prefers: Callable[[str], bool]
    swap_order: Callable[[list[str]], list[str]]  # puts in an order of cards, and gives the last
    deliver: Callable[[dict[str, str]], None]  # something to download or copy, to whoever asked
    report: Callable[[BaseException], None]  # a failure whose text must not reach the browser
