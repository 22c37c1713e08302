"""A table as the browser is told it: the board, and the match around it."""

from typing import Any, TypedDict

from gin_widget.engine.match_score import MatchResult, Pair, additions
from gin_widget.widgets.scenes.board import Remarks, bare_scene
from gin_widget.widgets.scenes.round import round_scene
from gin_widget.widgets.table.game import COMPUTER, Game


class FinalScore(TypedDict):
    additions: list[tuple[str, Pair]]
    totals: Pair
    winner: int | None


def table_scene(game: Game, remarks: Remarks) -> dict[str, Any]:
    match = game.match
    round_ = round_scene(
        game.view,
        game.position.hands[COMPUTER] if game.open_hands else None,
        paced=not game.open_hands,
    )
    names = "You", game.mover.name
    return bare_scene(round_, game.position.rules, names, game.deal_number, remarks) | {
        "level": game.opponent.level,
        "sheet": [(line.winner, line.points, line.kind) for line in match.sheet],
        "result": _final_score(match.result) if match.result else None,
        "untouched": game.untouched,
        "practice": game.practising,
        "canUndo": game.can_undo,
    }


def _final_score(result: MatchResult) -> FinalScore:
    return {"additions": additions(result), "totals": result.totals, "winner": result.winner}
