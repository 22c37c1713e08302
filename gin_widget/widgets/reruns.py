"""Closes a cell's widgets once running it again has replaced them.

ipywidgets holds a widget until it is closed, and each of ours carries its bundle. Without this,
every re-run would add to the kernel's memory and to the widget state saved with the notebook.
Where the host does not say which cell is running, nothing is closed: two cells may read the same.
"""

from typing import Any, NamedTuple

import ipywidgets
from IPython.core.getipython import get_ipython

from gin_widget.widgets.containers import live_containers


class _Made(NamedTuple):
    widget: ipywidgets.Widget
    names: list[str]  # the variables that held it when its cell ended


_made_by_cell: dict[str, list[_Made]] = {}
_made_now: list[ipywidgets.Widget] = []
_shown_now: set[int] = set()
_boxes_before: set[str] = set()
_left_by_last_run: list[ipywidgets.Widget] = []
_successors: dict[int, ipywidgets.Widget] = {}


def close_on_rerun(widget: ipywidgets.Widget) -> None:
    """Close this new widget when a later run of the running cell replaces it."""
    shell: Any = get_ipython()
    if shell is None:
        return
    if _before_cell not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)
    _made_now.append(widget)


def note_shown(widget: ipywidgets.Widget) -> None:
    """Keep this widget open, since the running cell has displayed it."""
    _shown_now.add(id(widget))


def left_by_last_run() -> list[ipywidgets.Widget]:
    """Return the widgets that earlier runs of the running cell made, and that are still open."""
    return [widget for widget in _left_by_last_run if widget.comm is not None]


def successor_of(widget: ipywidgets.Widget) -> ipywidgets.Widget | None:
    """Return the widget that replaces this one, if it is being closed because of a re-run."""
    return _successors.get(id(widget))


def _before_cell(info: Any) -> None:
    earlier = _made_by_cell.get(_cell_id(get_ipython(), info) or "", [])
    _left_by_last_run[:] = [made.widget for made in earlier]
    _made_now.clear()  # those that a callback made belong to no cell
    _shown_now.clear()
    _boxes_before.clear()
    _boxes_before.update(box.model_id for box in live_containers())


def _after_cell(result: Any) -> None:
    _left_by_last_run.clear()
    if not _made_now or result is None:
        return
    shell: Any = get_ipython()
    cell, variables = _cell_id(shell, result.info), dict(shell.user_ns)
    if not cell:
        return
    for box in live_containers():
        if box.model_id not in _boxes_before:
            _shown_now.update(map(id, box.children))
    # By name, since anywidget gives each widget a class of its own.
    kinds, kept = {type(new).__name__: new for new in _made_now}, []
    for old, names in _made_by_cell.get(cell, []):
        is_in_use = id(old) in _shown_now or any(variables.get(name) is old for name in names)
        if type(old).__name__ in kinds and not is_in_use:
            _successors[id(old)] = kinds[type(old).__name__]
            old.close()
            _successors.clear()
        elif old.comm is not None:
            kept.append(_Made(old, names))
    # IPython's own names for a cell's result start with an underscore.
    named = [(name, value) for name, value in variables.items() if not name.startswith("_")]
    made = [_Made(new, [name for name, value in named if value is new]) for new in _made_now]
    _made_by_cell[cell] = kept + made
    _made_now.clear()


def _cell_id(shell: Any, info: Any) -> str | None:
    """JupyterLite and Colab name the cell only in the request, each in a place of its own."""
    request: Any = getattr(getattr(shell, "kernel", None), "get_parent", dict)()
    metadata = (request or {}).get("metadata") or {}
    in_colab = (metadata.get("colab") or {}).get("cell_id")
    return getattr(info, "cell_id", None) or metadata.get("cellId") or in_colab
