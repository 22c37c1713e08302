from contextlib import ExitStack

import pytest

from tests.browser.guest_page import GuestPage
from tests.browser.lab import Lab, Notebook, chromium
from tests.browser.screen import NEW_HOME, SET_UP, Screen

# anywidget never removes a class's style sheet, and each one slows all that is drawn later.
DROP_STYLES = """document.querySelectorAll('style[id^="gin_widget."]').forEach((s) => s.remove())"""


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as running:
        running.trim()
        yield running


@pytest.fixture
def every_extension(lab):
    """The test's own tabs get the whole of JupyterLab, as a user does."""
    lab.untrim()
    yield
    lab.trim()


@pytest.fixture(scope="package")
def browser():
    # Optimising short-lived scripts, and mixing sound in small pieces, only cost time here.
    with chromium("--js-flags=--max-opt=1", "--audio-buffer-size=8192") as launched:
        yield launched


def assert_clean(notebook):
    ours = [error for error in notebook.errors if "blob:" in error]
    notebook.errors.clear()
    assert ours == []
    assert notebook.outside_requests == []


@pytest.fixture(scope="package")
def shared_tab(lab, browser):
    """One tab and one kernel serve most tests, since each takes seconds to start."""
    tab = Notebook(lab, browser, lab.write_notebook(), reduced_motion="reduce", has_touch=True)
    yield tab
    tab.close()


@pytest.fixture(scope="module")
def shared_notebook(shared_tab):
    """Each file of tests starts with no variables."""
    shared_tab.python("%reset -f")
    return shared_tab


@pytest.fixture
def notebook(shared_notebook, request):
    """The shared notebook, with no widget and nothing saved. A test may reload or restart it."""
    shared_notebook.use_theme("Light")
    luck = f"steady_luck({request.node.nodeid!r})"
    shared_notebook.python(f"{SET_UP}ipywidgets.Widget.close_all()\n{NEW_HOME}\n{luck}")
    shared_notebook.page.evaluate(DROP_STYLES)
    shared_notebook.panel("model.deleteMetadata('gin_last_answered')")
    window = shared_notebook.page.viewport_size
    yield shared_notebook
    shared_notebook.page.set_viewport_size(window)
    shared_notebook.open_sidebar()
    shared_notebook.command("notebook:clear-all-cell-outputs")
    assert_clean(shared_notebook)


@pytest.fixture
def own_notebook(lab, browser):
    """Opens tabs for a test that needs a page, a device or a kernel that nothing has used."""
    tabs = []

    def open_tab(cells=("", "", ""), **options):
        tabs.append(Notebook(lab, browser, lab.write_notebook(cells), **options))
        tabs[-1].python(SET_UP)
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()
        assert_clean(tab)


@pytest.fixture
def show(notebook):
    return lambda code, **options: Screen.of(notebook, code, **options)


@pytest.fixture
def guests(browser):
    with ExitStack() as opened:

        def open_link(link, **options):
            guest = GuestPage(browser, link, **options)
            opened.callback(guest.close)
            return guest

        yield open_link
