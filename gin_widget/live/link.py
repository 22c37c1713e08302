"""What a controller needs of whatever carries its scenes to a screen."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from gin_widget.live.scenes.study import Delivery


class Link(NamedTuple):
    lock: AbstractContextManager[object]  # held for every change, from the browser or from Python
    show: Callable[[Mapping[str, object]], None]
    prefers: Callable[[str], bool]
    swap_order: Callable[[list[str]], list[str]]  # puts in an order of cards, and gives the last
    deliver: Callable[[Delivery], None]  # to whoever asked
    report: Callable[[BaseException], None]  # a failure whose text must not reach the browser
