"""Copies the notebooks to a folder, and opens JupyterLab there."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gin_widget.cli.opener import notebooks_in
from gin_widget.engine.errors import GinError
from gin_widget.files import free_name, write_safely

FIRST_NOTEBOOK = "start.ipynb"
# Settings for this one run of Lab: it runs our notebooks as they open, and asks nothing about news.
_LAB_DEFAULTS = Path(__file__).parent / "jupyter"
# The fingerprint of each notebook in each earlier version.
_EARLIER_NOTEBOOKS = Path(__file__).parent / "earlier_notebooks.json"
_SET_ASIDE = "earlier-versions"


def shipped_notebooks() -> Path:
    """Return the folder of our notebooks, which a wheel has inside the package."""
    package = Path(__file__).parent.parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def fingerprint(notebook: bytes) -> str:
    """Return a digest of what a person wrote in a notebook, which running it does not change."""
    try:
        cells = [
            (one["cell_type"], "".join(one["source"])) for one in json.loads(notebook)["cells"]
        ]
        notebook = json.dumps([cell for cell in cells if cell[1].strip()]).encode()
    except (ValueError, TypeError, LookupError):
        pass  # it is no notebook, so all of it counts
    return hashlib.sha256(notebook).hexdigest()[:16]


def copy_notebooks(folder: Path) -> list[Path]:
    """Bring a folder's notebooks up to date, and return those that the user has changed.

    Those stay as they are. An unchanged notebook of an earlier version makes way for ours, but is
    moved and not deleted, since its outputs may matter to someone.
    """
    source, kept = shipped_notebooks(), []
    earlier = json.loads(_EARLIER_NOTEBOOKS.read_bytes())
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in [*notebooks_in(source), source / "sample.gin"]:
        name, ours = notebook.relative_to(source), notebook.read_bytes()
        copy = folder / name
        if copy.exists():
            if (theirs := fingerprint(copy.read_bytes())) == fingerprint(ours):
                continue
            if theirs not in earlier.get(name.as_posix(), ()):
                kept.append(copy)
                continue
            aside = folder / _SET_ASIDE / name
            aside.parent.mkdir(parents=True, exist_ok=True)
            copy.rename(free_name(aside))
            print(f"Updated {name}. The copy that you had is in {_SET_ASIDE}.")
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_safely(copy, ours, lasting=False)
    return kept


def lab_command(folder: Path, options: Sequence[str]) -> list[str]:
    # JupyterLab will not start as root without this, and root is the only user of many containers.
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
        *as_root,
        *options,
    ]


def open_lab(folder: Path, options: Sequence[str]) -> int:
    try:
        kept = copy_notebooks(folder)
    except OSError as error:
        raise GinError(f"cannot put the notebooks in {folder}: {error}") from None
    for path in kept:
        print(f"Kept your changes to {path.name}. For a fresh copy, rename or delete it.")
    print(f"Opening JupyterLab in {folder}. Press Ctrl+C here to stop it.", flush=True)
    command = lab_command(folder, options)
    folders = os.environ.get("JUPYTER_CONFIG_PATH"), str(_LAB_DEFAULTS)
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    if os.name == "posix":  # become JupyterLab, so that signals reach it
        os.execv(command[0], command)
    with subprocess.Popen(command) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # JupyterLab gets it too, and decides when to stop
                continue
