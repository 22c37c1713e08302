"""Packs answers into a code that survives being mailed, quoted or pasted.

A code is a prefix, a version, zlib's JSON in base 32, and a 0.
"""

import html
import re
import unicodedata
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator
from typing import TypeVar

from gin_widget.engine.errors import GinError
from gin_widget.storage.checked_json import from_json, to_json

T = TypeVar("T")

FORMAT_VERSION = 1
_MOST_BYTES = 5_000_000
_DAMAGED = "The code is damaged or cut short."


def as_code(prefix: str, value: object) -> str:
    packed = zlib.compress(to_json(value, FORMAT_VERSION).encode(), 9)
    return f"{prefix}{FORMAT_VERSION}{b32encode(packed).decode().rstrip('=').lower()}0"


def codes_in(text: str, prefix: str, kind: type[T]) -> Iterator[T | GinError]:
    """Yield what each code in a text holds, however its lines were broken, quoted or marked up."""
    # An HTML tag, a line's end in rich text, or a space in quoted-printable without its headers.
    markup = rf"<(?![^<>]*(?i:{prefix}))[^<>]*>|\\(?:par|line)\b|=20"
    plain = unicodedata.normalize("NFKC", html.unescape(re.sub(markup, "", text)))
    bare = re.sub(r"[^a-z0-9]+", "", plain.lower())
    for version, digits in re.findall(rf"{prefix}(\d)((?:(?!{prefix})[a-z2-7])*)", bare):
        try:
            yield from_json(_unpacked(int(version), digits.upper()), kind, FORMAT_VERSION)
        except GinError as error:
            yield error


def _unpacked(version: int, digits: str) -> bytes:
    if version > FORMAT_VERSION:
        raise GinError("The code is from a newer gin-widget.")
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(b32decode(digits + "=" * (-len(digits) % 8)), _MOST_BYTES)
    except (ValueError, zlib.error):
        raise GinError(_DAMAGED) from None
    if not unpacker.eof:
        raise GinError(_DAMAGED)
    return data
