"""Closes a cell's widgets once running it again has replaced them.

ipywidgets holds a widget until it is closed, and each of ours carries its bundle. Without this,
every re-run would add to the kernel's memory and to the widget state saved with the notebook.
"""

import os
from typing import Any, NamedTuple

import ipywidgets
from IPython.core.getipython import get_ipython


class _Made(NamedTuple):
    widget: ipywidgets.Widget
    names: list[str]  # that it had when its cell ended


_made_by_cell: dict[str, list[_Made]] = {}
_made_now: list[ipywidgets.Widget] = []
_shown_now: set[int] = set()
_boxes_before: set[str] = set()


def close_on_rerun(widget: ipywidgets.Widget) -> None:
    shell: Any = get_ipython()
    if shell is None or "VOILA_REQUEST_URL" in os.environ:  # where each cell runs only once
        return
    if _before_cell not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)
    _made_now.append(widget)


def note_shown(widget: ipywidgets.Widget) -> None:
    _shown_now.add(id(widget))


def leave_boxes(widget: ipywidgets.Widget) -> None:
    """After a reload, a box with a closed child stops every widget in the notebook from drawing."""
    for box in _live_boxes():
        if widget in box.children:
            box.children = [child for child in box.children if child is not widget]


def _live_boxes() -> list[ipywidgets.Box]:
    # ipywidgets has no public list of them, and moved this one in version 8.
    registry = vars(ipywidgets.widgets.widget).get("_instances")
    widgets = list((ipywidgets.Widget.widgets if registry is None else registry).values())
    return [widget for widget in widgets if isinstance(widget, ipywidgets.Box)]


def _before_cell(_info: Any) -> None:
    _made_now.clear()  # those that a callback made belong to no cell
    _shown_now.clear()
    _boxes_before.clear()
    _boxes_before.update(box.model_id for box in _live_boxes())


def _after_cell(result: Any) -> None:
    if not _made_now or result is None:
        return
    shell: Any = get_ipython()
    cell, variables = _name_of_cell(shell, result.info), dict(shell.user_ns)
    for box in _live_boxes():
        if box.model_id not in _boxes_before:
            _shown_now.update(map(id, box.children))
    # By name, since anywidget gives each widget a class of its own.
    kinds, kept = {type(new).__name__ for new in _made_now}, []
    for old, names in _made_by_cell.get(cell, []):
        is_in_use = id(old) in _shown_now or any(variables.get(name) is old for name in names)
        if type(old).__name__ in kinds and not is_in_use:
            old.close()
        elif old.comm is not None:
            kept.append(_Made(old, names))
    # IPython's own names for a cell's result start with an underscore.
    named = [(name, value) for name, value in variables.items() if not name.startswith("_")]
    made = [_Made(new, [name for name, value in named if value is new]) for new in _made_now]
    _made_by_cell[cell] = kept + made
    _made_now.clear()


def _name_of_cell(shell: Any, info: Any) -> str:
    """JupyterLite has it only in the request. In Colab, the cell's text has to serve."""
    kernel = getattr(shell, "kernel", None)
    request: Any = getattr(kernel, "get_parent", dict)()
    metadata = (request or {}).get("metadata") or {}
    return str(getattr(info, "cell_id", None) or metadata.get("cellId") or info.raw_cell)
