"""Puts a built site in its folder, without writing over anything that someone else put there."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.files import read_bytes, write_safely

FIRST_PAGE = "start.html"
_LIST = ".gin-site.json"  # each file that the last build wrote, with its hash
_ELSEWHERE = "or name another folder with --output"


def is_site(folder: Path) -> bool:
    return (folder / _LIST).exists() or all(
        (folder / name).exists() for name in (FIRST_PAGE, "jupyter-lite.json")
    )


def check_output(output: Path) -> dict[str, Path]:
    """Refuse a folder that a site may not go in. Return the files that the last build wrote."""
    if not output.exists():
        return {}
    if not output.is_dir():
        raise GinError(f"{output} is a file. Move it, {_ELSEWHERE}.")
    # A fresh clone of a repository will do, since that is how many sites are published.
    if not is_site(output) and any(not path.name.startswith(".") for path in output.iterdir()):
        raise GinError(f"{output} holds other files, and is not a site. Empty it, {_ELSEWHERE}.")
    if not (output / _LIST).exists():
        return {}
    try:
        hashes = dict(json.loads(read_bytes(output / _LIST)))
    except (ValueError, TypeError):
        raise GinError(f"{output / _LIST} is damaged. Delete that site, {_ELSEWHERE}.") from None
    ours = {name: path for name, path in _files(output).items() if name in hashes}
    for name, path in ours.items():
        if _hash(path) != hashes[name]:
            raise GinError(
                f"{path} was changed after the site was built, and building again would undo "
                f"that. Move the file away, {_ELSEWHERE}."
            )
    return ours


def put_site(built: Path, output: Path) -> None:
    """Replace the last build, so that a notebook which has been withdrawn is gone from the site."""
    old, new = check_output(output), _files(built)
    if (output / _LIST).exists() or not is_site(output):
        for name in new.keys() - old.keys():
            if (output / name).exists() and _hash(output / name) != _hash(new[name]):
                raise GinError(f"The site would replace your {output / name}. Move it away.")
    for path in old.values():
        path.unlink()
        with suppress(OSError):  # the folder still has other files
            path.parent.rmdir()
    output.mkdir(parents=True, exist_ok=True)
    hashes = {name: _hash(path) for name, path in new.items()}
    write_safely(output / _LIST, json.dumps(hashes, indent=0).encode())
    shutil.copytree(built, output, dirs_exist_ok=True)


def _files(folder: Path) -> dict[str, Path]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _hash(path: Path) -> str:
    return hashlib.sha256(read_bytes(path)).hexdigest()
