"""Makes a score pad's scene, whose shape is in scenes/pad.py."""

from gin_widget.engine.rules import highest_knock_limit, in_brief
from gin_widget.library.search import score_sheets
from gin_widget.live.pad.open_sheet import OpenSheet
from gin_widget.live.scenes.pad import PadScene
from gin_widget.live.scenes.sheet import Sheet, sheet_scene
from gin_widget.records.edits import next_start
from gin_widget.records.reader_name import readers_seat
from gin_widget.records.score_pad import matches_in

_EARLIER_LISTED = 20


def _matches_on(sheet: OpenSheet) -> list[Sheet]:
    names, reader = sheet.record.names, readers_seat(sheet.record.names)
    return [
        sheet_scene(
            names, reader, rounds[0].scoreboard, filter(None, (one.result for one in rounds))
        )
        for rounds in matches_in(sheet.record)
    ] or [sheet_scene(names, reader, sheet.start, ())]


def pad_scene(sheet: OpenSheet, notice: str | None) -> PadScene:
    record = sheet.record
    following = next_start(record) if record.rounds else (None, sheet.first_dealer)
    return {
        "names": record.names,
        "rules": record.rules,
        "brief": in_brief(record.rules),
        "knockLimit": highest_knock_limit(record.rules),
        "headStart": sheet.start.score,
        "firstDealer": sheet.first_dealer,
        "dealer": following[1] if following else None,
        "matches": _matches_on(sheet),
        "earlier": [(entry.name, entry.details) for entry in score_sheets(but=sheet.name)][
            :_EARLIER_LISTED
        ],
        "canUndo": bool(record.history.done),
        "canRedo": bool(record.history.undone),
        "notice": notice,
    }
