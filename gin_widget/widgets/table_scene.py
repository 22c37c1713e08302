"""All that the table's front end is told: the round, and the match around it."""

from dataclasses import asdict
from typing import NamedTuple, TypedDict

from gin_widget.engine.scoring import MatchResult, Pair, additions
from gin_widget.players.levels import LEVELS
from gin_widget.widgets.callouts import Callout
from gin_widget.widgets.game import COMPUTER, Game
from gin_widget.widgets.reasoning_scene import ReasoningScene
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
    callout: Callout | None
    reasoning: ReasoningScene | None  # asked for, and shown in a panel
    thinking: ReasoningScene | None  # the computer's steps so far, where hands are open


class Remarks(NamedTuple):
    """What is said with one scene, and gone with the next."""

    notice: str | None = None
    callout: Callout | None = None
    reasoning: ReasoningScene | None = None
    thinking: ReasoningScene | None = None


def table_scene(game: Game, revision: int, remarks: Remarks) -> TableScene:
    match = game.match
    return {
        "revision": revision,
        "deal": game.deal_number,
        "round": round_scene(game.view, game.position.hands[COMPUTER] if game.open_hands else None),
        "opponent": game.opponent.name,
        "level": game.opponent.level,
        "levels": list(LEVELS),
        "rules": asdict(match.rules),
        "sheet": [(line.winner, line.points, line.kind) for line in match.sheet],
        "result": _final_score(match.result) if match.result else None,
        "untouched": game.untouched,
        "practice": game.practising,
        "canUndo": game.can_undo,
        "notice": remarks.notice,
        "callout": remarks.callout,
        "reasoning": remarks.reasoning,
        "thinking": remarks.thinking,
    }


def _final_score(result: MatchResult) -> FinalScore:
    return {"additions": additions(result), "totals": result.totals, "winner": result.winner}
