"""Where the user's own data is kept, and how a file there is written or set aside."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

import platformdirs

from gin_widget.files import as_path, free_name, naming, write_safely

_SECONDS_TO_WAIT = 10


def data_folder() -> Path:
    if folder := os.environ.get("GIN_WIDGET_HOME"):
        return as_path(folder)
    if sys.platform == "emscripten":  # JupyterLite keeps /drive in the site's storage
        return Path("/drive/gin-widget-data")
    return platformdirs.user_data_path("gin-widget", appauthor=False)


@contextmanager
def locked() -> Iterator[None]:
    """Makes other kernels wait to change what is stored. One thread may enter it again."""
    if sys.platform == "emscripten":  # the browser's storage has no locks
        yield
        return
    with ExitStack() as held:
        with naming(folder := data_folder()):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(_lock(folder))
        yield


@cache
def _lock(folder: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # not installed in JupyterLite

    return FileLock(folder / ".lock", timeout=_SECONDS_TO_WAIT)


def store(path: Path, content: str | bytes) -> None:
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_safely(path, content.encode() if isinstance(content, str) else content, lasting=False)


def set_aside(path: Path) -> Path:
    """For a file that cannot be read, before another takes its place. Returns its new path."""
    aside = free_name(path.with_stem(f"{path.stem}.damaged"))
    with naming(path):
        return path.rename(aside)


def is_set_aside(path: Path) -> bool:
    return ".damaged" in path.name


def by_age(folder: Path, pattern: str) -> list[Path]:
    """Least recently written first."""
    dated = []
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            with suppress(OSError):  # another kernel may have just moved it
                if fnmatch(entry.name, pattern):
                    dated.append((entry.stat().st_mtime_ns, entry.name))
    return [folder / name for _, name in sorted(dated)]


def file_for(folder: str, name: str) -> Path:
    """For something that a person has named, with any letters that they like."""
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]
    return data_folder() / folder / f"{digest}.json"
