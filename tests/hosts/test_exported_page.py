"""The page that ipywidgets' `embed_minimal_html` writes, with its scripts served from disk."""

import re
import shutil
import subprocess
from importlib.metadata import version

from ipywidgets.embed import DEFAULT_EMBED_REQUIREJS_URL, embed_minimal_html
from playwright.sync_api import expect

from tests.browser.screen import SCREENSHOTS, Screen
from tests.widgets.test_containers import WIDGETS


def install_scripts(folder):
    """Returns the file for each script that the page asks a CDN for."""
    manager = re.search(r"@jupyter-widgets/html-manager@[^/]+", DEFAULT_EMBED_REQUIREJS_URL)[0]
    packages = ["requirejs@2.3", manager, f"anywidget@{version('anywidget')}"]
    install = [shutil.which("npm"), "install", "--silent", "--ignore-scripts", "--prefix", folder]
    subprocess.run([*install, *packages], check=True)
    modules = folder / "node_modules"
    return {
        "**/require.min.js": modules / "requirejs/require.js",
        "**/embed-amd.js": modules / "@jupyter-widgets/html-manager/dist/embed-amd.js",
        "**/anywidget@*/dist/index.js": modules / "anywidget/dist/index.js",
    }


def test_every_widget_draws_on_an_exported_page_and_says_that_it_has_no_kernel(browser, tmp_path):
    path = tmp_path / "page.html"
    embed_minimal_html(path, [make() for make in WIDGETS.values()])
    # npm has no minified RequireJS, which is the file that the page's checksum is for.
    path.write_text(re.sub(' integrity="[^"]+"', "", path.read_text("utf-8"), count=1), "utf-8")
    page = browser.new_page(offline=True, reduced_motion="reduce")
    for address, file in install_scripts(tmp_path).items():
        page.route(address, lambda route, _request, file=file: route.fulfill(path=file))
    page.goto(path.as_uri())
    expect(page.get_by_text("no kernel").filter(visible=True)).to_have_count(len(WIDGETS))
    page.screenshot(path=SCREENSHOTS / "host-exported.png", full_page=True)
    table = Screen.on(page)
    assert len(table.cards()) == 10
    table.press("Options")
    expect(table.field("Opponent")).to_contain_text("Expert")
