"""Finds a table's link in whatever a chat program, a mail or a terminal has made of it."""

import re
import unicodedata
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import unquote

from gin_widget.engine.errors import GinError
from gin_widget.live.linked.tokens import new_token
from gin_widget.server.web_addresses import WebAddress, read_web_address

_TOKEN_LENGTH = len(new_token())
_LONGEST = 4000  # characters of a message that are searched
_IN_AN_ADDRESS = r"[^\s#<>\"'`“”‘’«»()]"
# The last address before the "#" is the one: a mail filter puts its own in front.
_LINK = re.compile(rf"((?:http|ws)s?://(?:(?!://){_IN_AN_ADDRESS})+)#(\w*)", re.I | re.A)
_WITH_NO_SCHEME = re.compile(rf"(?<!{_IN_AN_ADDRESS})({_IN_AN_ADDRESS}+)#(\w*)", re.A)


@dataclass(frozen=True)
class PastedLink:
    address: WebAddress
    token: str = field(repr=False)

    @property
    def socket_url(self) -> str:
        return f"ws{str(self.address).removeprefix('http')}socket"


def read_link(link: object) -> PastedLink:
    """Return the link in some text. No error quotes the text, since it may hold a token."""
    if not isinstance(link, str):
        given = "None" if link is None else f"a value of type {type(link).__name__}"
        raise GinError(f"Give the link as text, in quotes, and not {given}.")
    text = "".join(one for one in link[:_LONGEST] if unicodedata.category(one) != "Cf")
    unwrapped = re.sub(r"\s*\n[\s>]*", "", text)
    forms = (text, unwrapped, unquote(unescape(unwrapped)))
    found = [
        PastedLink(address, token)
        for pattern in (_LINK, _WITH_NO_SCHEME)
        for form in forms
        for before, token in pattern.findall(form)
        if (address := read_web_address(before))
    ]
    for one in found:
        if len(one.token) >= _TOKEN_LENGTH:  # unwrapping may have joined the next word to it
            return PastedLink(one.address, one.token[:_TOKEN_LENGTH].lower())
    if found or "://" in text:
        raise GinError(
            f'That link is cut short. It should end in a "#" and {_TOKEN_LENGTH} letters and '
            "digits. Copy the whole of it again."
        )
    raise GinError('That is not a link to a table, which is like "http://192.168.1.20:8000/#…".')
