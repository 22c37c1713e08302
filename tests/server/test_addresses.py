"""Where a link leads. Every list of interfaces is made up, and only loopback is ever bound."""

import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import unquote

import psutil
import pytest
import segno

from gin_widget import GinError
from gin_widget.server import platforms
from gin_widget.server.addresses import bind, choose_address
from gin_widget.server.qr_code import qr_code, qr_text
from tests.loopback import sitecustomize as loopback_only


@pytest.fixture(autouse=True)
def own_computer(monkeypatch):
    """The tests themselves may run in a container or on a hub."""
    monkeypatch.setattr(platforms, "_CONTAINER_FILES", ())
    for name in ("JUPYTERHUB_USER", "KUBERNETES_SERVICE_HOST", "WSL_DISTRO_NAME"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def machine(monkeypatch):
    """Takes interfaces like "eth0=10.0.0.5", or with a state, "eth0=10.0.0.5=down"."""

    def fake(*interfaces):
        addresses, states = {}, {}
        for name, ip, *flags in (one.split("=") for one in ("lo=127.0.0.1", *interfaces)):
            family = socket.AF_INET6 if ":" in ip else socket.AF_INET
            hardware = SimpleNamespace(family=psutil.AF_LINK, address="02:00:00:00:00:01")
            addresses.setdefault(name, [hardware]).append(
                SimpleNamespace(family=family, address=ip)
            )
            states[name] = SimpleNamespace(isup="down" not in flags, flags=",".join(flags))
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return fake


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        (["wlan0=192.168.1.20"], "192.168.1.20"),
        (["eth0=203.0.113.9", "eth1=10.0.0.5"], "10.0.0.5"),
        (["docker0=172.17.0.1", "br-0a1b2c3d4e5f=192.168.16.2", "eth0=172.20.3.4"], "172.20.3.4"),
        (["br0=192.168.1.20", "virbr0=192.168.122.1"], "192.168.1.20"),
        (["tun0=192.168.8.6", "office=192.168.9.2=pointopoint", "en0=10.1.2.3"], "10.1.2.3"),
        (["eth0=192.168.1.7=down", "wlan0=10.0.0.5"], "10.0.0.5"),
        (["Ethernet 2=192.168.56.1", "Wi-Fi=10.0.0.5"], "10.0.0.5"),
        (["vEthernet (WSL)=172.20.0.2", "vEthernet (External)=172.21.0.9"], "172.21.0.9"),
        (["wlan0=10.42.0.1"], "10.42.0.1"),  # the computer is the hotspot
        (["en0=fd12::5", "en0=192.168.1.20"], "192.168.1.20"),
        (["en0=fe80::1%en0", "en0=2001:db8::5", "en0=fd12::5"], "fd12::5"),
        ([], "127.0.0.1"),
        (["eth0=203.0.113.9", "eth0=2001:db8::5", "docker0=172.17.0.1"], "127.0.0.1"),
        (["eth0=172.32.0.5", "utun4=198.18.0.1"], "127.0.0.1"),
        (["eth0=169.254.3.4", "eth0=fe80::1%eth0"], "127.0.0.1"),
        (["wwan0=100.72.1.2", "tailscale0=100.101.1.2", "tailscale0=fd7a:115c::1"], "127.0.0.1"),
    ],
)
def test_the_default_is_the_private_network_or_else_loopback(machine, interfaces, expected):
    for order in (interfaces, interfaces[::-1]):
        machine(*order)
        address = choose_address()
        assert address.host == expected
        assert address.reach.startswith("Only this computer") == (expected == "127.0.0.1")


@pytest.mark.parametrize(
    ("host", "base", "words"),
    [
        (None, "http://192.168.1.20:8000/", "Anyone on the same network as this computer"),
        (" LocalHost ", "http://127.0.0.1:8000/", "Only this computer can"),
        ("[::1]", "http://[::1]:8000/", "Only this computer can"),
        ("100.101.1.2", "http://100.101.1.2:8000/", "the same VPN"),
        ("172.17.0.1", "http://172.17.0.1:8000/", "its containers"),
        ("203.0.113.9", "http://203.0.113.9:8000/", "Anyone on the internet"),
        ("0.0.0.0", "http://192.168.1.20:8000/", "Anyone on the internet"),
    ],
)
def test_the_host_is_told_who_can_open_the_link(machine, host, base, words):
    machine("en0=192.168.1.20", "tailscale0=100.101.1.2", "docker0=172.17.0.1", "en1=203.0.113.9")
    address = choose_address(host, " 8000")
    assert (address.base, address.prefix) == (base, "/")
    assert words in address.reach
    assert ("not encrypted" in address.reach) == (words != "Only this computer can")
    assert address.is_our_origin(base[:-1])


def test_a_vpn_is_offered_but_never_chosen(machine):
    machine("tailscale0=100.101.1.2")
    assert 'give host="100.101.1.2"' in choose_address().reach


@pytest.mark.parametrize(
    ("url", "base", "origin"),
    [
        ("https://gin.example", "https://gin.example/", "https://gin.example"),
        (" Gin.Example/Club ", "https://gin.example/Club/", "https://gin.example"),
        ("HTTPS://gin.example:443/a/b//", "https://gin.example/a/b/", "https://gin.example"),
        ("wss://gin.example:8443/@a", "https://gin.example:8443/@a/", "https://gin.example:8443"),
        ("localhost:9000/my club", "http://localhost:9000/my%20club/", "http://localhost:9000"),
        ("http://bücher.example", "http://xn--bcher-kva.example/", "http://xn--bcher-kva.example"),
    ],
)
def test_with_a_url_only_loopback_listens(machine, url, base, origin):
    machine("en0=192.168.1.20")
    address = choose_address(port=8000, url=url)
    assert (address.host, address.base, origin + address.prefix) == ("127.0.0.1", base, base)
    assert "on to http://127.0.0.1:8000." in address.reach
    assert ("not encrypted" in address.reach) == base.startswith("http:")
    assert address.is_our_origin(origin)
    assert choose_address(address.host, address.port, address.url) == address


