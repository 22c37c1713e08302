"""What may lie between a guest and the host: a line that a test can break, and a real proxy."""

import os
import shutil
import socket
import threading
from contextlib import suppress

import pytest

from tests.browser.lab import Server


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Relay:
    """Passes bytes on to a port, until it is told to lose them."""

    def __init__(self, target):
        self.target, self.has_lost = target, threading.Event()
        self.is_down = False
        self._listening = socket.create_server(("127.0.0.1", 0))
        self.port = self._listening.getsockname()[1]
        self._lines, self._deaf = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._shut(self._listening)
        self.cut()

    def lose(self, *ways):
        """From now on, the lines that are open lose what goes "up" or "down", without a word."""
        self.has_lost.clear()
        self._deaf |= {line[way] for line in self._lines for way in ways}

    def cut(self):
        lines, self._lines = self._lines, []
        for line in lines:
            self._shut(*line.values())

    def _accept(self):
        with suppress(OSError):
            while True:
                guest, _ = self._listening.accept()
                try:
                    if self.is_down:
                        raise ConnectionRefusedError
                    host = socket.create_connection(("127.0.0.1", self.target))
                except OSError:
                    guest.close()
                    continue
                self._lines.append({"up": guest, "down": host})
                for ends in ((guest, host), (host, guest)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source in self._deaf:
                    self.has_lost.set()
                else:
                    sink.sendall(data)
        if source not in self._deaf:
            self._shut(source, sink)

    @staticmethod
    def _shut(*ends):
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


# The site's block is the manual's. The rest keeps Caddy on loopback and in its own folder.
CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    storage file_system certificates
    servers {{
        protocols h1 h2
    }}
}}
https://127.0.0.1:{port} {{
    handle_path /gin/* {{
        reverse_proxy 127.0.0.1:{target}
    }}
}}
"""


class Caddy(Server):
    """Serves a port over TLS, under the path /gin/."""

    def __init__(self, folder, target):
        if not shutil.which("caddy"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Caddy installed.")

        def command(port):
            (folder / "Caddyfile").write_text(CADDYFILE.format(port=port, target=target))
            return ["env", f"XDG_DATA_HOME={folder}", "caddy", "run"]

        super().__init__(folder, command)
        self.url = f"https://127.0.0.1:{self.port}/gin/"
