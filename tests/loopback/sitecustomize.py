"""Keeps a process on loopback. It sees no other interface, and can use no other address.

conftest.py runs this file, and puts its folder on PYTHONPATH. Every Python that a test starts,
such as a kernel, then runs it too. So an example may call `gin.invite()` with its defaults.
"""

import socket
import sys
from contextlib import suppress
from functools import wraps
from ipaddress import ip_address
from types import SimpleNamespace

# Jupyter imports jsonschema, which would spend two seconds on this optional grammar each time.
sys.modules["rfc3987_syntax"] = None


def check(host):
    if "pip" in sys.modules:  # it fetches the wheels of the JupyterLite site
        return
    with suppress(ValueError):
        if host == "localhost" or ip_address(host).is_loopback:
            return
    raise PermissionError(f"Tests use only loopback, and not {host!r}.")


def guarded(method):
    @wraps(method)
    def checked(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            check(address[0])
        return method(self, address)

    return checked


def guarded_lookup(look_up):
    @wraps(look_up)
    def checked(host, *arguments, **options):
        if host is not None:
            check(host)
        return look_up(host, *arguments, **options)

    return checked


if not hasattr(socket.getaddrinfo, "__wrapped__"):
    socket.getaddrinfo = guarded_lookup(socket.getaddrinfo)
    for name in ("bind", "connect", "connect_ex"):
        setattr(socket.socket, name, guarded(getattr(socket.socket, name)))

    with suppress(ImportError):  # as in the environment in which pip builds a wheel
        import psutil

        address = SimpleNamespace(family=socket.AF_INET, address="127.0.0.1")
        psutil.net_if_addrs = lambda: {"lo": [address]}
        psutil.net_if_stats = lambda: {"lo": SimpleNamespace(isup=True, flags="up,loopback")}
