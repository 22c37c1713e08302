"""The map of the deck: where each card is, as the player who is reasoning knows it."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from gin_widget.engine.cards.card import DECK, Card, spell
from gin_widget.engine.cards.outs import outs_of
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Mark, Role


class DeckMap(TypedDict):
    """A card that is in none of the first five is unseen."""

    held: str
    upcard: str
    dead: str
    invented: str  # dead too, but only because a past was made up
    theirs: str
    outs: str
    likely: str  # to be theirs
    chances: list[int] | None  # that each card is theirs, in per cent


def deck_map(
    view: View, marks: Sequence[Mark], chances: Mapping[Card, float] | None = None
) -> DeckMap | None:
    """Returns the map for a reason with these marks. After a knock there is nothing to map.

    It has every out, and not only those that were named, or the rest would look useless.
    Beside a discard, they are the outs of the ten cards that are kept.
    """
    if view.shown or view.outcome:
        return None
    unseen, invented = view.unseen, view.invented.cards
    chosen = (mark.card for mark in marks if mark.role is Role.CHOSEN and mark.card in view.hand)
    thrown = next(chosen, None) if view.phase == "discard" else None
    kept = view.hand - thrown if thrown else view.hand

    def unseen_with(role: Role) -> set[Card]:
        return {mark.card for mark in marks if mark.role is role and mark.card in unseen}

    return {
        "held": spell(view.hand),
        "upcard": spell(view.public.pile[len(view.dead) :]),
        "dead": spell(sorted(card for card in view.dead if card not in invented)),
        "invented": spell(sorted(card for card in view.dead if card in invented)),
        "theirs": spell(view.opponent_known),
        "outs": spell(sorted({out.card for out in outs_of(kept, unseen)} | unseen_with(Role.OUT))),
        "likely": spell(sorted(unseen_with(Role.THEIRS))),
        "chances": [round(100 * chances[card]) for card in DECK] if chances else None,
    }
