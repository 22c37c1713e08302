"""The three files of the guest's page. No path from a request ever reaches the disk."""

from functools import cache
from importlib.resources import files

from tornado.web import RequestHandler

FILES = {
    "": ("guest.html", "text/html"),
    "guest.js": ("guest.js", "text/javascript"),
    "guest.css": ("guest.css", "text/css"),
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def _content(name: str) -> bytes:
    return files("gin_widget").joinpath("widgets", "static", name).read_bytes()


class _Handler(RequestHandler):
    SUPPORTED_METHODS = ("GET", "HEAD")

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Robots-Tag", "noindex")
        self.set_header("Cache-Control", "no-cache")

    def head(self, *path: str) -> None:
        self.get(*path)


class PageHandler(_Handler):
    def get(self, *path: str) -> None:
        name, kind = FILES[path[0]]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.write(_content(name))


class NothingHere(_Handler):
    def get(self, *_path: str) -> None:
        self.set_status(404)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write("There is nothing here. Open the whole link that you were sent.\n")
