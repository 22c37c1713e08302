"""What a study hands to the browser to download or copy."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from unicodedata import category, normalize

from gin_widget.coaching.review import Findings
from gin_widget.engine.play.view import View
from gin_widget.live.commands.study import Copy, Download, ExportCommand, Share
from gin_widget.live.scenes.portraits import Portrait, known_by
from gin_widget.live.scenes.study import Delivery
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.aided_moves import tags_for
from gin_widget.records.content import Parts
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.record import Record
from gin_widget.records.score_pad import NEXT_RULES


class Renderers(NamedTuple):
    """The two functions of display/ that a study needs. That layer builds on this one."""

    page: Callable[[Record, int | None, Findings | None], str]
    picture: Callable[[View, str, Sequence[Portrait]], str]


def delivery_for(
    cursor: Cursor, command: ExportCommand, review: Callable[[], Findings], render: Renderers
) -> Delivery:
    record = cursor.record
    match command:
        case Share(seat, with_review):
            page = render.page(record, seat, review() if with_review else None)
            return {"kind": "file", "name": f"{_file_stem(record)}.html", "text": page}
        case Download():
            return as_file(record)
        case Copy("code"):
            return {"kind": "text", "name": "The position's code", "text": cursor.view.code}
        case Copy("picture"):
            players = [known_by(name, seat) for seat, name in enumerate(record.names)]
            picture = render.picture(cursor.view, "", players)
            return {"kind": "picture", "name": "The picture", "text": picture}
        case Copy("hand"):
            hand = [cursor.here.round]
            tags = tags_for(hand, record.rounds, record.tags)
            tags.pop(NEXT_RULES, None)
            text = write_record(Parts("", tags, hand[0].rules, hand))
            return {"kind": "text", "name": "The hand", "text": text}
    raise NotImplementedError(command.action)


def as_file(record: Record) -> Delivery:
    return {"kind": "file", "name": f"{_file_stem(record)}.gin", "text": record.dumps()}


def _file_stem(record: Record) -> str:
    if record.document.stem:
        return record.document.stem
    # Letters, their accents and digits are safe in a file's name on any system.
    title = normalize("NFC", "{} against {}".format(*record.names))
    kept = "".join(one if category(one)[0] in "LMN" or one in "-_" else " " for one in title)
    return " ".join(kept.split())[:80]
