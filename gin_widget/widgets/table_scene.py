"""All that the table's front end is told: the round, and the match or the study around it."""

from dataclasses import asdict
from typing import Any, NamedTuple, TypedDict

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring import MatchResult, Pair, additions
from gin_widget.players.levels import LEVELS
from gin_widget.widgets.callouts import Callout
from gin_widget.widgets.game import COMPUTER, Game
from gin_widget.widgets.reasoning_scene import ReasoningScene
from gin_widget.widgets.round_scene import RoundScene, round_scene


class Remarks(NamedTuple):
    """What is said with one scene, and gone with the next."""

    notice: str | None = None
    callout: Callout | None = None
    reasoning: ReasoningScene | None = None  # asked for, and shown in a panel
    thinking: ReasoningScene | None = None  # the computer's latest step, where hands are open
    highScores: dict[str, Any] | None = None  # noqa: N815 (the browser's spelling)


class FinalScore(TypedDict):
    additions: list[tuple[str, Pair]]
    totals: Pair
    winner: int | None


def bare_scene(
    round_: RoundScene, rules: Rules, names: tuple[str, str], deal: int, remarks: Remarks
) -> dict[str, Any]:
    """A board with nothing around it."""
    return {
        "deal": deal,
        "round": round_,
        "names": names,
        "rules": asdict(rules),
        "level": None,
        "levels": list(LEVELS),
        "carried": (0, 0),
        "sheet": [],
        "result": None,
        "untouched": False,
        "practice": False,
        "canUndo": False,
        "study": None,
        **remarks._asdict(),
    }


def table_scene(game: Game, remarks: Remarks) -> dict[str, Any]:
    match = game.match
    round_ = round_scene(game.view, game.position.hands[COMPUTER] if game.open_hands else None)
    return bare_scene(
        round_, game.position.rules, ("You", game.mover.name), game.deal_number, remarks
    ) | {
        "level": game.opponent.level,
        "sheet": [(line.winner, line.points, line.kind) for line in match.sheet],
        "result": _final_score(match.result) if match.result else None,
        "untouched": game.untouched,
        "practice": game.practising,
        "canUndo": game.can_undo,
    }


def _final_score(result: MatchResult) -> FinalScore:
    return {"additions": additions(result), "totals": result.totals, "winner": result.winner}
