"""The .gin files that a study may open and save: those in the kernel's own folder.

The browser gives a bare name, so a visitor to a served notebook reaches no other file.
"""

import re
from pathlib import Path

from gin_widget.engine.errors import GinError, quoted
from gin_widget.files import as_path


def listed() -> list[Path]:
    return sorted(path for path in Path.cwd().glob("*.[gG][iI][nN]") if path.is_file())


def file_name(typed: str) -> str:
    if not (name := typed.strip()):
        raise GinError('Type a file name first, like "club night".')
    if (
        not re.fullmatch(r'[^\\/:*?"<>|.\x00-\x1f][^\\/:*?"<>|\x00-\x1f]{0,120}', name)
        or not name.isprintable()
    ):
        raise GinError(f'{quoted(name)} will not do as a file name. Try one like "club night".')
    return name if name.lower().endswith(".gin") else f"{name}.gin"


def path_for(typed: str) -> Path:
    return as_path(Path.cwd() / file_name(typed))
