"""Zip files, read in memory and within limits. Nothing in one is ever written to disk."""

import io
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gin_widget.engine.errors import GinError, quoted
from gin_widget.files import is_clutter

MOST_UNPACKED = 50_000_000  # bytes
MOST_FILES = 10_000

_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # the second is that of an empty zip
_LISTING = b"PK\x01\x02"  # starts each file's entry in a zip's directory
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_DAMAGED = "This zip is damaged, or only part of it arrived."
_TOO_BIG = f"A zip may unpack to at most {MOST_UNPACKED // 10**6} MB"


def is_zip(data: bytes) -> bool:
    return data.startswith(_STARTS)


def unpacked(data: bytes, suffix: str) -> list[tuple[str, bytes]]:
    """The name and the bytes of each file that ends in `suffix`, in order of path."""
    if len(data) > MOST_UNPACKED:
        raise GinError(f"{_TOO_BIG}, and this one is bigger than that already.")
    with _opened(data) as archive:
        _check_size(sum(one.file_size for one in archive.infolist()))
        return [
            (name, _read(archive, one))
            for name, one in _files(archive)
            if name.lower().endswith(suffix)
        ]


def each_file(data: bytes) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    """Yield the name and the size of each file, and a function that unpacks it.

    This is for a reader that sets its own limits, and goes on past a file that cannot be read.
    """
    with _opened(data) as archive:
        for name, one in _files(archive):
            yield name, one.file_size, partial(_read, archive, one)


def _opened(data: bytes) -> ZipFile:
    _check_count(data.count(_LISTING))  # since opening a zip reads its whole directory
    try:
        return ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise GinError(_DAMAGED) from None


def _files(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    files = sorted(((_path(one), one) for one in archive.infolist()), key=lambda one: one[0])
    return [
        ("/".join(path), one) for path, one in files if path[-1] and not any(map(is_clutter, path))
    ]


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files. Raise an error if it would be too big to read back."""
    _check_count(len(files))
    _check_size(sum(map(len, files.values())))
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _check_count(files: int) -> None:
    if files > MOST_FILES:
        raise GinError(f"A zip may hold at most {MOST_FILES:,} files, not {files:,}.")


def _check_size(size: int) -> None:
    if size > MOST_UNPACKED:
        raise GinError(f"{_TOO_BIG}, and this one would take {size // 10**6 + 1:,} MB.")


def _path(entry: ZipInfo) -> list[str]:
    """Return an entry's path in parts. macOS writes UTF-8 unmarked, and Windows may use
    backslashes.
    """
    name = entry.filename
    if not entry.flag_bits & _IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", normalize("NFC", name))
    return [part for part in parts if part not in (".", "..")] or [""]


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    name = quoted(_path(entry)[-1])
    if entry.flag_bits & _IS_ENCRYPTED:
        raise GinError(f"{name} has a password. Unpack the zip, and give its folder.")
    # With any other method, Python unpacks more than it is asked for.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise GinError(f"{name} is packed in an unusual way. Unpack the zip, and give its folder.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise GinError(_DAMAGED) from None
