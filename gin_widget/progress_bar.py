"""The progress bar of every long job."""

import sys
from typing import Any

from tqdm.auto import tqdm


def progress_bar(total: int, unit: str, shown: bool = True, done: int = 0) -> "tqdm[Any]":
    """Return a bar that appears after a second of work, and only in a notebook or a terminal."""
    # tqdm's monitor is a thread, and JupyterLite has none.
    threadless: Any = type("tqdm", (tqdm,), {"monitor_interval": 0})
    # Given None, tqdm asks the stream whether it is a terminal. A logger's stream cannot say.
    disable = None if shown and hasattr(sys.stderr, "isatty") else True
    bar: tqdm[Any] = threadless(
        total=total, initial=done, unit=f" {unit}", delay=1, leave=False, disable=disable
    )
    return bar
