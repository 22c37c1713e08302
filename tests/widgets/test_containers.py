"""Our widgets inside ipywidgets' containers, and in the pages that ipywidgets exports."""

import ipywidgets
import pytest
from ipywidgets.embed import embed_data

import gin_widget as gin
from gin_widget.widgets.containers import CLOSED

# ipywidgets 7 has no Stack.
PAGED = [name for name in ("Tab", "Accordion", "Stack") if hasattr(ipywidgets, name)]
WIDGETS = {
    "table": gin.play,
    "study": gin.Study,
    "pad": gin.ScorePad,
    "inspector": gin.Inspector,
    "exercise": lambda: gin.Exercise("789h"),
    "quiz": lambda: gin.Quiz(["789h"]),
}


@pytest.mark.parametrize("kind", PAGED)
@pytest.mark.parametrize("closed", range(3))
def test_pages_keep_their_titles_and_the_selected_one_stays_selected(kind, closed):
    pages, titles = [gin.Inspector() for _ in range(3)], ["One", "Two", "Three"]
    container = getattr(ipywidgets, kind)(pages)
    for index, title in enumerate(titles):
        container.set_title(index, title)
    container.selected_index = 1
    pages[closed].close()
    assert [container.get_title(index) for index in range(3)] == titles
    assert container.selected_index == 1
    assert [child is page for child, page in zip(container.children, pages, strict=True)] == [
        index != closed for index in range(3)
    ]
    assert container.children[closed].value == CLOSED


def test_a_grid_keeps_its_places_and_does_not_bring_a_closed_widget_back():
    one, two, three, four = closing = [gin.Inspector() for _ in range(4)]
    four.layout.grid_column = "2 / 4"
    label = ipywidgets.Label
    app = ipywidgets.AppLayout(header=label(), center=one)
    square = ipywidgets.TwoByTwoLayout(top_left=two, top_right=label())
    spec, grid = ipywidgets.GridspecLayout(2, 3), ipywidgets.GridBox([four, label()])
    spec[:, 0], spec[0, 1] = three, label()
    for widget in closing:
        widget.close()
    app.footer, square.bottom_left, spec[0, 2] = label(), label(), label()
    notices = [app.center, square.top_left, spec[:, 0], grid.children[0]]
    assert [notice.value for notice in notices] == [CLOSED] * 4
    assert (app.center.layout.grid_area, grid.children[0].layout.grid_column) == ("center", "2 / 4")
    for container, notice in zip((app, square, spec, grid), notices, strict=True):
        assert notice in container.children
        assert all(child.comm for child in container.children)


def test_a_closed_widget_leaves_every_box_that_held_it():
    inspector, label = gin.Inspector(), ipywidgets.Label()
    row, column = ipywidgets.HBox([inspector, label, inspector]), ipywidgets.VBox([inspector])
    inspector.close()
    assert (row.children, column.children) == ((label,), ())


@pytest.mark.parametrize(
    "holder",
    [
        lambda *children: ipywidgets.HBox(children),
        lambda *children: ipywidgets.Tab(children),
        lambda one, other: ipywidgets.AppLayout(header=one, center=other),
    ],
)
def test_a_widget_closes_beside_one_that_is_closed_already(holder):
    label, inspector = ipywidgets.Label(), gin.Inspector()
    container = holder(label, inspector)
    label.close()
    inspector.close()
    assert inspector.comm is None
    assert not {label, inspector} & {*container.children}


@pytest.mark.parametrize("name", WIDGETS)
def test_an_exported_widget_keeps_every_trait(name):
    widget = WIDGETS[name]()
    exported = embed_data([widget], drop_defaults=True)["manager_state"]["state"]
    state = exported[widget.model_id]["state"]
    assert {"_esm", "_css", "_view_name", "_anywidget_id", *widget.keys} == set(state)
