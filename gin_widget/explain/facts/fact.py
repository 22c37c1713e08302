"""A fact: one thing that a player would say of a move, with the cards that it points at."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.outs import Out
from gin_widget.engine.play.view import View
from gin_widget.explain.holding import Hope
from gin_widget.explain.wording.sentences import capitalised
from gin_widget.players.expert.trials import Trial


class Kind(StrEnum):
    """What a `Fact` is about. Each member equals its name in lower case, such as "outs".

    Attributes:
        MELD: A meld that a move makes, keeps or breaks.
        OUTS: The unseen cards that would meld with your cards.
        GIN: Going gin, now or on a later draw.
        DEAD: Cards that you need but cannot get.
        COUNT: The points of deadwood.
        WAYS: The pairs with which a discard could meld for the other player.
        TOOK: A card that the other player took from the pile.
        REFUSED: A card that the other player threw or passed.
        LAYOFFS: The cards that can be laid off after a knock.
        SCORE: The score of the match.
        WALL: The end of the stock.
        ESTIMATE: A figure or a judgement of Expert's that cannot be counted from the cards.
        HABIT: The way that a weaker computer player always plays.
        PLAN: What the hand is trying to do.
        TIE: Another move that is nearly as good.
    """

    MELD = auto()
    OUTS = auto()
    GIN = auto()
    DEAD = auto()
    COUNT = auto()
    WAYS = auto()
    TOOK = auto()
    REFUSED = auto()
    LAYOFFS = auto()
    SCORE = auto()
    WALL = auto()
    ESTIMATE = auto()
    HABIT = auto()
    PLAN = auto()
    TIE = auto()

    __repr__ = str.__repr__


class Role(StrEnum):
    """How a card is marked. The first six lie where they are; the last two are unseen."""

    CHOSEN = auto()
    RIVAL = auto()
    PARTNER = auto()
    DEAD = auto()
    TAKEN = auto()
    REFUSED = auto()
    OUT = auto()  # drawn beside my hand
    THEIRS = auto()  # drawn on theirs


class Mark(NamedTuple):
    """A card that a fact points at.

    Attributes:
        role: What the card is to the fact, which decides how it is drawn.
        card: The card.
        beside: For an out, a card of the hand that it would join.
    """

    role: Role
    card: Card
    beside: Card | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Fact:
    """One point for or against a move, with the cards that it refers to. A reason is made of these.

    Attributes:
        kind: What the fact is about, such as "outs" or "score".
        clause: The fact in words, as part of a sentence.
        marks: The cards that it refers to, each with the way that a picture marks it.
        data: The cards and numbers that the words were written from.
        trial: Internal: what Expert changes in the position to see whether this fact matters.
        weight: How much the fact matters: the points by which the gap between the two moves would
            shrink without it.
        is_cost: Whether the fact is a drawback of the better move.
        is_plain: Whether the fact is so obvious that it is always said: gin, a broken meld, or a
            card that the other player took.
    """

    kind: Kind
    clause: str
    marks: tuple[Mark, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    trial: Trial | None = None
    weight: float = 0
    is_cost: bool = False
    is_plain: bool = False

    @property
    def text(self) -> str:
        """The fact as a sentence."""
        return f"{capitalised(self.clause)}."

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the fact refers to."""
        return tuple(dict.fromkeys(mark.card for mark in self.marks))

    def __repr__(self) -> str:
        return f"<Fact, {self.kind}: {self.text}>"


def marked(role: Role, cards: Iterable[Card | None]) -> tuple[Mark, ...]:
    return tuple(Mark(role, card) for card in cards if card)


def marked_as_theirs(view: View, cards: Iterable[Card]) -> tuple[Mark, ...]:
    """Return marks for cards that the other player may hold, or was seen to take."""
    return tuple(Mark(Role.THEIRS if card in view.unseen else Role.TAKEN, card) for card in cards)


def marked_outs(outs: Iterable[Out], held: Hand) -> tuple[Mark, ...]:
    """Each out, and the unmatched cards that it would bring into a meld."""
    marks = []
    for out in outs:
        partners = [card for card in out.meld if card in held]
        loose = [card for card in partners if card in out.joins]
        nearest = min(loose or partners, key=lambda card: abs(card.rank - out.card.rank))
        marks += [
            Mark(Role.OUT, out.card, nearest),
            *marked(Role.PARTNER, loose),
        ]
    return tuple(dict.fromkeys(marks))


def marked_hopes(hopes: Iterable[Hope]) -> tuple[Mark, ...]:
    """The cards that go together, and each card that they are waiting for."""
    return one_mark_a_card(
        mark
        for hope in hopes
        for mark in (Mark(Role.OUT, hope.needs, hope.card), *marked(Role.PARTNER, hope[:2]))
    )


def marked_as_gone(view: View, cards: Iterable[Card]) -> tuple[Mark, ...]:
    return tuple(
        Mark(Role.TAKEN if card in view.opponent_known else Role.DEAD, card) for card in cards
    )


def one_mark_a_card(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Keep each card's first mark. An unseen card may have one by each hand."""
    found: dict[tuple[Card, bool], Mark] = {}
    for mark in marks:
        found.setdefault((mark.card, mark.role is Role.THEIRS), mark)
    return tuple(found.values())
