"""What a study hands to the browser to download or copy."""

import re
from collections.abc import Callable
from typing import Any

from gin_widget.coaching.review import Findings
from gin_widget.display.pictures import view_picture
from gin_widget.display.sharing.page import shared_page
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.content import Parts
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.record import Record


def delivery_for(
    cursor: Cursor, command: dict[str, Any], review: Callable[[], Findings]
) -> dict[str, str] | None:
    """None if it is not such a command."""
    record = cursor.record
    match command:
        case {"action": "share", "seat": 0 | 1 | None as seat, "withReview": bool(with_review)}:
            page = shared_page(record, seat, review() if with_review else None)
            return {"kind": "file", "name": f"{_file_stem(record)}.html", "text": page}
        case {"action": "download"}:
            return {"kind": "file", "name": f"{_file_stem(record)}.gin", "text": record.dumps()}
        case {"action": "copy", "what": "code"}:
            return {"kind": "text", "name": "The position's code", "text": cursor.view.code}
        case {"action": "copy", "what": "picture"}:
            return {
                "kind": "picture",
                "name": "The picture",
                "text": str(view_picture(cursor.view)),
            }
        case {"action": "copy", "what": "hand"}:
            text = write_record(Parts("", record.tags.copy(), record.rules, [cursor.here.round]))
            return {"kind": "text", "name": "The hand", "text": text}
    return None


def _file_stem(record: Record) -> str:
    if record.document.path:
        return record.document.path.stem
    return " ".join(re.findall(r"[\w-]+", "{} against {}".format(*record.names)))[:80]
