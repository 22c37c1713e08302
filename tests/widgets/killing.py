"""Kills a process at a random moment of play, and sees what a new table makes of it."""

import os
import random
import subprocess
import sys
import tempfile
import time
from unittest import mock

import gin_widget as gin
from tests.widgets.wire import Wire

PLAYER = """
import sys
import gin_widget as gin
table = gin.play(rules=gin.Rules(target=9999), seed=int(sys.argv[1]))
while True:
    table.next_round() if table.phase == "over" else table.play(gin.bot()(table.view))
    print(sum(len(one.moves) for one in table.match.rounds), flush=True)
"""


def survives_a_kill(seed):
    """Every move that the table had answered must still be there."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, GIN_WIDGET_HOME=home):
        plain = os.environ | {"GIN_WIDGET_NO_NUMBA": "1"} if seed % 2 else None
        with subprocess.Popen(
            [sys.executable, "-c", PLAYER, str(seed)], stdout=subprocess.PIPE, env=plain
        ) as player:
            first = player.stdout.readline()
            time.sleep(random.Random(seed).uniform(0, 0.5))
            player.kill()
            answered = int((first + player.stdout.read()).split()[-1])
        wire = Wire(gin.play())
        refusal = wire.command(**wire.scene["callout"]["replies"][0]["command"])
        resumed = sum(len(one.moves) for one in wire.widget.match.rounds)
        return refusal is None and resumed >= answered
