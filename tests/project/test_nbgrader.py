"""The manual's example is graded by nbgrader itself, with the manual's own commands."""

import csv
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from gin_widget.storage.store import key_for
from tests.samples import ROOT

PAGE = (ROOT / "docs/nbgrader.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "docs/examples/outs.ipynb"
# nbgrader, and those of its needs that JupyterLab does not bring.
PACKAGES = ("nbgrader==0.9.6", "alembic", "mako", "rapidfuzz", "setuptools", "sqlalchemy")
# One process runs each command that it is sent, since nbgrader takes seconds to import.
RUN_COMMANDS = """
import sys
from nbgrader.apps.nbgraderapp import NbGraderApp
for line in sys.stdin:
    NbGraderApp.launch_instance(line.split()[1:])
    NbGraderApp.instance().reset()
    print("done", flush=True)
"""
PUPILS = {
    "zoe": ('chance = "6.7%"', "deadwood = 10 + 10 + 9 + 10"),
    "li": ("chance = 2 / 20", "deadwood = 39"),
}


@pytest.fixture
def nbgrader(cache, tmp_path):
    """It has a folder of its own, where no JupyterLab will find its extensions."""
    folder = cache.mkdir(f"nbgrader-{key_for(str([PACKAGES, sys.version]))}")
    if not (folder / "installed").exists():
        install = ["install", "--no-deps", "--no-compile", "--upgrade", "--target", folder]
        subprocess.run([sys.executable, "-m", "pip", *install, *PACKAGES], check=True)
        (folder / "installed").touch()
    private = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"), str(tmp_path / "jupyter"))
    first = {"PYTHONPATH": folder, "PATH": folder / "bin"}  # it runs alembic as a command
    paths = {name: f"{path}{os.pathsep}{os.environ[name]}" for name, path in first.items()}
    with subprocess.Popen(
        [sys.executable, "-c", RUN_COMMANDS],
        cwd=tmp_path,
        env=os.environ | private | paths,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def run(command):
            print(command, file=process.stdin, flush=True)
            assert process.stdout.readline() == "done\n"

        yield run


@pytest.mark.slow
def test_nbgrader_grades_a_right_and_a_wrong_pupil(nbgrader, tmp_path):
    generate, autograde, export = re.findall(r"^nbgrader [\w ]+$", PAGE, re.M)
    (tmp_path / "source/week1").mkdir(parents=True)
    shutil.copy(EXAMPLE, tmp_path / "source/week1")
    nbgrader(generate)
    released = tmp_path / "release/week1/outs.ipynb"
    assert re.findall("2 / 30|= 39|Exercise", released.read_text(encoding="utf-8")) == []
    for pupil, answers in PUPILS.items():
        notebook = nbformat.read(released, as_version=4)
        blanks = [cell for cell in notebook.cells if "YOUR CODE HERE" in cell.source]
        for cell, answer in zip(blanks, answers, strict=True):
            cell.source = answer
        (tmp_path / f"submitted/{pupil}/week1").mkdir(parents=True)
        nbformat.write(notebook, tmp_path / f"submitted/{pupil}/week1/outs.ipynb")
    nbgrader(autograde), nbgrader(export)
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        marks = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    assert marks == {"zoe": ("3.0", "3.0"), "li": ("1.0", "3.0")}


def test_the_page_shows_cells_of_the_example():
    cells = [cell.source for cell in nbformat.read(EXAMPLE, as_version=4).cells]
    shown = re.findall(r"^```py\n(.*?)\n```", PAGE, re.M | re.S)
    assert (len(shown), [code for code in shown if code not in cells]) == (3, [])
