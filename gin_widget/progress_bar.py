"""The progress bar of every long job. A job that ends quickly shows none."""

from typing import Any

from tqdm.auto import tqdm


def progress_bar(total: int, unit: str, shown: bool = True) -> "tqdm[Any]":
    # tqdm's monitor is a thread, and JupyterLite has none.
    quiet: Any = type("tqdm", (tqdm,), {"monitor_interval": 0})
    bar: tqdm[Any] = quiet(total=total, unit=f" {unit}", delay=0.7, leave=False, disable=not shown)
    return bar
