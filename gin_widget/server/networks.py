"""This computer's own addresses, read from its interfaces without contacting anything."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple, TypeAlias

IP: TypeAlias = IPv4Address | IPv6Address
Kind: TypeAlias = Literal["loopback", "private", "vpn", "virtual", "shared", "link-local", "public"]

# The best for a link first. Python's own `is_private` also takes in ranges that no home uses.
_PRIVATE = [
    ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "fc00::/7")
]
# Carrier-grade NAT, where the neighbours are a phone company's other customers.
_SHARED = ip_network("100.64.0.0/10")

# Interfaces by their names on Linux, macOS and Windows.
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|nordlynx|proton)"
    r"|vpn|tailscale|wireguard|zerotier|hamachi|warp",
    re.I,
)
_VIRTUAL = re.compile(
    r"^(docker|podman|br-[0-9a-f]{12}$|veth[0-9a-f]+$|virbr|lx[cd]br|incusbr|cni|flannel|cali|kube"
    r"|vmnet|vboxnet|vnic|bridge1\d\d|vEthernet \((WSL|Default Switch|Docker|nat))"
    r"|vmware|virtualbox",
    re.I,
)


class Interface(NamedTuple):
    """One address of this computer, and the kind of network that it is on."""

    name: str
    ip: IP
    kind: Kind


def interfaces() -> list[Interface]:
    """Return the addresses of the interfaces that are up, with the best for a link first."""
    import psutil  # not installed in JupyterLite

    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        state = states.get(name.partition(":")[0])  # "eth0:1" is a second address of eth0
        if state is None or not state.isup:
            continue
        for address in addresses:
            if address.family in (socket.AF_INET, socket.AF_INET6):
                ip = ip_address(address.address.partition("%")[0])
                found.append(Interface(name, ip, _kind(name, ip, "pointopoint" in state.flags)))
    return sorted(found, key=_rank)


def _kind(name: str, ip: IP, is_tunnel: bool) -> Kind:
    if ip.is_loopback:
        return "loopback"
    if ip.is_link_local:
        return "link-local"
    if ip not in _SHARED and not any(ip in block for block in _PRIVATE):
        return "public"
    if _VPN.search(name):
        return "vpn"
    if ip in _SHARED:
        return "shared"
    return "vpn" if is_tunnel else "virtual" if _VIRTUAL.search(name) else "private"


def _rank(interface: Interface) -> tuple[object, ...]:
    ip = interface.ip
    # A computer that is number 1 on a network has usually made that network for itself.
    is_gateway = ip.packed[-1] == 1
    blocks = [ip not in block for block in _PRIVATE]
    return interface.kind != "private", ip.version, is_gateway, blocks, interface.name
