"""A reason: what is done, and then the facts, the leading one first."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gin_widget.engine.cards.card import Card
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Kind, Mark, Role, marked, one_mark_a_card

LONGEST = 320  # characters
NO_PLAIN_FACT = "No one plain fact accounts for that: small differences add up."


@dataclass(frozen=True, repr=False, eq=False)
class Reason(Pictured):
    """Why a move is made, in words and as facts. In a notebook it draws itself on the cards.

    Attributes:
        view: The view in which the move is made.
        opening: The first sentence, which says what is done.
        facts: The facts that follow, with the one that matters most first.
        moves: The marks on the cards of the moves that it is about.
        against: The rival move that the first fact compares it with, if there is one.
    """

    _drawn_by = "reasoning"

    view: View
    opening: str
    facts: list[Fact]
    moves: tuple[Mark, ...]
    against: Move | None = field(default=None, kw_only=True)

    @property
    def text(self) -> str:
        """The whole reason, in a few sentences."""
        return " ".join([self.opening, *(fact.text for fact in self.facts)])

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The cards that the reason points at, each with its role."""
        return one_mark_a_card([*self.moves, *(mark for fact in self.facts for mark in fact.marks)])

    def __repr__(self) -> str:
        return self.text


def move_marks(view: View, chosen: Move | None, *rivals: Move) -> tuple[Mark, ...]:
    def cards(move: Move | None) -> Iterable[Card | None]:
        return [view.upcard] if move == "take" else move.cards if move else ()

    others = (card for move in rivals for card in cards(move))
    return one_mark_a_card(marked(Role.CHOSEN, cards(chosen)) + marked(Role.RIVAL, others))


def _repeats(fact: Fact, other: Fact) -> bool:
    """Whether it is the same, or names the same cards again, for either move."""
    shared = {"gin outs", "took"} & fact.data.keys() & other.data.keys()
    is_undone = {fact.kind, other.kind} == {Kind.OUTS, Kind.DEAD} and fact.is_cost != other.is_cost
    return (
        fact.clause == other.clause
        or is_undone
        or any(fact.data[key] and {*fact.data[key]} <= {*other.data[key]} for key in shared)
    )


def that_fit(opening: str, facts: Iterable[Fact | None], most: int = 3) -> list[Fact]:
    """Return the facts that say something new and fit the length. The first is always kept."""
    kept, room = list[Fact](), LONGEST - len(opening)
    for fact in filter(None, facts):
        is_new = not any(_repeats(fact, other) for other in kept)
        if is_new and len(kept) < most and (len(fact.text) < room or not kept):
            kept.append(fact)
            room -= len(fact.text) + 1
    return kept
