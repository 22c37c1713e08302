"""The records in a file, before any is replayed. A file holds one, or several, or is a zip."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.files import collected_doubts, read_bytes
from gin_widget.records.formats.gin.lexer import as_text
from gin_widget.records.formats.gin.several import check_count, joined, parts_of
from gin_widget.records.zips import MOST_UNPACKED, is_zip, unpacked


class Member(NamedTuple):
    """One record of a file."""

    text: str | bytes  # bytes if they are not text, so that reading them says why
    line: int = 1  # on which it starts
    zipped_as: str = ""  # the name of its own file, in a zip
    number: int = 0  # counted from 1, if its own file holds several
    doubts: tuple[str, ...] = ()  # about the encoding

    def called(self, file_name: str) -> str:
        """Like "club.gin, record 3" or "club.zip, ana.gin"."""
        number = f"record {self.number}" if self.number else ""
        return ", ".join(filter(None, (file_name, self.zipped_as, number)))


class Origin(NamedTuple):
    """Where a record is kept together with others."""

    path: Path
    place: int  # among all that the file holds, counted from 0
    member: Member

    @property
    def stem(self) -> str:
        """A name for the record in a file of its own, like "club 3"."""
        own = PurePosixPath(self.member.zipped_as or self.path.name).stem
        return f"{own} {self.member.number}" if self.member.number else own


def file_data(path: Path) -> bytes:
    """A file's bytes, or enough of them to tell that it is too big."""
    return read_bytes(path, MOST_UNPACKED + 1)


def members_of(data: str | bytes) -> list[Member]:
    if not (isinstance(data, bytes) and is_zip(data)):
        return _in_text(data, "")
    members: list[Member] = []
    for name, content in unpacked(data, ".gin"):
        members += _in_text(content, name)
        check_count(len(members))
    return members


def _in_text(data: str | bytes, zipped_as: str) -> list[Member]:
    try:
        with collected_doubts() as caught:
            text = as_text(data)
    except GinError:
        return [Member(data, zipped_as=zipped_as)]
    parts, doubts = parts_of(text), tuple(caught)
    return [
        Member(part.text, part.line, zipped_as, at + 1 if parts[1:] else 0, () if at else doubts)
        for at, part in enumerate(parts)
    ]


def is_shared(members: Sequence[Member]) -> bool:
    """Whether these records are from a zip or a file of several, which `save` must not replace."""
    return len(members) != 1 or bool(members[0].zipped_as)


def shared_members(path: Path) -> list[Member] | None:
    """What a file holds, or None unless it is there and `is_shared`."""
    if not path.is_file():
        return None
    data = file_data(path)
    try:
        members = members_of(data)
    except GinError:  # too much is in it, or it is a zip that cannot be read
        return []
    return members if is_shared(members) else None


def place_among(members: Sequence[Member], origin: Origin) -> int | None:
    """Where the record now is in its file, if it is as it was read and can be written there."""
    own = origin.member.text.strip()
    places = [at for at, one in enumerate(members) if one.text.strip() == own and not one.zipped_as]
    return min(places, key=lambda at: abs(at - origin.place), default=None)


def with_member(members: Sequence[Member], place: int, text: str) -> bytes:
    """The file with one record's text replaced, and that of the others as it was."""
    return joined(text if at == place else str(one.text) for at, one in enumerate(members)).encode()
