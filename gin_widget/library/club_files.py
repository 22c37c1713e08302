"""Saves many records to one file, such as all the matches of a club's evening."""

from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.files import PathName, as_path, write_safely
from gin_widget.library.inputs import RecordsLike, as_records
from gin_widget.records.formats.gin.several import joined
from gin_widget.records.members import Member, Origin, file_data, is_shared, members_of
from gin_widget.records.record import Record
from gin_widget.records.replacing import keep_replaced
from gin_widget.records.zips import is_zip, unpacked, zipped


def save_all(records: RecordsLike, path: PathName) -> None:
    """Write many records to one file, in order. `gin.load_all` reads them back.

    `gin.progress`, `gin.standings` and `gin.rating` can read such a file too.

    Args:
        records: Records, matches or saved matches, or the folder that they are in.
        path: The file to write. A name that ends in `.zip` gives a zip with a file for each record,
            and any other name gives one `.gin` file. If the file exists it is replaced, and any
            record in it that you leave out is kept as a draft.

    >>> save_all([gin.deal(seed=7), gin.deal(seed=8)], "club.gin")
    >>> len(gin.load_all("club.gin"))
    2
    """
    target, found = as_path(path), as_records(records)
    texts = [record.dumps() for record in found]
    if target.suffix.lower() == ".zip":
        digits = len(str(len(texts)))
        data = zipped({f"{at:0{digits}}.gin": one.encode() for at, one in enumerate(texts, 1)})
    else:
        data = joined(texts).encode()
    if target.is_file():
        # Even with no notes, a match may be all that a club has of last week's evening.
        keep_replaced(target, _left_out(target, found, texts), Record(), moves_are_work=True)
    write_safely(target, data)
    members = members_of(data)
    for place, (record, member) in enumerate(zip(found, members, strict=True)):
        document = record.document
        if document.path not in (None, target):
            continue  # its own file is still where it is saved
        if is_shared(members):
            document.note_saving_among(Origin(target, place, member))
        else:
            document.note_saving(target, data)


def _left_out(path: Path, records: list[Record], texts: list[str]) -> list[Member]:
    """The records of a file that are neither among these, nor what one of these was read from."""
    data, documents = file_data(path), [record.document for record in records]
    if any(one.knows(path) and not one.has_changed(path) for one in documents):
        return []
    try:
        members = members_of(data)
        has_more = is_zip(data) and len(unpacked(data, "")) > len(
            {one.zipped_as for one in members}
        )
    except GinError:
        has_more = True
    if has_more:
        raise GinError(f"{path.name} holds other files, which would be lost. Choose another name.")
    origins = [one.origin for one in documents if one.origin and one.origin.path == path]
    carried = {text.strip() for text in (*texts, *(one.member.text for one in origins))}
    return [one for one in members if one.text.strip() not in carried]
