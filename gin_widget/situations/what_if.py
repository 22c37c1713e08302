"""Turns the arguments of a what-if into changes, with whatever follows from them."""

from collections.abc import Iterable
from typing import Any

from gin_widget.engine.cards.card import Card, Cards, read_cards, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules, as_rules, is_doubled, knock_limit_for
from gin_widget.engine.scoring.scoreboard import mine_first, read_score
from gin_widget.situations.changes import Changes, can_move_cards, most_stock
from gin_widget.situations.setup import Setup, setup_of, view_of


def suppose(view: View, dead: "Cards | None" = None, **given: Any) -> View:
    """Return the view with something changed. The arguments are the fields of `Changes`.

    `dead` adds to the dead cards, and `discards` replaces them. `score` has the seat's own first.
    """
    given = {name: value for name, value in given.items() if value is not None}
    if not given and dead is None:
        return view
    if view.phase == "over":
        raise GinError(
            'That hand is over. Ask "what if" of a position in which a move is still to be made.'
        )
    if can_move_cards(view):
        changes = _card_changes(view, read_cards(() if dead is None else dead), given)
    elif dead or not _says_the_same(view, given):
        raise GinError(
            "In this position only the score and the rules can change, since it is not this "
            "player's turn to draw or discard."
        )
    else:
        changes = Changes()
    rules = as_rules(given.get("rules", view.rules))
    first_upcard = changes.upcard if view.public.is_first_offer else view.public.first_upcard
    limit = given.get("knock_limit", _limit_under(rules, first_upcard, view))
    limit = whole_number(limit, "knock_limit", 0, HIGHEST_LIMIT)
    changes = changes._replace(
        score=mine_first(read_score(given["score"]), view.seat) if "score" in given else view.score,
        rules=rules,
        knock_limit=view.knock_limit if view.shown else limit,  # a knock that was made stands
        doubled=bool(given.get("doubled", _doubled_under(rules, first_upcard, view))),
    )
    return view_of(Setup(setup_of(view).base, changes))


def _limit_under(rules: Rules, first_upcard: Card | None, view: View) -> int:
    """Return the knock limit, which stays unless the rule or the card that sets it has changed."""

    def source(rules: Rules, card: Card | None) -> Card | int | None:
        return card if rules.oklahoma else rules.knock_limit

    if source(rules, first_upcard) == source(view.rules, view.public.first_upcard):
        return view.knock_limit
    if first_upcard:
        return knock_limit_for(rules, first_upcard)
    was_stated = view.knock_limit != view.rules.knock_limit
    return view.knock_limit if rules.oklahoma and was_stated else rules.knock_limit


def _doubled_under(rules: Rules, first_upcard: Card | None, view: View) -> bool:
    if (rules.spades_double, first_upcard) == (view.rules.spades_double, view.public.first_upcard):
        return view.doubled
    return first_upcard is not None and is_doubled(rules, first_upcard)


def _says_the_same(view: View, given: dict[str, Any]) -> bool:
    cards: dict[str, Cards] = {
        "discards": view.dead,
        "opponent_took": view.opponent_known,
        "upcard": view.public.pile[-1:],
    }
    same_cards = all(Hand(given[name]) == Hand(cards[name]) for name in cards.keys() & given.keys())
    return same_cards and given.get("stock_size", view.stock_size) == view.stock_size


def _card_changes(view: View, dead: tuple[Card, ...], given: dict[str, Any]) -> Changes:
    """Return the changes to the cards. A card that is named leaves the place where it was."""
    said: dict[str, tuple[Card, ...]] = {
        name: read_cards(given[name])
        for name in ("upcard", "discards", "opponent_took")
        if name in given
    }
    _check_named(view, said | {"dead": dead})
    named = {card for cards in (*said.values(), dead) for card in cards}

    def now(name: str, before: Iterable[Card]) -> tuple[Card, ...]:
        return said.get(name, tuple(card for card in before if card not in named))

    on_offer = view.public.pile[len(view.dead) :]
    top = now("upcard", on_offer)
    if on_offer and not top:
        raise GinError(f"{view.upcard} is the upcard. To move it, name another with upcard=.")
    buried = Hand(sorted({*dead, *now("discards", view.dead)}))
    # A card that dies comes out of the stock, unless the pile had one with no name.
    stock = min(view.stock_size, most_stock(view, len(buried) + len(top)))
    return Changes(
        upcard=top[0] if top else None,
        discards=buried,
        opponent_took=Hand(now("opponent_took", view.opponent_known)),
        stock_size=given.get("stock_size", stock),
    )


def _check_named(view: View, said: dict[str, tuple[Card, ...]]) -> None:
    if "upcard" in said and len(said["upcard"]) != 1:
        raise GinError(f"upcard must be one card, not {spell(said['upcard']) or 'none'}.")
    places = dict.fromkeys(view.hand, "in your hand")
    words = {"upcard": "the upcard", "opponent_took": "in their hand"}
    for name, cards in said.items():
        place = words.get(name, "dead")
        for card in (card for card in cards if places.setdefault(card, place) != place):
            raise GinError(f"{card} cannot be {place}: it is {places[card]}.")
