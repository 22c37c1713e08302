"""The first release, from this repository's history, as a peer for today's code."""

import io
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gin_widget.engine.play.view import View

COMMIT = "d78c7c3"
PACKAGE = "gin_first"


@cache
def folder() -> Path:
    """It holds the package, renamed so that both can be imported."""
    target = Path(tempfile.gettempdir(), f"{PACKAGE}-{COMMIT}")
    if not target.exists():
        command = ["git", "archive", "--format=zip", f"{COMMIT}:gin_widget"]
        archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
        scratch = Path(tempfile.mkdtemp())
        zipfile.ZipFile(io.BytesIO(archive)).extractall(scratch / PACKAGE)
        for path in scratch.rglob("*.py"):
            path.write_bytes(path.read_bytes().replace(b"gin_widget", PACKAGE.encode()))
        scratch.replace(target)
    return target


@cache
def _package() -> ModuleType:
    sys.path.append(str(folder()))
    first = import_module(PACKAGE)
    first.arena("expert", "easy", 2, workers=1, progress=False)  # waits for its compiler
    return first


def first_expert(view: View) -> str:
    """Under the rules that it had, for which a view's code is still one that it reads."""
    first = _package()
    return str(first.bot("expert")(first.situation(view.code)))
