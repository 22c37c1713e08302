"""The settings of the JupyterLab extension that runs our notebooks when they open."""

import json
from pathlib import Path

OPENER = Path(__file__).parent / "jupyter" / "labextensions" / "gin-widget-opener"


def notebooks_in(folder: Path) -> list[Path]:
    """Return the notebooks in a folder and its subfolders, without Jupyter's own backups."""
    found = folder.rglob("*.ipynb")
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)


def opener_settings(folder: Path) -> dict[str, dict[str, list[str]]]:
    """Return the page's settings that let the cells tagged "run-on-opening" do so."""
    cells = {}
    for path in notebooks_in(folder):
        tagged = [
            "".join(cell.get("source", ""))
            for cell in json.loads(path.read_bytes())["cells"]
            if "run-on-opening" in cell.get("metadata", {}).get("tags", ())
        ]
        if tagged:
            cells[path.relative_to(folder).as_posix()] = tagged
    return {"ginOpeningCells": cells}
