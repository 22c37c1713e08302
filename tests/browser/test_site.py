"""A short visit to the JupyterLite site, where a new dependency may not run."""

from playwright.sync_api import expect

from gin_widget.cli.site import build_site
from tests.browser.lab import Notebook, Site
from tests.browser.screen import Screen

WITH_FILES = """
table.record.rounds[0].comment = "Kept."
text = table.record.dumps().replace("Kept.", "It’s Zoë’s.")
open("club.gin", "wb").write(text.encode("cp1252"))
study = gin.Study("club.gin")
study.node.comment += " A draft."
gin.ScorePad().knock(0, 4, 23)
print("Zoë" in gin.review(study.record).to_html())
"""


def assert_files_are_kept(notebook):
    screen = Screen.after_running(notebook, "import gin_widget as gin\ngin.Study('club.gin')", 1)
    expect(screen.root.get_by_label("Comment")).to_have_value("It’s Zoë’s. A draft.")
    assert screen.python("gin.saved_matches()[-1].record.rounds[0].comment") == "Kept."
    assert screen.python("gin.ScorePad().score") == "(19, 0)"


def test_the_site_plays_reads_files_and_keeps_notes(browser, tmp_path):
    build_site(tmp_path / "site")
    with Site(tmp_path, tmp_path / "site") as site:
        notebook = Notebook(site, browser, reduced_motion="reduce")
        notebook.page.set_default_timeout(120_000)
        Screen.after_running(
            notebook, "import gin_widget as gin\ntable = gin.play()\ntable", cell=1
        )
        notebook.python("old = table")
        screen = Screen.of(notebook, "gin.play('expert', seed=7)", cell=1, fresh=False)
        assert screen.python("old.comm") == "None"
        screen.changing(lambda: screen.press("Pass"))
        # Before it comes a warning, since one word cannot settle a code page.
        assert notebook.python(WITH_FILES).splitlines()[-1] == "True"
        assert_files_are_kept(notebook)
        assert notebook.outside_requests == []
        notebook.page.context.close()
