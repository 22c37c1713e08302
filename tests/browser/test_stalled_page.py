"""No widget is left dead by a page that is too busy to load it in time."""

from tests.browser import stalling
from tests.browser.screen import NEW_HOME, Screen


def test_every_widget_recovers_from_a_stall_in_run_all_and_in_a_reload(own_notebook):
    notebook = own_notebook(stalling.CELLS, **stalling.TAB)
    notebook.python(NEW_HOME)
    stalling.assert_all_recover_in_run_all(notebook)
    Screen(notebook, notebook.page.locator(".jp-WindowedPanel-viewport")).photograph("stalled")
    stalling.assert_all_recover_in_a_reload(notebook)
    stalling.assert_all_tell_of_their_end(notebook)
