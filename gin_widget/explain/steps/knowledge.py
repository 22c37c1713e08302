"""The steps that take stock: my hand, and what is known of the other cards."""

from collections.abc import Iterator
from typing import get_args

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.round_state import WALL
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_as_gone
from gin_widget.explain.holding import holding, needed
from gin_widget.explain.steps.step import Grid, Layouts, Place, Step, step
from gin_widget.explain.wording.phrases import cards_in_the_stock, where_gone
from gin_widget.explain.wording.sentences import each, either, in_words, is_or_are, listed

_CLOSE = 6  # points of deadwood


def my_hand(view: View) -> Step:
    best, *others = view.hand.layouts()
    close = [layout for layout in others[:2] if layout.deadwood <= best.deadwood + _CLOSE]
    melds = in_words(len(best.melds), "meld")
    cards = in_words(len(view.hand), "card")
    text = f"At best, my {cards} make {melds} and leave {best.deadwood} deadwood."
    if close:
        counts = listed(dict.fromkeys(one.deadwood for one in close), "or")
        text += f" Grouped another way, they leave {counts}."
    data = {"layout": best, "deadwood": best.deadwood, "alternatives": close}
    figures = [Layouts(close, "Grouped another way")] if close else []
    is_over_soon = view.phase == "layoff" or view.stock_size <= WALL
    facts = [] if is_over_soon else _loose_cards(view)
    return step("My hand", view, text, facts, data, *figures)


def _loose_cards(view: View) -> Iterator[Fact]:
    """Yield facts on the unmatched cards. An upcard on offer counts as a card that may come."""
    held, offered = holding(view.hand), Hand(view.public.pile[len(view.dead) :])
    may_come = view.unseen + offered
    at_once = [card for card in held.loose if held.good_hopes(card, offered)]
    near = [card for card in held.loose if card not in at_once and held.good_hopes(card, may_come)]
    alone = [card for card in held.loose if card not in (*at_once, *near)]
    if at_once:
        clause = f"the upcard, {view.upcard}, would meld {each(at_once)}"
        yield Fact(Kind.MELD, clause, marked(Role.PARTNER, [*at_once, view.upcard]))
    if near:
        clause = f"{each(near)} {is_or_are(near)} one card away from a meld"
        yield Fact(Kind.OUTS, clause, marked(Role.PARTNER, near))
    if alone:
        could = any(held.could_meld_otherwise(card, may_come) for card in alone)
        clause = f"no single draw would meld {either(alone)}{' without breaking a meld' * could}"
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
    dead, took, unseen = len(data["dead"]), data["theirs"], len(data["unseen"])
    hidden = view.opponent_size - len(took)
    unnamed = unseen - hidden - view.stock_size
    text = f"I know of {in_words(dead, 'dead card')} in the pile"
    text += f", and they still hold {each(took)} from it." if took else "."
    places_of_unseen = [f"{hidden} in their hand", cards_in_the_stock(view).replace(" cards", "")]
    places_of_unseen += [f"{unnamed} in the pile"] * bool(unnamed)
    text += f" That leaves {unseen} unseen cards, with {listed(places_of_unseen)}."
    facts = []
    held = holding(view.hand)
    hopes = [
        h for card in held.loose for h in held.good_hopes(card, view.opponent_known + view.dead)
    ]
    if lost := needed(hopes):
        clause = f"of the cards that would have melded for me, {where_gone(view, lost)}"
        facts.append(Fact(Kind.DEAD, clause, marked_as_gone(view, lost), {"gone": lost}))
    if view.assumed:
        facts.append(Fact(Kind.ESTIMATE, f"this position assumes that {'; '.join(view.assumed)}"))
    moves = marked(Role.TAKEN, took)
    return step("What is known", view, text, facts, data, Grid(places), moves=moves)
