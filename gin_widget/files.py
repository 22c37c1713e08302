"""Bytes to text and back, and where the user's own data is kept."""

import codecs
import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

# UTF-32 first, since its little-endian mark starts like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def home() -> Path:
    if folder := os.environ.get("GIN_WIDGET_HOME"):
        return Path(folder).expanduser()
    if sys.platform == "emscripten":  # JupyterLite keeps /drive in the site's storage
        return Path("/drive/gin-widget-data")
    return platformdirs.user_data_path("gin-widget", appauthor=False)


def decoded(data: bytes) -> str:
    """Raises UnicodeDecodeError if the bytes belie their byte order mark, or are no text at all."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def write_atomically(path: str | os.PathLike[str], text: str, to_disk: bool = False) -> None:
    """`to_disk` waits until it would outlast a power cut, which takes too long for every move."""
    target = Path(path).expanduser().resolve()
    partial = target.with_name(f"{secrets.token_hex(6)}.partial")
    try:
        with partial.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            if to_disk:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(target)) from None
    finally:
        with suppress(OSError):
            partial.unlink()
