"""Steps of reasoning as the browser is told them."""

from collections.abc import Sequence
from typing import Any, TypedDict

from gin_widget.engine.cards import DECK
from gin_widget.explain.steps import Bars, Figure, Grid, Step
from gin_widget.widgets.scenes.round import grouping


class StepScene(TypedDict):
    title: str
    text: str
    figure: dict[str, Any]


class ReasoningScene(TypedDict):
    heading: str
    steps: list[StepScene]


def reasoning_scene(
    heading: str, steps: Sequence[Step], notes: Sequence[str] = ()
) -> ReasoningScene:
    """The notes go with the last step."""
    scenes: list[StepScene] = [
        {"title": step.title, "text": step.text, "figure": figure_scene(step.figure)}
        for step in steps
    ]
    scenes[-1]["text"] = " ".join([scenes[-1]["text"], *notes])
    return {"heading": heading, "steps": scenes}


def figure_scene(figure: Figure) -> dict[str, Any]:
    if isinstance(figure, Bars):
        return {
            "kind": "bars",
            "bars": [bar._replace(size=round(bar.size, 3))._asdict() for bar in figure.bars],
        }
    if isinstance(figure, Grid):
        chances = [round(100 * figure.chances[card]) for card in DECK] if figure.chances else None
        return {
            "kind": "grid",
            "places": [figure.places[card] for card in DECK],
            "chances": chances,
        }
    return {"kind": "layouts", "layouts": [grouping(layout) for layout in figure.layouts]}
