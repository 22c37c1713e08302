"""A step of reasoning, and the three kinds of figure that go with one."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from gin_widget.engine.cards import Card
from gin_widget.engine.hand import Layout
from gin_widget.engine.pictured import Pictured

Place: TypeAlias = Literal["mine", "dead", "upcard", "theirs", "unseen"]


class Layouts(NamedTuple):
    layouts: list[Layout]


class Grid(NamedTuple):
    """The deck, suit by rank. With chances, the unseen cards are shaded by them."""

    places: dict[Card, Place]
    chances: dict[Card, float] | None = None


class Bar(NamedTuple):
    label: str
    size: float
    caption: str
    chosen: bool = False


class Bars(NamedTuple):
    bars: list[Bar]


Figure: TypeAlias = Layouts | Grid | Bars


@dataclass(frozen=True, repr=False)
class Step(Pictured):
    """`text` is one or two sentences, and `data` has the numbers that they were written from."""

    _drawn_by = "reasoning"

    title: str
    text: str
    data: dict[str, Any]
    figure: Figure
    hand: Layout | None = None  # to draw above a figure that shows no cards

    def __repr__(self) -> str:
        return f"{self.title}: {self.text}"
