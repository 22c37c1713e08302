"""Turns host=, port= and url= into a place to listen, a link, and words on who can open it."""

import errno
import socket
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.server.networks import IP, Interface, Kind, interfaces
from gin_widget.server.platforms import check_can_be_reached, enclosure
from gin_widget.server.web_addresses import WebAddress, read_web_address

LOOPBACK = "127.0.0.1"
_BACKLOG = 1024  # whole classes connect in the same second

_NOT_ENCRYPTED = "The connection is not encrypted."
# It is read at a table, in a classroom and in a terminal, so it names no argument.
_USE_A_TUNNEL = 'To let others in, use a tunnel: see "Links and networks" in the manual.'
_WHO: dict[Kind, str] = {
    "private": "Anyone on the same network as this {place}, such as the same Wi-Fi,",
    "vpn": "Anyone on the same VPN as this {place}",
    "virtual": "Only this {place} and its containers or virtual machines",
    "shared": "Anyone who shares this {place}'s VPN or internet provider",
    "link-local": "Anyone on the same cable or Wi-Fi as this {place}",
    "public": "Anyone on the internet",
}


@dataclass(frozen=True)
class Address:
    """Where a server listens, and how its guests get there.

    Attributes:
        host: The IP address to listen on.
        port: The port to listen on. Before `bind`, 0 stands for any that is free.
        url: The public address of the host's proxy or tunnel, or None.
        names: This computer's names that lead to the server. A link has the first.
        audience: Who can open a link, for a server that has no proxy.
    """

    host: str
    port: int
    url: str | None
    names: tuple[str, ...]
    audience: str = ""

    @property
    def base(self) -> str:
        """A link without its token. It ends in a slash."""
        return self.url or str(self._direct(self.names[0]))

    @property
    def prefix(self) -> str:
        """The path of a link, which starts and ends with a slash."""
        return "/" + self.base.split("/", 3)[3]

    @property
    def reach(self) -> str:
        """A few sentences that tell the host who can open the link."""
        if self.url is None:
            return self.audience
        return (
            f"Anyone who can reach {self.url} can open this link, while your proxy or tunnel "
            f"passes that address on to {self._direct(self.host).origin}."
        ) + ("" if self.url.startswith("https:") else f" {_NOT_ENCRYPTED}")

    def is_our_origin(self, origin: str) -> bool:
        """Whether a page with this Origin header is one that we served.

        The request's Host header is no guide: another site can point its own name at this computer.
        """
        ours = [self.base.removesuffix(self.prefix), *(self._direct(n).origin for n in self.names)]
        return origin.lower() in ours

    def serves(self, wanted: "Address") -> bool:
        """Whether a server at this address will do for someone who asked for that one."""
        return (self.host, self.url) == (wanted.host, wanted.url) and wanted.port in (0, self.port)

    def _direct(self, name: str) -> WebAddress:
        return WebAddress("http", name, self.port)


def choose_address(host: object = None, port: object = None, url: object = None) -> Address:
    """Return the address that these arguments ask for. Nothing listens until `bind`.

    With no host and no url, it is on this computer's private network, or else on loopback.
    """
    check_can_be_reached(has_url=url is not None)
    number, ip = _read_port(port), None if host is None else _read_host(host)
    if url is not None:
        if ip and not ip.is_loopback:
            raise GinError(
                "With url=, only a proxy or tunnel on this computer may connect, "
                f"so host cannot be {quoted(str(ip))}. Leave out one of the two."
            )
        return Address(str(ip or LOOPBACK), number, _read_url(url), _local_names(ip))
    if ip and ip.is_loopback:
        audience = _only_here(f"you chose the address {ip}")
        audience += f" {_USE_A_TUNNEL}" if enclosure() else ""
        return Address(str(ip), number, None, _local_names(ip), audience)
    found = [one for one in interfaces() if one.kind != "loopback" and not _needs_zone(one.ip)]
    if ip is None:
        return _by_default(found, number)
    if ip.is_unspecified:
        return _everywhere(ip, [one for one in found if one.ip.version == ip.version], number)
    for one in found:
        if one.ip == ip:
            return _on(one, number)
    ours = ", ".join([*(f"{one.ip} ({one.name})" for one in found), LOOPBACK])
    raise GinError(
        f"This {_place()} cannot listen on {ip}. Its addresses are: {ours}. "
        "Give the address of a proxy or a tunnel as url=."
    )


