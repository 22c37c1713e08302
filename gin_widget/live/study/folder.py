"""The files that a study may open and save: those in the kernel's own folder.

The browser gives a bare name, so a visitor to a served notebook reaches no other file.
"""

import re
from pathlib import Path

from gin_widget.engine.errors import GinError, quoted
from gin_widget.files import as_path, is_clutter


def listed() -> list[Path]:
    """The .gin files and the zips."""
    found = (path for path in Path.cwd().glob("*") if path.suffix.lower() in (".gin", ".zip"))
    return sorted(path for path in found if path.is_file() and not is_clutter(path.name))


def path_to_open(name: str) -> Path:
    """As `path_for`, but it may be a zip."""
    zips = (path for path in listed() if path.name == name and path.suffix.lower() == ".zip")
    return as_path(next(zips, None) or path_for(name))


def file_name(typed: str) -> str:
    if not (name := typed.strip()):
        raise GinError('Type a file name first, like "club night".')
    if (
        not re.fullmatch(r'[^\\/:*?"<>|.\x00-\x1f][^\\/:*?"<>|\x00-\x1f]{0,120}', name)
        or not name.isprintable()
    ):
        raise GinError(f'{quoted(name)} cannot be used as a file name. Try one like "club night".')
    return name if name.lower().endswith(".gin") else f"{name}.gin"


def path_for(typed: str) -> Path:
    return as_path(Path.cwd() / file_name(typed))
