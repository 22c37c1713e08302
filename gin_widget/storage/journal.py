"""A store for values that change many times a second, such as the tables of a server.

Replacing a file makes some file systems wait for the disk, which took half of a server's time.
So each new value is added to its file as a line of JSON, and the last whole line counts.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from gin_widget.files import naming
from gin_widget.storage.store import JsonFormat, Store

T = TypeVar("T")

_LONGEST = 32_000  # bytes, after which a file is replaced by its latest line


class _JsonLines(JsonFormat[T]):
    suffix = ".jsonl"

    def read(self, data: bytes) -> T:
        whole_lines, _, _cut_short = data.rpartition(b"\n")
        return super().read(whole_lines.rpartition(b"\n")[2])

    def write(self, value: T) -> bytes:
        return super().write(value) + b"\n"


class Journal(Store[T]):
    """A private store in which each key has one writer, who uses `put`."""

    def __init__(self, kind: type[T], name: str) -> None:
        super().__init__(kind, name, _JsonLines(kind, name), private=True)

    def _write(self, path: Path, data: bytes) -> None:
        with naming(path), suppress(FileNotFoundError), path.open("r+b") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            # A line that was cut short, as by a full disk, would spoil the one after it.
            if size < _LONGEST and file.read() == b"\n":
                file.write(data)
                return
        super()._write(path, data)
