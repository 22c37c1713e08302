"""Makes a score pad's scene, whose shape is in scenes/pad.py."""

from collections.abc import Iterator

from gin_widget.engine.rules import in_brief
from gin_widget.engine.scoring.possible_results import results_under
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.explain.wording.sentences import counted
from gin_widget.library.score_sheets import rescored_prefix
from gin_widget.library.search import score_sheets, undone_sheets
from gin_widget.live.pad.open_sheet import OpenSheet
from gin_widget.live.scenes.pad import PadMatch, PadScene, ScopeChoice
from gin_widget.live.scenes.sheet import sheet_scene
from gin_widget.records.reader_name import readers_seat
from gin_widget.records.record import Record
from gin_widget.records.rescoring import first_hand_in
from gin_widget.records.score_pad import matches_in, next_hand, next_rules
from gin_widget.records.tree import SheetEntry

_EARLIER_LISTED = 20
_UNDONE_LISTED = 3


def _match(names: tuple[str, str], start: Scoreboard, hands: list[SheetEntry]) -> PadMatch:
    lines, possible = [one.result for one in hands if one.result], results_under(start.rules)
    return {
        "sheet": sheet_scene(names, readers_seat(names), start, lines),
        "rules": start.rules,
        "brief": in_brief(start.rules),
        "doubtful": [at + 1 for at, line in enumerate(lines) if line.kind and line not in possible],
    }


def _scopes(record: Record) -> Iterator[ScopeChoice]:
    if not (hands := len(record.rounds)):
        return
    yield {"scope": "next match", "label": "From the next match on", "effect": "No score changes."}
    if 0 < (first := first_hand_in(record, "this match")) < hands:
        effect = f"Scores its {counted(hands - first, 'hand')} again."
        yield {"scope": "this match", "label": "From this match on", "effect": effect}
    finished = ", in finished matches too" if first else ""
    effect = f"Scores {counted(hands, 'hand')} again{finished}."
    yield {"scope": "whole sheet", "label": "For the whole sheet", "effect": effect}


def _earlier(name: str) -> list[tuple[str, str]]:
    def cause(key: str) -> str:
        return "the rules changed" if key.startswith(rescored_prefix(name)) else "Undo"

    undone = [(one.name, f"Before {cause(one.name)}: {one.details}") for one in undone_sheets(name)]
    others = [(one.name, one.details) for one in score_sheets(but=name)]
    return undone[:_UNDONE_LISTED] + others[:_EARLIER_LISTED]


def pad_scene(sheet: OpenSheet, notice: str | None) -> PadScene:
    record, rules = sheet.record, sheet.rules_at(None)
    following = next_hand(record) if record.rounds else (None, sheet.first_dealer)
    matches = [_match(record.names, hands[0].scoreboard, hands) for hands in matches_in(record)]
    return {
        "sheetName": sheet.name,
        "names": record.names,
        "rules": rules,
        "brief": in_brief(rules),
        "nextRules": next_rules(record),
        "nextBrief": in_brief(next_rules(record)),
        "scopes": [*_scopes(record)],
        "headStart": sheet.start.score,
        "firstDealer": sheet.first_dealer,
        "dealer": following[1] if following else None,
        "matches": matches or [_match(record.names, sheet.start, [])],
        "earlier": _earlier(sheet.name),
        "canUndo": bool(record.history.done),
        "canRedo": bool(record.history.undone),
        "notice": notice,
    }
