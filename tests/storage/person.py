"""What a person does in a study, and where they would look for their notes afterwards."""

from pathlib import Path

import gin_widget as gin
from tests.widgets.wire import Wire


def study(*source):
    return Wire(gin.Study(*source))


def comment(wire, text):
    return wire.command("comment", id=wire.scene["study"]["here"]["id"], text=text)


def drafts_listed(wire):
    wire.command("tab", tab="file")
    while (shelf := wire.scene["study"]["tab"]["content"])["total"] > len(shelf["entries"]):
        wire.command("list more")
    return [name for kind, name, *_ in shelf["entries"] if kind == "draft"]


def all_that_can_be_opened():
    """The text of every file in the folder, saved match and draft."""
    records = [*map(gin.load, Path().glob("*.gin")), *(one.record for one in gin.saved_matches())]
    wire = study()
    for name in drafts_listed(wire):
        assert wire.command("open draft", name=name) is None
        records.append(wire.widget.record)
    wire.widget.close()
    return "".join(record.dumps() for record in records)
