"""The processes that are measured. Each listens on loopback, and all share one core."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import psutil

from gin_widget.server.pasted_links import PastedLink, read_link

SERVE = "from gin_widget.cli import main; main(['serve', '--host', '127.0.0.1', '--print-link'])"
CLASSROOM = """
import time, gin_widget as gin
gin.wait_for_compiler()
room = gin.classroom(opponent={opponent!r}, host="127.0.0.1", seed=1)
print(room.link, flush=True)
time.sleep(3600)
"""
ECHO = """
import asyncio, tornado.httpserver, tornado.netutil, tornado.web, tornado.websocket

class Echo(tornado.websocket.WebSocketHandler):
    def open(self):
        self.set_nodelay(True)

    def on_message(self, message):
        self.write_message(message)

async def main():
    sockets = tornado.netutil.bind_sockets(0, "127.0.0.1", backlog=1024)
    tornado.httpserver.HTTPServer(tornado.web.Application([("/socket", Echo)])).add_sockets(sockets)
    print(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/#{'0' * 64}", flush=True)
    await asyncio.sleep(3600)

asyncio.run(main())
"""

*OTHER_CORES, SERVERS_CORE = psutil.Process().cpu_affinity()


class Server(NamedTuple):
    link: PastedLink
    process: psutil.Process

    @property
    def cpu_seconds(self) -> float:
        return sum(sum(one.cpu_times()[:2]) for one in self._family)

    @property
    def megabytes(self) -> float:
        return sum(one.memory_info().rss for one in self._family) / 1e6

    @property
    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


@contextmanager
def running(script: str) -> Iterator[Server]:
    """Run a script that prints its link, with an empty data folder."""
    pinned = f"import os; os.sched_setaffinity(0, [{SERVERS_CORE}])\n{script}"
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-c", pinned],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"GIN_WIDGET_HOME": home},
        ) as process,
    ):
        try:
            link = next(line for line in process.stdout if line.startswith("http"))
            yield Server(read_link(link), psutil.Process(process.pid))
        finally:
            process.kill()
