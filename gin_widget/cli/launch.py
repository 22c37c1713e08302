"""The gin-widget command: copy the notebooks to a folder, and open JupyterLab there."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gin_widget import __version__
from gin_widget.cli import commands

FIRST_NOTEBOOK = "start.ipynb"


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
            shutil.copyfile(notebook, copy)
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gin-widget",
        usage="gin-widget [-h] [--version] [folder] [-- JupyterLab options]",
        description="Copy the Gin Rummy notebooks to a folder and open JupyterLab there. "
        "A notebook that is already in the folder is left as it is.",
        epilog="Example: gin-widget cards -- --no-browser --port=8899. "
        f"Other commands, each with its own --help: gin-widget {' | '.join(commands.NAMES)}.",
    )
    parser.add_argument("folder", nargs="?", default="gin-notebooks", help="default: %(default)s")
    parser.add_argument("--version", action="version", version=f"gin-widget {__version__}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and arguments[0] in commands.NAMES:
        return commands.run(arguments)
    split = arguments.index("--") if "--" in arguments else len(arguments)
    folder = Path(_parser().parse_args(arguments[:split]).folder).expanduser().resolve()
    try:
        kept = copy_notebooks(folder)
    except OSError as error:
        print(f"gin-widget: cannot put the notebooks in {folder}: {error}", file=sys.stderr)
        return 1
    for path in kept:
        print(f"Kept your {path.name}. For a fresh copy, rename or delete it.")
    print(f"Opening JupyterLab in {folder}. Press Ctrl+C here to stop it.", flush=True)
    command = lab_command(folder, arguments[split + 1 :])
    if os.name == "posix":  # become JupyterLab, so that signals reach it
        os.execv(command[0], command)
    with subprocess.Popen(command) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # JupyterLab gets it too, and decides when to stop
                continue
