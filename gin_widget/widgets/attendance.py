"""Whether the host is at their screen. A kernel is not told when a notebook's tab is closed."""

import threading
from collections.abc import Callable

# A view says that it is here every 15 seconds, which a hidden tab stretches to a minute.
SECONDS_OF_SILENCE = 75


class Attendance:
    """Until a view has spoken, the host counts as here: a script has no views."""

    def __init__(self, on_change: Callable[[bool], None]) -> None:
        self._on_change = on_change
        self._lock = threading.Lock()
        self._views: set[str] = set()
        self._timer: threading.Timer | None = None

    def hear(self, view: str, is_here: bool) -> None:
        with self._lock:
            self._views = self._views | {view} if is_here else self._views - {view}
            self._wait(is_here=bool(self._views))

    def note_action(self) -> None:
        """A host who plays from Python is here, whatever has become of their views."""
        with self._lock:
            if self._timer:
                self._wait(is_here=True)

    def stop(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()

    def _wait(self, is_here: bool) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(SECONDS_OF_SILENCE, self._on_silence)
        self._timer.daemon = True
        self._timer.start()
        self._on_change(is_here)

    def _on_silence(self) -> None:
        with self._lock:
            if threading.current_thread() is self._timer:
                self._views = set()
                self._on_change(False)
