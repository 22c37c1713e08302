"""Copies the notebooks to a folder, and opens JupyterLab there."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.files import write_safely

FIRST_NOTEBOOK = "start.ipynb"
# Defaults for this one run of Lab, whose question about its news would cover the table's buttons.
_LAB_DEFAULTS = Path(__file__).parent / "jupyter"


def shipped_notebooks() -> Path:
    """A wheel carries them inside the package; a checkout has them beside it."""
    package = Path(__file__).parent.parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy those that the folder lacks, and return those kept because they differ from ours."""
    source, kept = shipped_notebooks(), []
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in sorted([*source.rglob("*.ipynb"), *source.glob("sample.gin")]):
        if ".ipynb_checkpoints" in notebook.parts:
            continue
        copy = folder / notebook.relative_to(source)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_safely(copy, notebook.read_bytes(), lasting=False)
        elif copy.read_bytes() != notebook.read_bytes():
            kept.append(copy)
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
        print(f"Kept your {path.name}. For a fresh copy, rename or delete it.")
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
