from urllib.parse import quote

import pytest

from gin_widget import GinError
from gin_widget.server.pasted_links import read_link

TOKEN = "0123456789abcdef0123456789abcdef0123"
LINK = f"http://192.168.1.20:8000/#{TOKEN}"


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"  {LINK}\n",
        f"<{LINK}>",
        f"“{LINK}”",
        f"**{LINK}**",
        f"See https://example.org/rules#gin, and then join me: {LINK}. Good luck!",
        f"[my table]({LINK})",
        f"> {LINK[:40]}\n> {LINK[40:]}\nAna",
        f"{LINK[:15]}\r\n{LINK[15:]}",
        f"\u200e{LINK[:30]}\u200b{LINK[30:]}",
        LINK.upper(),
        LINK.removeprefix("http://"),
        f"Join me at {LINK.removeprefix('http://')}!",
        LINK.replace("/#", "#"),
        LINK.replace("#", "%23"),
        LINK.replace("#", "?fbclid=x1#"),
        f"https://filter.example/?url={quote(LINK, safe='')}&amp;data=05",
    ],
)
def test_a_link_reads_the_same_however_it_was_pasted(pasted):
    link = read_link(pasted)
    assert (link.socket_url, link.token) == ("ws://192.168.1.20:8000/socket", TOKEN)
    assert TOKEN not in repr(link)


@pytest.mark.parametrize(
    ("base", "socket"),
    [
        ("https://gin.example/my%20club/", "wss://gin.example/my%20club/socket"),
        ("gin.example/club", "wss://gin.example/club/socket"),
        ("http://[::1]:8000/", "ws://[::1]:8000/socket"),
    ],
)
def test_the_socket_is_beside_the_page(base, socket):
    assert read_link(f"{base}#{TOKEN}").socket_url == socket


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        (LINK[:-1], "cut short"),
        (LINK.partition("#")[0], "cut short"),
        (TOKEN, "not a link"),
        (f"#{TOKEN}", "not a link"),
        ("", "not a link"),
        (None, "not None"),
        (LINK.encode(), "bytes"),
    ],
)
def test_a_bad_link_is_refused_without_being_quoted(pasted, words):
    with pytest.raises(GinError, match=words) as refusal:
        read_link(pasted)
    assert TOKEN[:8] not in str(refusal.value)