def test_no_other_origin_is_ours():
    address = choose_address(port=8000, url="https://gin.example/club")
    assert address.is_our_origin("http://localhost:8000")
    others = ["http://gin.example", "https://gin.example.net", "https://gin.example:8000", "null"]
    assert not any(map(address.is_our_origin, [*others, "http://127.0.0.1:8888", ""]))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"host": "192.168.1.21"}, "Its addresses are: 192.168.1.20 (en0), 127.0.0.1."),
        ({"host": "192.168.1.20:8000"}, 'Write host="192.168.1.20", port=8000.'),
        ({"host": "http://localhost/"}, 'Write host="127.0.0.1".'),
        ({"host": "gin.example"}, "as url="),
        ({"host": "192.168.1"}, "Leave it out"),
        ({"host": ""}, "Leave it out"),
        ({"host": 8000}, "as port="),
        ({"port": 70000}, "port must be a whole number from 0 to 65,535, not 70000."),
        ({"port": "eighty"}, 'not "eighty"'),
        ({"port": True}, "not True"),
        ({"url": ""}, "url must be"),
        ({"url": True}, "url must be"),
        ({"url": "https://"}, "url must be"),
        ({"url": "https:/gin.example"}, "url must be"),
        ({"url": "ftp://gin.example"}, "url must be"),
        ({"url": "https://gin.example:port"}, "url must be"),
        ({"url": "my tunnel"}, "url must be"),
        ({"url": "https://gin.example/lab?token=secret"}, "only the part before it"),
        ({"url": "https://ana:secret@gin.example"}, "password"),
        ({"url": "https://gin.example", "host": "0.0.0.0"}, "Leave out one of the two."),
    ],
)
def test_a_bad_value_is_named(machine, arguments, words):
    machine("en0=192.168.1.20")
    with pytest.raises(GinError, match=re.escape(words)) as refusal:
        choose_address(**arguments)
    assert "secret" not in str(refusal.value)


def test_a_port_is_used_again_if_it_is_free():
    wanted = choose_address("127.0.0.1")
    first, address = bind(wanted)
    with first:
        assert address.base == f"http://127.0.0.1:{first.getsockname()[1]}/"
        assert address.serves(wanted)
        assert not address.serves(choose_address("127.0.0.1", url="gin.example"))
        with pytest.raises(GinError, match=f"Port {address.port} is in use"):
            bind(address)
        second, other = bind(wanted, last_port=address.port)
        second.close()
        assert not address.serves(other)
    third, again = bind(wanted, last_port=address.port)
    third.close()
    assert again == address


def test_jupyterlite_and_colab_are_told_what_to_do_instead(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    with pytest.raises(GinError, match=r"Colab lets nobody connect.*your own computer"):
        choose_address()
    assert choose_address(url="gin.example").host == "127.0.0.1"
    monkeypatch.setattr(platforms, "sys", SimpleNamespace(platform="emscripten"))
    with pytest.raises(GinError, match=r"inside your browser.*install gin-widget"):
        choose_address(url="gin.example")


@pytest.mark.parametrize(
    ("variable", "place"),
    [("JUPYTERHUB_USER", "JupyterHub server"), ("KUBERNETES_SERVICE_HOST", "container")],
)
def test_a_hub_or_a_container_promises_no_wifi(machine, monkeypatch, variable, place):
    monkeypatch.setenv(variable, "x")
    for interfaces in (["eth0=172.17.0.2"], []):
        machine(*interfaces)
        for host in (None, "127.0.0.1", "0.0.0.0"):
            reach = choose_address(host).reach
            assert reach.startswith(f"Python is running in a {place}")
            assert reach.endswith('use a tunnel: see "Links and networks" in the manual.')
            # A class reads it too, and so does someone who invited from the menu.
            assert not re.search("Wi-Fi|computer|friend|url=", reach)


def test_a_qr_code_has_the_links_squares_and_a_white_border():
    link = "http://192.168.1.20:41234/#" + "a1" * 16
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=4)]
    image = unquote(qr_code(link))
    assert f"viewBox='0 0 {len(rows)} {len(rows)}'" in image
    assert "#fff" in image
    assert sum(map(int, re.findall(r"h(\d+)", image.split("#000")[1]))) == sum(map(sum, rows))
    lines = re.sub(r"\x1b\[[\d;]+m", "", qr_text(link)).splitlines()
    assert [[int(block in " ▄") for block in line] for line in lines] == rows[::2]


def test_the_tests_cannot_leave_loopback():
    """The guard is tried on a stand-in, so that nothing is contacted even if it fails."""
    used, sock = [], SimpleNamespace(family=socket.AF_INET)
    connect = loopback_only.guarded(lambda _, address: used.append(address[0]))
    connect(sock, ("127.0.0.1", 80))
    for host in ("", "0.0.0.0", "192.0.2.1", "gin.example"):
        with pytest.raises(PermissionError):
            connect(sock, (host, 80))
    assert used == ["127.0.0.1"]
    script = (
        "import psutil, socket; s = socket.socket;"
        "assert all(f.__wrapped__ for f in (s.bind, s.connect, socket.getaddrinfo));"
        "assert list(psutil.net_if_addrs()) == ['lo']"
    )
    exec(script)
    subprocess.run([sys.executable, "-c", script], check=True)
