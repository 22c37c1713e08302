"""Closes a cell's widgets when the cell is run again.

ipywidgets holds a widget until it is closed, and each of ours carries its bundle. Without this,
every re-run would add to the kernel's memory and to the widget state saved with the notebook.
"""

from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

_made_by_cell: dict[str, list[ipywidgets.Widget]] = {}


def close_on_rerun(widget: ipywidgets.Widget) -> None:
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else None
    cell = (request or {}).get("metadata", {}).get("cellId")
    if cell is None:  # a script, a callback, or a host that does not name its cells
        return
    if _before_cell not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _before_cell)
    _made_by_cell.setdefault(cell, []).append(widget)


def _before_cell(info: Any) -> None:
    for widget in _made_by_cell.pop(info.cell_id, []):
        widget.close()
