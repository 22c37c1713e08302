"""Does slow jobs in order, away from the thread that answers every table."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

_SECONDS_IDLE = 1


class Worker:
    """Its thread is there only while it has jobs. A job must catch its own errors.

    Unlike a ThreadPoolExecutor, it never keeps a script from ending.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._jobs = SimpleQueue[Callable[[], object]]()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, job: Callable[[], object]) -> None:
        with self._lock:
            self._jobs.put(job)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._work, name=self._name, daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while True:
            try:
                self._jobs.get(timeout=_SECONDS_IDLE)()
            except Empty:
                with self._lock:
                    if self._jobs.empty():
                        self._thread = None
                        return
