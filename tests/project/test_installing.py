"""The package as users get it, outside the checkout."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from gin_widget import cli
from gin_widget.cli import launch
from tests.samples import ROOT

USE_IT = """
import pathlib, sys, zipfile, gin_widget as gin
from gin_widget.cli import launch
assert gin.__file__.startswith(sys.argv[1]), gin.__file__
assert pathlib.Path(gin.__file__).with_name("py.typed").exists()
table = gin.play("expert", start=gin.deal(dealer=0, seed=1))
assert "<img" in table._repr_mimebundle_()[0]["text/html"] and table.error is None
launch.copy_notebooks(pathlib.Path("mine"))
from gin_widget.cli.site.python import write_own_wheel
packed = zipfile.ZipFile(write_own_wheel(pathlib.Path("mine"))).namelist()
assert "gin_widget/widgets/static/table.js" in packed and ".pyc" not in str(packed)
"""


def run(*command, **options):
    subprocess.run(command, check=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A fresh repository of the files that git does not ignore."""
    folder = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *arguments, cwd=folder, stdout=subprocess.DEVNULL)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_plays_and_carries_its_notebooks(source, repository, tmp_path):
    requirement, site = f"git+{repository.as_uri()}", tmp_path / "site"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository)
        (requirement,) = tmp_path.glob("*.whl")
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", *options, "--target", site, requirement)
    environment = os.environ | {"PYTHONPATH": str(site), "GIN_WIDGET_NO_NUMBA": "1"}
    run(sys.executable, "-c", USE_IT, site, cwd=tmp_path, env=environment)
    assert (tmp_path / "mine" / launch.FIRST_NOTEBOOK).exists()
    assert list(site.glob("*/gin-widget*"))


def test_the_command_never_overwrites_a_users_notebook(tmp_path):
    assert launch.copy_notebooks(tmp_path) == []
    mine = tmp_path / launch.FIRST_NOTEBOOK
    mine.write_text("my changes", encoding="utf-8")
    assert launch.copy_notebooks(tmp_path) == [mine]
    assert mine.read_text(encoding="utf-8") == "my changes"


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main([str(tmp_path / "file")]) == 1
    assert "cannot put the notebooks in" in capsys.readouterr().err


def test_a_notebook_that_was_only_run_is_not_called_changed(tmp_path):
    launch.copy_notebooks(tmp_path)
    notebook = nbformat.read(mine := tmp_path / launch.FIRST_NOTEBOOK, as_version=4)
    notebook.cells[1].outputs = []
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(notebook, mine)
    saved = mine.read_bytes()
    assert (launch.copy_notebooks(tmp_path), mine.read_bytes()) == ([], saved)


def test_a_released_notebook_is_updated_unless_it_was_changed_and_then_it_still_runs(tmp_path):
    released = ROOT / "tests/formats/course-2/notebooks"
    shutil.copytree(released, tmp_path, dirs_exist_ok=True)
    notebook = nbformat.read(mine := tmp_path / "lessons/1-melds.ipynb", as_version=4)
    notebook.cells[0].source += " A note of mine."
    nbformat.write(notebook, mine)
    saved = mine.read_bytes()
    assert (launch.copy_notebooks(tmp_path), mine.read_bytes()) == ([mine], saved)
    start = launch.FIRST_NOTEBOOK
    assert (tmp_path / start).read_bytes() == (launch.shipped_notebooks() / start).read_bytes()
    assert (tmp_path / "earlier-versions" / start).read_bytes() == (released / start).read_bytes()
    names = {}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        exec(cell.source, names)
    assert names["gin"].Quiz(["4s 5s 6s"], name="Lesson 1: melds").answer("yes")
