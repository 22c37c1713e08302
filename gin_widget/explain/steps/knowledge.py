"""The steps that take stock: my hand, and what is known of the other cards."""

from collections.abc import Iterator
from typing import get_args

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import Layout
from gin_widget.engine.cards.outs import outs_of
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.facts.hand import gone
from gin_widget.explain.options import cards_of
from gin_widget.explain.steps.step import Grid, Layouts, Place, Step, step
from gin_widget.explain.wording.sentences import counted, each, either, is_or_are, listed

_CLOSE = 6  # points of deadwood


def my_hand(view: View) -> Step:
    best, *others = view.hand.layouts()
    close = [layout for layout in others[:2] if layout.deadwood <= best.deadwood + _CLOSE]
    text = f"My best layout has {counted(len(best.melds), 'meld')} and {best.deadwood} deadwood."
    if close:
        text += f" Grouped another way, the cards leave {listed(one.deadwood for one in close)}."
    data = {"layout": best, "deadwood": best.deadwood, "alternatives": close}
    figures = [Layouts(close, "Grouped another way")] if close else []
    facts = _loose_cards(view, best) if view.phase != "layoff" else []
    return step("My hand", view, text, facts, data, *figures)


def _loose_cards(view: View, layout: Layout) -> Iterator[Fact]:
    joining = {card for out in outs_of(view.hand, view.unseen) for card in out.joins}
    alone = [card for card in layout.unmatched if card not in joining]
    if joining:
        clause = f"{each(joining)} {is_or_are(joining)} one card away from a meld"
        yield Fact(Kind.OUTS, clause, marked(Role.PARTNER, sorted(joining)))
    if alone:
        clause = f"no one card can meld {either(alone)}"
        yield Fact(Kind.OUTS, clause, marked(Role.RIVAL, alone))


def places_of(view: View) -> dict[Card, Place]:
    can_take = "take" in view.legal_moves
    groups: dict[Place, tuple[Card, ...]] = {
        "unseen": DECK,
        "dead": view.public.pile,
        "upcard": view.public.pile[-1:] if can_take else (),
        "theirs": tuple(view.opponent_known),
        "mine": tuple(view.hand),
    }
    return {card: name for name, cards in groups.items() for card in cards}


def what_is_known(view: View) -> Step:
    places = places_of(view)
    data = {name: [card for card in DECK if places[card] == name] for name in get_args(Place)}
    dead, took = len(data["dead"]), data["theirs"]
    text = f"The pile has {counted(dead, 'dead card')}"
    text += f", and they still hold {listed(took)} from it." if took else "."
    text += (
        f" Of the {len(data['unseen'])} cards that I have not seen, "
        f"{view.opponent_size - len(took)} are in their hand and {view.stock_size} in the stock."
    )
    facts = []
    if lost := cards_of(outs_of(view.hand, view.opponent_known + view.dead)):
        where, marks = gone(view, lost)
        clause = f"of the cards that would have melded for me, {where}"
        facts.append(Fact(Kind.DEAD, clause, marks, {"gone": lost}))
    moves = marked(Role.TAKEN, took)
    return step("What is known", view, text, facts, data, Grid(places), moves=moves)
