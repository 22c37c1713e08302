"""A short visit to the JupyterLite site, where a new dependency may not run."""

import nbformat
from playwright.sync_api import expect

import gin_widget as gin
from gin_widget import cli
from tests.browser.lab import KERNELSPEC, Notebook, Site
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


def write_homework(folder):
    folder.mkdir()
    code = "import gin_widget as gin\nfrom sums import CHANCE\n"
    code += "gin.Exercise(question='The chance?', answers=CHANCE)"
    cells = [nbformat.v4.new_code_cell(source) for source in (code, "")]
    cells[0].metadata.tags = ["run-on-opening"]
    homework = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
    nbformat.write(homework, folder / "week 1.ipynb")
    (folder / "sums.py").write_text("CHANCE = 3 / 31", encoding="utf-8")


def wait_until_carried(notebook):
    stamp = "jupyterapp.shell.currentWidget.model.getMetadata('gin_last_answered')"
    notebook.page.wait_for_function(stamp)


def handed_in(notebook, path):
    """A pupil answers, saves, and downloads the notebook."""
    screen = Screen.on(notebook.page, ".gin-lesson")
    screen.root.get_by_label("Your answer").fill("3 in 31")
    screen.changing(lambda: screen.press("Check"))
    wait_until_carried(notebook)
    notebook.command("docmanager:save")
    with notebook.page.expect_download() as download:
        notebook.command("docmanager:download")
    download.value.save_as(path)
    notebook.command("notebook:clear-all-cell-outputs")
    return gin.class_results(path)


def test_the_site_sets_homework_plays_reads_files_and_keeps_notes(browser, tmp_path, capsys):
    write_homework(tmp_path / "mine")
    assert cli.main(["site", str(tmp_path / "mine"), "--output", str(tmp_path / "site")]) == 0
    assert "lab/index.html?path=week%201.ipynb" in capsys.readouterr().out
    assert (tmp_path / "site/files/start.ipynb").exists()
    assert "path=start.ipynb" in (tmp_path / "site/start.html").read_text(encoding="utf-8")
    with Site(tmp_path, tmp_path / "site") as site:
        notebook = Notebook(site, browser, "week%201.ipynb", reduced_motion="reduce")
        notebook.page.set_default_timeout(120_000)
        (row,) = handed_in(notebook, tmp_path / "Zoë.ipynb").rows()
        assert (row["pupil"], row["answer"], row["correct"]) == ("Zoë", "3/31", True)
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
