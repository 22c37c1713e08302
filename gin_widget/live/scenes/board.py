"""A round on the felt with what is said about it, which a table or a study then adds to."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.live.scenes.callouts import Callout
from gin_widget.live.scenes.reasoning import ReasoningScene
from gin_widget.live.scenes.round import RoundScene
from gin_widget.live.scenes.sheet import tally


class Remarks(NamedTuple):
    """What is said with one scene, and gone with the next."""

    notice: str | None = None
    callout: Callout | None = None
    reasoning: ReasoningScene | None = None
    highScores: dict[str, Any] | None = None  # noqa: N815 (the browser's spelling)
    habits: dict[str, Any] | None = None


@lru_cache(maxsize=16)
def rule_values(rules: Rules) -> dict[str, Any]:
    return asdict(rules)


def bare_scene(
    round_: RoundScene,
    scoreboard: Scoreboard,
    near: int,
    names: tuple[str, str],
    deal: int,
    remarks: Remarks,
) -> dict[str, Any]:
    """A board with nothing around it. The near player's name comes first."""
    return {
        "deal": deal,
        "round": round_,
        "names": names,
        "rules": rule_values(scoreboard.rules),
        "level": None,
        "seating": "computer",
        "near": 0,
        "paused": False,
        "tally": tally(scoreboard, near),
        "tallyAtDeal": None,
        "sheet": None,
        "headStart": (0, 0),
        "untouched": False,
        "practice": False,
        "canUndo": False,
        "study": None,
        **remarks._asdict(),
    }
