"""What `gin-widget site` publishes and writes over. tests/browser/test_site.py builds a site."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget import cli
from gin_widget.cli import launch
from gin_widget.cli.site.contents import contents_of
from gin_widget.cli.site.output import put_site
from gin_widget.cli.site.tools import run
from tests.coaching.pupils import answered, notebook_of, saved_by, text_by, write_all
from tests.samples import ROOT

pytestmark = pytest.mark.usefixtures("in_tmp")


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def test_notebooks_and_what_they_name_are_published_and_nothing_private():
    launch.copy_notebooks(Path())
    picture = {"cell_type": "markdown", "source": ["![](pictures/my%20hand.png)"], "metadata": {}}
    uses = code(
        "import os, sums\nquiz.to_html('key.html', answers=True)\n' '.join(open('zoe.txt'))"
    )
    write_all(
        {
            "week 1.ipynb": notebook_of(picture, uses, answered("yes", "3/31")),
            "extra/more.ipynb": notebook_of(code("gin.load('../game.gin')")),
            "sums.py": b"from tables import TIMES",
            **dict.fromkeys(["tables.py", "game.gin", "pictures/my hand.png", "key.html"], b""),
            **dict.fromkeys(["marks.csv", ".env", ".git/config", "old/jupyter-lite.json"], b""),
            **dict.fromkeys([".ipynb_checkpoints/a.ipynb", "old/files/a.ipynb"], notebook_of()),
            "old/start.html": b"",
            "zoe.txt": text_by("Zoë", "no").encode(),
            "in/Li/week 1.ipynb": saved_by("Li", "no"),
            "in/Bo/week 1.ipynb": saved_by("Bo"),
            "results.ipynb": notebook_of(code("gin.class_results('in')")),
            "live.ipynb": notebook_of(code("room = gin.classroom()")),
            "source/outs.ipynb": (ROOT / "docs/examples/outs.ipynb").read_bytes(),
            "solved.ipynb": notebook_of(code("4") | {"metadata": {"nbgrader": {"solution": True}}}),
            "submitted/zoe/week1/outs.ipynb": notebook_of(),
            "broken.ipynb": b"{",
        }
    )
    contents = contents_of(Path.cwd())
    assert sorted(contents.files) == [
        *("extra/more.ipynb", "game.gin", "pictures/my hand.png"),
        *("sums.py", "tables.py", "week 1.ipynb"),
    ]
    assert sorted(contents.left_out) == [
        *("broken.ipynb", "in/", "key.html", "live.ipynb", "marks.csv"),
        *("results.ipynb", "solved.ipynb", "source/outs.ipynb", "submitted/", "zoe.txt"),
    ]
    assert json.loads(contents.files["week 1.ipynb"])["cells"][2]["outputs"] == []
    assert "ginsaved" in Path("week 1.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "There is no folder"),
        (["mixed"], "Li.ipynb seems to be a pupil's work"),
        (["mine", "--output", "mine"], "holds other files"),
        (["mine", "--output", "mine/a.ipynb"], "is a file"),
        (["old/files"], "is part of a site"),
        (["mine"], "Install Node.js"),
    ],
)
def test_a_slip_is_named_before_anything_is_built(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    write_all({"mine/a.ipynb": notebook_of(), "mixed/Li.ipynb": saved_by("Li", "no")})
    write_all(dict.fromkeys(["old/start.html", "old/jupyter-lite.json", "old/files/a"], b""))
    assert cli.main(["site", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert not Path("gin-site").exists()


def test_a_tool_that_fails_is_quoted():
    with pytest.raises(gin.GinError, match=r"No luck\. It said:\noffline"):
        run("No luck.", sys.executable, "-c", "raise SystemExit('offline')", folder=Path())


def test_building_again_withdraws_old_notebooks_and_keeps_what_the_teacher_added():
    def build(*names):
        shutil.rmtree("built", ignore_errors=True)
        write_all({f"built/{name}": b"built" for name in names})
        put_site(Path("built"), Path("site"))

    write_all({"site/.git/HEAD": b"mine"})
    build("start.html", "files/a.ipynb")
    write_all({"site/CNAME": b"mine"})
    build("start.html", "files/b.ipynb")
    held = {path.name: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}
    assert (held["HEAD"], held["CNAME"], "a.ipynb" in held) == (b"mine", b"mine", False)
    with pytest.raises(gin.GinError, match=r"would replace your .*CNAME"):
        build("CNAME")
    write_all({"site/files/b.ipynb": b"mended here"})
    with pytest.raises(gin.GinError, match=r"b\.ipynb was changed"):
        build("start.html")
    assert Path("site/files/b.ipynb").read_bytes() == b"mended here"


def test_the_courses_own_folder_adds_nothing_and_is_not_refused():
    contents = contents_of(ROOT / "notebooks")
    assert (contents.files, contents.left_out) == ({}, {})
