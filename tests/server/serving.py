"""`gin-widget serve` in a process of its own, on loopback."""

import signal
import subprocess
import sys
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("gin-widget")), "serve", "--host", "127.0.0.1"]


class Served:
    """`said` is what it printed on starting. Its output is a pipe, as a log's would be."""

    def __init__(self, home, *options):
        self.process = subprocess.Popen(
            [*COMMAND, *options], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.said = ""
        while "Ctrl+C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.said
            self.said += line
        self.link = (home / "lobby" / "link.txt").read_text(encoding="utf-8").strip()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.end()

    def end(self):
        """Returns its exit code, and the rest of what it printed."""
        rest, _ = self.process.communicate(timeout=30)
        return self.process.returncode, rest

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop(signal.SIGKILL)
