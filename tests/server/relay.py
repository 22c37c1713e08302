"""A proxy on loopback that can lose what it carries, as a bad network does."""

import selectors
import socket
import threading
from contextlib import suppress


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Relay:
    """Set `losing` to "up" or "down", and the next bytes that way are lost with the connection."""

    def __init__(self, tls=None):
        self._listening, self._tls = socket.create_server(("127.0.0.1", 0)), tls
        self.port, self.target = self._listening.getsockname()[1], free_port()
        self.losing, self.losses, self.is_down = None, 0, False
        self._open, self._silenced = [], []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listening.accept()
                threading.Thread(target=self._carry, args=[near], daemon=True).start()

    def _carry(self, near):
        with suppress(OSError), near:
            if self.is_down:
                return
            near = self._tls.wrap_socket(near, server_side=True) if self._tls else near
            with near, socket.create_connection(("127.0.0.1", self.target)) as far:
                self._open.append(near)
                with selectors.DefaultSelector() as selector:
                    selector.register(near, selectors.EVENT_READ, (far, "up"))
                    selector.register(far, selectors.EVENT_READ, (near, "down"))
                    while all(
                        self._pass_on(key.fileobj, *key.data) for key, _ in selector.select()
                    ):
                        pass

    def _pass_on(self, source, sink, way):
        data = source.recv(65536)
        if self.losing == way:
            self.losing, self.losses = None, self.losses + 1
            return False
        if source not in self._silenced and sink not in self._silenced:
            sink.sendall(data)
        return bool(data)

    def silence(self):
        """The open connections carry nothing more, and yet stay open."""
        self._silenced += self._open

    def cut(self):
        for one in self._open:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listening.shutdown(socket.SHUT_RDWR)
        self._listening.close()
        self.cut()
