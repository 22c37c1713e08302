"""A round on the felt with what is said about it, which a table or a study then adds to."""

from dataclasses import asdict
from typing import Any, NamedTuple

from gin_widget.engine.rules import Rules
from gin_widget.widgets.scenes.callouts import Callout
from gin_widget.widgets.scenes.reasoning import ReasoningScene
from gin_widget.widgets.scenes.round import RoundScene


class Remarks(NamedTuple):
    """What is said with one scene, and gone with the next."""

    notice: str | None = None
    callout: Callout | None = None
    reasoning: ReasoningScene | None = None
    highScores: dict[str, Any] | None = None  # noqa: N815 (the browser's spelling)
    habits: dict[str, Any] | None = None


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
        "carried": (0, 0),
        "sheet": [],
        "result": None,
        "untouched": False,
        "practice": False,
        "canUndo": False,
        "study": None,
        **remarks._asdict(),
    }