def bind(wanted: Address, last_port: int = 0) -> tuple[socket.socket, Address]:
    """Start to listen. Returns the socket, and the address with the port that it has.

    If no port was asked for, `last_port` is tried first, so that earlier links work again.
    """
    if last_port and not wanted.port:
        with suppress(GinError):
            return bind(replace(wanted, port=last_port))
    family = socket.AF_INET6 if ":" in wanted.host else socket.AF_INET
    try:
        listening = socket.create_server(
            (wanted.host, wanted.port), family=family, backlog=_BACKLOG
        )
    except OSError as error:
        raise GinError(_why_not(wanted, error)) from None
    listening.setblocking(False)
    return listening, replace(wanted, port=listening.getsockname()[1])


def _why_not(wanted: Address, error: OSError) -> str:
    advice = "Give another port, or leave it out to get a free one."
    if error.errno == errno.EADDRINUSE:
        return f"Port {wanted.port} is in use, perhaps by another notebook. {advice}"
    if error.errno == errno.EACCES and wanted.port:
        return f"This {_place()} does not let you use port {wanted.port}. {advice}"
    return f"This {_place()} cannot listen on {wanted.host}: {error.strerror}."


def _by_default(found: list[Interface], port: int) -> Address:
    if found and found[0].kind == "private":
        return _on(found[0], port)
    audience = _only_here("it is not on a private network, such as a home Wi-Fi")
    audience += f" {_USE_A_TUNNEL}"
    if vpn := next((one for one in found if one.kind == "vpn"), None):
        audience += f' For people on your VPN, give host="{vpn.ip}".'
    return Address(LOOPBACK, port, None, _local_names(None), audience)


def _on(interface: Interface, port: int) -> Address:
    return Address(str(interface.ip), port, None, (str(interface.ip),), _audience(interface.kind))


def _everywhere(ip: IP, found: list[Interface], port: int) -> Address:
    local = _local_names(ip_address("::1") if ip.version == 6 else None)
    if any(one.kind == "public" for one in found):
        audience = _audience("public")
    else:
        audience = _audience("private", "Anyone on any network that this {place} is on")
    # A link to one of Docker's bridges would open for nobody else.
    found = sorted(found, key=lambda one: one.kind in ("virtual", "link-local"))
    return Address(str(ip), port, None, (*(str(one.ip) for one in found), *local), audience)


def _audience(kind: Kind, who: str = "") -> str:
    if kind == "private" and (inside := enclosure()):
        return (
            f"Python is running in a {inside}, so only that {inside}'s own network can open this "
            f"link. Other people's devices are usually outside it. {_NOT_ENCRYPTED} {_USE_A_TUNNEL}"
        )
    return f"{(who or _WHO[kind]).format(place=_place())} can open this link. {_NOT_ENCRYPTED}"


def _only_here(reason: str) -> str:
    if inside := enclosure():
        return f"Python is running in a {inside}, and no other device can open this link."
    return f"Only this computer can open this link, because {reason}."


def _place() -> str:
    return enclosure() or "computer"


def _local_names(ip: IP | None) -> tuple[str, ...]:
    return str(ip or LOOPBACK), "localhost"


def _needs_zone(ip: IP) -> bool:
    """No browser opens such an address."""
    return ip.version == 6 and ip.is_link_local


def _read_port(port: object) -> int:
    if isinstance(port, str) and (digits := port.strip().removeprefix(":")).isdecimal():
        port = int(digits) if len(digits) < 10 else port
    return 0 if port is None else whole_number(port, "port", 0, 65535)


def _read_host(host: object) -> IP:
    text = str(host).strip().lower()
    with suppress(ValueError):
        return ip_address(LOOPBACK if text == "localhost" else text.strip("[]"))
    advice = "Leave it out to use your private network."
    if isinstance(host, int) or text.isdecimal():
        advice = "Give a port as port=."
    elif meant := read_web_address(text):
        # A name is never looked up, since that would contact a name server.
        advice = "Give the address of a proxy or a tunnel as url=."
        with suppress(ValueError):
            ip = ip_address(LOOPBACK if meant.host == "localhost" else meant.host)
            port = f", port={meant.port}" if f":{meant.port}" in text else ""
            advice = f'Write host="{ip}"{port}.'
    raise GinError(
        'host must be one of this computer\'s IP addresses, like "192.168.1.20", '
        f"not {quoted(host)}. {advice}"
    )


def _read_url(url: object) -> str:
    text = url.strip() if isinstance(url, str) else ""
    # These are not quoted, since they may hold a password or a token.
    if "?" in text or "#" in text:
        raise GinError('url cannot have a "?" or a "#". Give only the part before it.')
    if "@" in text.split("://")[-1].partition("/")[0]:
        raise GinError("url cannot hold a user name or a password, since every guest would see it.")
    if not (address := read_web_address(text)):
        raise GinError(
            "url must be the public address of your proxy or tunnel, "
            f'like "https://example.org/gin/", not {quoted(url)}.'
        )
    return str(address)
