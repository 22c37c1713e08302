"""A proxy on loopback that can lose what it carries, as a bad network does."""

import selectors
import socket
import threading
from contextlib import suppress


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Relay:
    """Passes bytes "up" from its `port` to its `target`, and "down" again.

    Set `losing` to one of those ways, and the next bytes that way are lost with the connection.
    """

    def __init__(self, tls=None):
        self._listening, self._tls = socket.create_server(("127.0.0.1", 0)), tls
        self.port, self.target = self._listening.getsockname()[1], free_port()
        self.losing, self.losses, self.is_down = None, 0, False
        self.has_swallowed = threading.Event()
        self._lines, self._silenced = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self, *ways):
        """The open connections carry nothing more these ways, and yet stay open."""
        self.has_swallowed.clear()
        self._silenced |= {line[way] for line in self._lines for way in ways}

    def cut(self):
        lines, self._lines = self._lines, []
        for end in (end for line in lines for end in line.values()):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listening.shutdown(socket.SHUT_RDWR)
        self._listening.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listening.accept()
                threading.Thread(target=self._connect, args=[near], daemon=True).start()

    def _connect(self, near):
        with suppress(OSError), near:
            if self.is_down:
                return
            near = self._tls.wrap_socket(near, server_side=True) if self._tls else near
            with near, socket.create_connection(("127.0.0.1", self.target)) as far:
                self._lines.append({"up": near, "down": far})
                self._carry(near, far)

    def _carry(self, near, far):
        with selectors.DefaultSelector() as selector:
            selector.register(near, selectors.EVENT_READ, (far, "up"))
            selector.register(far, selectors.EVENT_READ, (near, "down"))
            while selector.get_map():
                for (source, _, _, (sink, way)), _ in selector.select():
                    data = source.recv(65536)
                    if self.losing == way:
                        self.losing, self.losses = None, self.losses + 1
                        return
                    if source not in self._silenced:
                        if not data:
                            return
                        sink.sendall(data)
                    elif data:
                        self.has_swallowed.set()
                    else:  # the other end is not even told that this one has gone
                        selector.unregister(source)
