"""Runs the notebooks and stores their pictures, so that they read well without a kernel."""

import os
import re
import sys
import tempfile
from pathlib import Path

import nbclient
import nbformat

from gin_widget.cli import launch
from tests.samples import ROOT

NOTEBOOKS = sorted(
    path for path in (ROOT / "notebooks").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
)
WIDGET = "application/vnd.jupyter.widget-view+json"
IN_BRIEF = {
    r"matches=\d+": "matches=4",
    r"(gin\.league\(.*)matches=4": r"\1matches=2, rules=gin.Rules(target=25)",
    r"steps=\d+": "steps=100",
    r"step % \d+": "step % 100",
}


def executed(path, folder, in_brief=False):
    """Run a copy, since some notebooks write files. In brief, arenas and training are short."""
    launch.copy_notebooks(folder)
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells if in_brief else ():
        for pattern, shorter in IN_BRIEF.items():
            cell.source = re.sub(pattern, shorter, cell.source)
    options = {"timeout": 240, "store_widget_state": False, "record_timing": False}
    return nbclient.execute(
        notebook, cwd=folder / path.parent.relative_to(ROOT / "notebooks"), **options
    )


def with_pictures_only(notebook):
    """A widget's model dies with its kernel, so only its picture is kept; progress bars have
    none."""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        data = [output.get("data", {}) for output in cell.outputs]
        is_bar = [bundle.pop(WIDGET, None) and "text/html" not in bundle for bundle in data]
        cell.outputs = [output for output, bar in zip(cell.outputs, is_bar, strict=True) if not bar]
    notebook.metadata.language_info = {"name": "python"}
    return notebook


if __name__ == "__main__":
    for path in NOTEBOOKS:
        if any(name in path.name for name in sys.argv[1:] or [""]):
            with tempfile.TemporaryDirectory() as folder:
                os.environ["GIN_WIDGET_HOME"] = folder
                notebook = with_pictures_only(executed(path, Path(folder)))
            if path.name == launch.FIRST_NOTEBOOK:  # a picture of a table would not be your deal
                notebook.cells[1] = nbformat.read(path, as_version=4).cells[1]
            nbformat.write(notebook, path)
