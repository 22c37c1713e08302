"""Keeps a server's thread quick to answer while other threads of its process are computing.

Python runs one thread at a time. A thread lets another run at each system call, and must then wait
out the switch interval. A move makes about a dozen such calls, and the usual interval is 5 ms.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SWITCH_INTERVAL = 0.0005  # seconds
_LONGEST_WAIT = 0.1  # so that a job still ends if the server has stopped

_lock = threading.Lock()
_intervals_before: list[float] = []


@contextmanager
def quick_switching() -> Iterator[None]:
    """Shorten the process's switch interval, until the last server has stopped."""
    with _lock:
        _intervals_before.append(sys.getswitchinterval())
        sys.setswitchinterval(min(_SWITCH_INTERVAL, sys.getswitchinterval()))
    try:
        yield
    finally:
        with _lock:
            sys.setswitchinterval(_intervals_before.pop())


def give_way(later: Callable[[Callable[[], object]], object]) -> None:
    """Pause a long job until the server's thread has answered the messages that are waiting."""
    is_free = threading.Event()
    # The second turn comes after the jobs that those messages have queued.
    later(lambda: later(is_free.set))
    is_free.wait(_LONGEST_WAIT)
