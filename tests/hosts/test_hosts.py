"""A hand in each other place that runs notebooks. `make test-hosts` installs them."""

import nbformat

from tests.browser import stalling
from tests.browser.lab import KERNELSPEC, Lab, Notebook, Server, script
from tests.browser.screen import SCREENSHOTS, Screen, play_a_hand_by_sight

TABLE = [
    "import gin_widget as gin",
    "table = gin.play('expert', seed=3)",
    "table._preferences = table._preferences | {'pace': 'instant'}",
]
CELL = "\n".join([*TABLE, "table"])
MARIMO = """
import marimo

app = marimo.App()


@app.cell
def _():
    {}
    table
    return
""".format("\n    ".join(TABLE))


def play_at(browser, address, name, prepare=lambda page: None):
    page = browser.new_page(viewport={"width": 1100, "height": 900}, reduced_motion="reduce")
    page.goto(address)
    prepare(page)
    screen = Screen.on(page)
    play_a_hand_by_sight(screen)
    screen.keys("c")
    screen.part("sheet").wait_for()
    screen.keys("Escape")
    screen.photograph(f"host-{name}")


def write_notebook(folder):
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}),
        folder / "table.ipynb",
    )


def test_notebook_7(browser, tmp_path):
    def run_the_cell(page):
        page.locator(".cm-content").click()
        while not any(kernel["connections"] for kernel in lab.api("kernels")):
            page.wait_for_timeout(200)
        page.wait_for_timeout(1000)
        page.keyboard.press("Control+Enter")

    with Lab(tmp_path) as lab:
        write_notebook(lab.root)
        play_at(
            browser, f"{lab.url}/notebooks/table.ipynb?token={lab.token}", "notebook", run_the_cell
        )


class Notebook7(Lab):
    def address(self, name):
        return f"{self.url}/notebooks/{name}?token={self.token}"


def test_every_widget_recovers_from_a_stall_in_notebook_7(browser, tmp_path):
    with Notebook7(tmp_path) as server:
        notebook = Notebook(server, browser, server.write_notebook(stalling.CELLS), **stalling.TAB)
        stalling.assert_all_recover_in_run_all(notebook)
        notebook.page.screenshot(path=SCREENSHOTS / "host-notebook-stalled.png")
        stalling.assert_all_recover_in_a_reload(notebook)
        stalling.assert_all_tell_of_their_end(notebook)


def test_voila(browser, tmp_path):
    write_notebook(tmp_path)
    options = ["table.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"]
    with Server(tmp_path, lambda port: [script("voila"), *options, f"--port={port}"]) as server:
        play_at(browser, server.url, "voila")


def test_marimo(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "app.py").write_text(MARIMO, encoding="utf-8")
    options = ["run", "app.py", "--headless", "--host=127.0.0.1"]
    with Server(tmp_path, lambda port: [script("marimo"), *options, f"--port={port}"]) as server:
        play_at(browser, server.url, "marimo")
