"""All that the table's front end is told: the round, and the match around it."""

from dataclasses import asdict
from typing import TypedDict

from gin_widget.engine.scoring import MatchResult, Pair, additions
from gin_widget.players.levels import LEVELS
from gin_widget.widgets.game import Game
from gin_widget.widgets.round_scene import RoundScene, round_scene


class FinalScore(TypedDict):
    additions: list[tuple[str, Pair]]
    totals: Pair
    winner: int | None


class TableScene(TypedDict):
    revision: int
    deal: int
    round: RoundScene
    opponent: str
    level: str | None
    levels: list[str]
    rules: dict[str, int | bool]
    sheet: list[tuple[int | None, int, str | None]]
    result: FinalScore | None
    untouched: bool
    practice: bool
    canUndo: bool
    notice: str | None


def table_scene(game: Game, revision: int, notice: str | None = None) -> TableScene:
    match = game.match
    return {
        "revision": revision,
        "deal": game.deal_number,
        "round": round_scene(game.view),
        "opponent": game.opponent.name,
        "level": game.opponent.level,
        "levels": list(LEVELS),
        "rules": asdict(match.rules),
        "sheet": [(line.winner, line.points, line.kind) for line in match.sheet],
        "result": _final_score(match.result) if match.result else None,
        "untouched": game.untouched,
        "practice": game.practising,
        "canUndo": game.can_undo,
        "notice": notice,
    }


def _final_score(result: MatchResult) -> FinalScore:
    return {"additions": additions(result), "totals": result.totals, "winner": result.winner}
