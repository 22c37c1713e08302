"""A step of reasoning, and the kinds of figure that go with one."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Layout
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Mark
from gin_widget.explain.wording.reasons import Reason
from gin_widget.explain.wording.voice import Voice, in_voice

CHOICE = "The choice"
Place: TypeAlias = Literal["mine", "dead", "upcard", "theirs", "unseen"]


class Layouts(NamedTuple):
    layouts: list[Layout]
    caption: str = ""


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


class Curves(NamedTuple):
    """What two moves are worth as the stock runs down."""

    stocks: list[int]
    lines: dict[str, list[float]]


Figure: TypeAlias = Layouts | Grid | Bars | Curves


@dataclass(frozen=True, repr=False, eq=False)
class Step(Reason):
    """One step of Expert's reasoning, from `Analysis.steps`.

    Attributes:
        title: The name of the step, such as "My hand". It is the same in a hint, so use it in your
            code.
        heading: The title as it is shown, such as "Your hand" in a hint.
        data: The numbers that the text was written from.
        figures: The layouts, grids and charts that are drawn with the step.
    """

    title: str
    data: dict[str, Any]
    figures: tuple[Figure, ...] = ()
    heading: str = field(default="", kw_only=True)

    @property
    def text(self) -> str:
        """The whole step, in a few sentences."""
        if self.title == CHOICE:
            return super().text
        return " ".join([self.opening, *(fact.text for fact in self.facts)])

    def in_voice(self, voice: Voice) -> Self:
        """Internal: return the step as it is for the voice "I", or as advice for "you"."""
        return replace(super().in_voice(voice), heading=in_voice(self.title, voice))

    def __repr__(self) -> str:
        return f"{self.heading}: {self.text}"


def step(
    title: str,
    view: View,
    opening: str,
    facts: Iterable[Fact | None],
    data: dict[str, Any],
    *figures: Figure,
    moves: tuple[Mark, ...] = (),
) -> Step:
    return Step(view, opening, [*filter(None, facts)], moves, title, data, figures, heading=title)
