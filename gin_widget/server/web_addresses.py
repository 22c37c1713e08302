"""Reads a web address as a person types it, and writes it as a browser would."""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, urlsplit

_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}


class WebAddress(NamedTuple):
    """Where a table's page is. Its path starts and ends with a slash."""

    scheme: str
    host: str
    port: int
    path: str = "/"

    @property
    def origin(self) -> str:
        """The scheme, host and port, spelled as in a browser's Origin header."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}"

    def __str__(self) -> str:
        return self.origin + self.path


def read_web_address(text: str) -> WebAddress | None:
    """Return the address in some text, without any query or fragment, or None if it is not one.

    With no scheme, a name is taken to have https, and a number or localhost to have http.
    """
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    is_local = host == "localhost"
    with suppress(ValueError):
        host, is_local = str(ip_address(host)), True
    scheme = _SCHEMES.get(parts.scheme or ("http" if is_local else "https"))
    is_name = re.fullmatch(r"([\w-]+\.)*[a-z][\w-]*\.?", host) and host not in _SCHEMES
    if not scheme or not (is_local or is_name) or port == 0 or "@" in parts.netloc:
        return None
    path = quote(parts.path.rstrip("/"), safe="/%:@!$&'()*+,;=", errors="replace") + "/"
    return WebAddress(scheme, host, port or _USUAL_PORTS[scheme], path)
