"""A random name for the data folder, by which a teacher's own answers are told from a pupil's."""

from contextlib import suppress
from dataclasses import dataclass

from gin_widget.storage.store import Store, new_key


@dataclass
class _Folder:
    id: str


_FOLDER = Store(_Folder, "folder")
_KEY = "id"


def folder_id() -> str:
    """Return the name of this data folder, which is made up the first time that it is needed."""
    new = _Folder(new_key())
    with suppress(OSError):  # the store remembers a change that it could not write
        return (_FOLDER.get(_KEY) or _FOLDER.change(_KEY, lambda kept: kept or new) or new).id
    return new.id
