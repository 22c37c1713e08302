"""A limit on the time for a move."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from numbers import Real

from gin_widget.engine.errors import GinError, quoted

_LONGEST_ALARM = 10**6  # seconds


class OutOfTime(BaseException):
    """A bot is late. It is not an Exception, so that the bot's own handlers let it through."""


def read_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) <= inf:
        raise GinError(f"move_seconds must be a number above 0, not {quoted(seconds)}.")
    return min(float(seconds), _LONGEST_ALARM)


def _ring(*_: object) -> None:
    raise OutOfTime


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raise OutOfTime in a late bot: by an alarm where there is one, or else when it returns."""
    if seconds is None:
        yield
        return
    start = time.perf_counter()
    is_main = threading.current_thread() is threading.main_thread()
    if sys.platform in ("win32", "emscripten") or not is_main:
        yield
    else:
        usual = signal.signal(signal.SIGALRM, _ring)
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, usual)
    if time.perf_counter() - start > seconds:
        raise OutOfTime
