"""The last release's Expert, from this repository's history. Today's code plays it as it was."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from gin_widget.players.expert.network import Brain, load_brain

WEIGHTS = "73a0c85:gin_widget/players/expert/weights.npz"


@cache
def released_brain() -> Brain:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "weights.npz")
        file.write_bytes(
            subprocess.check_output(["git", "show", WEIGHTS], cwd=Path(__file__).parents[1])
        )
        return load_brain(file)
