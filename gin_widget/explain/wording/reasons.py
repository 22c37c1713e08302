"""A reason: what is done, and then the facts, the leading one first."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from gin_widget.engine.cards.card import Card
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Kind, Mark, Role, marked, one_mark_a_card
from gin_widget.explain.principles import Principle
from gin_widget.explain.wording.voice import Voice, clause_to_you, in_voice

LONGEST = 320  # characters
MOST_FACTS = 3


@dataclass(frozen=True, repr=False, eq=False)
class Reason(Pictured):
    """Why a move is made, in words and as facts. A notebook draws it on the cards.

    Attributes:
        view: The view in which the move is made.
        opening: The first sentence, which says what the move is.
        facts: The facts that follow, in the order in which they are said. Any obvious fact comes
            first, so go by `weight` to find the one that matters most.
        moves: The marks that a picture puts on the cards of the move and of its rivals.
        against: The move that this one is compared with, if there is one.
        principle: The rule of thumb that the move illustrates, if one fits. It is not part of
            `text`.
    """

    _drawn_by = "reasoning"

    view: View
    opening: str
    facts: list[Fact]
    moves: tuple[Mark, ...]
    against: Move | None = field(default=None, kw_only=True)
    principle: Principle | None = field(default=None, kw_only=True)

    @property
    def text(self) -> str:
        """The whole reason, in two or three sentences."""
        return in_sentences(self.opening, self.facts)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The cards that the reason points at, each with its role."""
        return one_mark_a_card([*self.moves, *(mark for fact in self.facts for mark in fact.marks)])

    def in_voice(self, voice: Voice) -> Self:
        """Internal: return the reason as it is for the voice "I", or as advice for "you"."""
        if voice == "I":
            return self
        return replace(self, opening=in_voice(self.opening, voice), facts=to_you(self.facts))

    def __repr__(self) -> str:
        return self.text


def to_you(facts: Iterable[Fact]) -> list[Fact]:
    return [replace(fact, clause=clause_to_you(fact.clause)) for fact in facts]


def in_sentences(opening: str, facts: Sequence[Fact]) -> str:
    """Join a reason into at most three sentences. Of three facts, the first joins the opening."""
    texts = [fact.text for fact in facts]
    if len(facts) == MOST_FACTS and opening.endswith("."):
        opening, texts = f"{opening[:-1]}: {facts[0].clause}.", texts[1:]
    return " ".join([opening, *texts]).strip()


def move_marks(view: View, chosen: Move | None, *rivals: Move) -> tuple[Mark, ...]:
    def cards(move: Move | None) -> Iterable[Card | None]:
        return [view.upcard] if move == "take" else move.cards if move else ()

    others = (card for move in rivals for card in cards(move))
    return one_mark_a_card(marked(Role.CHOSEN, cards(chosen)) + marked(Role.RIVAL, others))


def _repeats(fact: Fact, other: Fact) -> bool:
    """Whether it says the same again, or takes back what the other said."""
    is_undone = {fact.kind, other.kind} == {Kind.OUTS, Kind.DEAD} and fact.is_cost != other.is_cost
    shared = {"gin outs", "gone"} & fact.data.keys() & other.data.keys()
    return fact.clause == other.clause or is_undone or bool(shared)


def that_fit(opening: str, facts: Iterable[Fact | None], most: int = MOST_FACTS) -> list[Fact]:
    """Return the facts that say something new and fit the length. The first is always kept."""
    kept, room = list[Fact](), LONGEST - len(opening) - 20  # "you" and "your" are longer
    for fact in filter(None, facts):
        is_new = not any(_repeats(fact, other) for other in kept)
        if is_new and len(kept) < most and (len(fact.text) < room or not kept):
            kept.append(fact)
            room -= len(fact.text) + 1
    return kept


def calling_it_it(card: Card | None, facts: list[Fact]) -> list[Fact]:
    """Return the facts with "it" for this card in the first, since the opening just named it."""
    if not facts or card is None:
        return facts
    clause, places = facts[0].clause, [rf"^{card}\b", rf"(?<=^swapping ){card}"]
    # After another card, "it" could be taken for that one. After two, it could not.
    if " and " in clause:
        places.append(rf"(?<=unlikely to want ){card}$")
    if ", but " not in clause:
        places.append(rf"(?<=would meld ){card}(?=$| without)")
    clause = re.sub("|".join(places), "it", clause)
    clause = re.sub(rf"^throwing {card}\b", "that", clause)
    return [replace(facts[0], clause=clause), *facts[1:]]
