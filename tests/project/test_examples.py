"""Every example that a reader meets is run: in docstrings, in the docs and in the notebooks."""

import doctest
import importlib
import re
import shutil
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest

import gin_widget as gin
from gin_widget.cli import launch
from tests.project.refresh_notebooks import NOTEBOOKS, executed
from tests.samples import ROOT, imported_or_skip

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON_BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.M | re.S)


def containing(text, paths):
    chosen = [path for path in paths if text in path.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("path", chosen, ids=lambda path: path.name)


@containing(">>>", sorted((ROOT / "gin_widget").rglob("*.py")))
def test_docstring_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if path.name == "environments.py":
        imported_or_skip("pyspiel")
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    if module.__name__.endswith(".errors"):
        module = importlib.import_module(gin.GinError.__module__)  # where it says that it lives
    failed, tried = doctest.testmod(module, extraglobs={"gin": gin})
    assert (failed, tried > 0) == (0, True)


@containing("```python", PAGES)
def test_a_pages_examples_run_and_give_what_their_comments_say(path, tmp_path, monkeypatch):
    """A comment that starts with an arrow is the line's value."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "notebooks/sample.gin", tmp_path)
    code = "\n".join(map(dedent, PYTHON_BLOCK.findall(path.read_text(encoding="utf-8"))))
    for module, sign in (("pyspiel", "import pyspiel"), ("pettingzoo", "gin.env(")):
        if sign in code:
            imported_or_skip(module)
    checked = re.sub(
        r"^(\S.*?) +# → (.*)$",
        lambda line: f"assert (shown := repr(({line[1]}))) == {line[2]!r}, shown",
        code,
        flags=re.M,
    )
    exec(compile(checked, path.name, "exec"), {"__name__": "example"})


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_from_top_to_bottom(path, tmp_path):
    if path.parent.name != "lessons":  # tests/coaching/test_course.py runs those, with no kernel
        assert pictures_in(executed(path, tmp_path, in_brief=True))
    if path.name != launch.FIRST_NOTEBOOK:
        assert pictures_in(nbformat.read(path, as_version=4))
    assert path.stat().st_size < 300_000


def pictures_in(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    bundles = [output.get("data", {}) for output in outputs]
    return sum("image/png" in one or "<img" in one.get("text/html", "") for one in bundles)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebooks_links_lead_somewhere(path):
    targets = re.findall(r"\]\(([\w./-]+)\)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_formats_example_is_read():
    page = (ROOT / "docs/format.md").read_text(encoding="utf-8")
    record = gin.loads(re.search(r"```text\n(.*?)```", page, re.S)[1])
    assert record.rounds[0].result.kind == "knock"


def test_running_the_annotating_notebook_again_keeps_my_notes(in_tmp):
    launch.copy_notebooks(Path())
    cells = nbformat.read("annotate-a-hand.ipynb", as_version=4).cells
    code, names = "\n".join(cell.source for cell in cells if cell.cell_type == "code"), {}
    exec(code, names)
    names["record"].mainline[2].comment, names["record"].mainline[3].comment = "Mine.", "Also."
    for _ in range(2):
        exec(code, names)
    for record in (names["study"].record, gin.load("my-notes.gin")):
        assert [node.comment for node in record.mainline[2:4]] == ["Mine.", "Also."]


def test_expert_plays_the_hand_of_the_notebook_as_its_prose_says():
    cells = nbformat.read(ROOT / "notebooks/how-the-computer-thinks.ipynb", as_version=4).cells
    said, names = [], {}
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        statements, _, shown = cell.source.rpartition("\n")
        exec(statements, names)
        said.append(repr(eval(shown, names)))
    story = (
        *(
            "melds are Td Th Ts",
            "I throw 7s: they took Td",
            "near tie between throwing 7s and",
        ),
        *("As, 2s or 6d would give you gin", "At 97 to 60", "gin: seat 1"),
    )
    # Every step has a cell of its own, and then so does the move.
    stepped = [cell.source.partition("\n")[2] for cell in cells if "step()" in cell.source]
    assert set(stepped) == {"table.step()"}
    assert said[len(stepped)] == "<Move discard 7s>"
    assert [words for words in story if words not in " ".join(said)] == []
    assert gin.bot("expert")(names["view"]) == "discard 3h"
