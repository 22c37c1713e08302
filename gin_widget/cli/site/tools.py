"""Runs the programs that a site is built with."""

import subprocess
from pathlib import Path

from gin_widget.engine.errors import GinError

_LAST_LINES = 12


def run(failure: str, *command: str | Path, folder: Path) -> None:
    """Run a command quietly. If it fails, raise `failure` with the last of what it printed."""
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    if done.returncode:
        lines = done.stdout.decode(errors="replace").strip().splitlines()[-_LAST_LINES:]
        raise GinError("\n".join([f"{failure} It said:", *lines]))
