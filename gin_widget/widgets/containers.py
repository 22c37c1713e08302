"""Takes a closed widget out of the boxes, tabs and grids that hold it.

After a reload, a container with a closed child stops every widget in the notebook from drawing.
"""

from contextlib import suppress
from itertools import product

import ipywidgets

CLOSED = "This widget is closed. Run its cell again for a new one."


def live_containers() -> list[ipywidgets.Widget]:
    """Return every open widget that has a list of children."""
    # ipywidgets has no public list of its widgets, and moved this one in version 8.
    registry = vars(ipywidgets.widgets.widget).get("_instances")
    widgets = list((ipywidgets.Widget.widgets if registry is None else registry).values())
    return [one for one in widgets if isinstance(getattr(one, "children", None), list | tuple)]


def leave_containers(widget: ipywidgets.DOMWidget) -> None:
    """Remove the widget from every container, and leave its neighbours in their places."""
    for container in live_containers():
        if widget not in container.children:
            continue
        # ipywidgets cannot send children that are closed, so any of those must go too.
        gone = [child for child in container.children if child is widget or child.comm is None]
        if _is_plain_box(container):
            container.children = [child for child in container.children if child not in gone]
        else:
            _leave_notices(container, gone)


def _is_plain_box(container: ipywidgets.Widget) -> bool:
    has_places = isinstance(container, ipywidgets.GridBox) or container.has_trait("selected_index")
    return isinstance(container, ipywidgets.Box) and not has_places


def _leave_notices(container: ipywidgets.Widget, gone: list[ipywidgets.DOMWidget]) -> None:
    # In the browser, these two turn to another page if the open one is redrawn, and tell Python.
    has_open_page = isinstance(container, ipywidgets.Tab | ipywidgets.Accordion)
    if has_open_page:
        container.comm.send({"method": "update", "state": {"selected_index": None}})
    with container.hold_sync():
        for widget in gone:
            _leave_notice(container, widget)
    if has_open_page:
        container.send_state("selected_index")


def _leave_notice(container: ipywidgets.Widget, widget: ipywidgets.DOMWidget) -> None:
    """Titles, the selected page and a grid's cells all go by position, so the place stays taken."""
    place = {key: getattr(widget.layout, key) for key in ("grid_area", "grid_row", "grid_column")}
    notice = ipywidgets.HTML(CLOSED, layout=place)
    # Templates rebuild their children from named traits, and a GridspecLayout from its cells.
    for name in container.trait_names():
        if container.trait_has_value(name) and getattr(container, name) is widget:
            setattr(container, name, notice)
    if isinstance(container, ipywidgets.GridspecLayout):
        _replace_in_cells(container, widget, notice)
    container.children = [notice if child is widget else child for child in container.children]


def _replace_in_cells(
    grid: ipywidgets.GridspecLayout, widget: ipywidgets.DOMWidget, notice: ipywidgets.HTML
) -> None:
    cells = []
    for row, column in product(range(grid.n_rows), range(grid.n_columns)):
        with suppress(KeyError):  # an empty cell
            if grid[row, column] is widget:
                cells.append((row, column))
    if cells:
        (top, left), (bottom, right) = cells[0], cells[-1]
        grid[top : bottom + 1, left : right + 1] = notice
