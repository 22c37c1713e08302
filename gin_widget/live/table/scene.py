"""A table as the browser is told it: the board, and the match around it."""

from dataclasses import replace
from typing import Any

from gin_widget.live.scenes.board import Remarks, bare_scene
from gin_widget.live.scenes.round import RoundScene, covered_scene, round_scene
from gin_widget.live.scenes.sheet import sheet_scene, tally
from gin_widget.live.table.game import Game


def table_scene(game: Game, remarks: Remarks, paused: bool = False) -> dict[str, Any]:
    match, seating, near = game.match, game.sitting, game.near
    names = seating[near].name, seating[1 - near].name
    return bare_scene(
        _round(game), game.view.scoreboard, near, names, game.deal_number, remarks
    ) | {
        "level": game.seating.level,
        "seating": seating.kind,
        "near": near,
        "paused": paused,
        "tallyAtDeal": tally(game.view.scoreboard_at_deal, near),
        "sheet": sheet_scene(game.seating.names, match.position.brought_forward, match.sheet),
        "headStart": game.head_start,
        "untouched": game.untouched,
        "practice": game.practising,
        "canUndo": game.can_undo,
    }


def _round(game: Game) -> RoundScene:
    if game.is_covered:
        return covered_scene(game.view)
    kind = game.sitting.kind
    view = game.view
    if game.open_hands:  # so that the far seat's draws are named too
        events = zip(view.history, game.position.view(1 - game.near).history, strict=True)
        view = replace(
            view, history=tuple(mine if mine.card else theirs for mine, theirs in events)
        )
    return round_scene(
        view,
        game.position.hands[1 - game.near] if game.open_hands else None,
        paced=kind == "computer" and not game.open_hands,
        can_move=kind != "bots",
    )
