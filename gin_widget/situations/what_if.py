"""What if: a view with something changed, and all else as its seat saw it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gin_widget.engine.cards.card import DECK, Card, Cards, read_cards, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.round_state import FULL_STOCK, WALL
from gin_widget.engine.play.view import Supposed, View, dealt_view
from gin_widget.engine.rules import (
    HIGHEST_LIMIT,
    RULES,
    Rules,
    as_rules,
    check_can_double,
    differences,
    is_doubled,
    knock_limit_for,
)
from gin_widget.engine.scoring.scoreboard import (
    GameScore,
    Pair,
    Scoreboard,
    mine_first,
    read_score,
    starting_at,
)

CHANGES = {
    "score",
    "rules",
    "knock_limit",
    "doubled",
    "upcard",
    "discards",
    "opponent_took",
    "stock_size",
}


def suppose(view: View, dead: "Cards | None" = None, **changes: Any) -> View:
    """`dead` adds to the dead cards, and `discards` replaces them. `CHANGES` names the rest."""
    changes = {name: value for name, value in changes.items() if value is not None}
    if not changes and dead is None:
        return view
    if view.phase == "over":
        raise GinError("That hand is over, so there is nothing in it to suppose.")
    real = view.supposed.real if view.supposed else view
    rules = as_rules(changes.get("rules", view.rules))
    limit = changes.get("knock_limit", _limit_under(rules, view, real))
    doubled = bool(changes.get("doubled", _doubled_under(rules, view, real)))
    check_can_double(rules, doubled)
    public = real.public._replace(
        rules=rules,
        knock_limit=whole_number(limit, "knock_limit", 0, HIGHEST_LIMIT),
        doubled=doubled,
    )
    score = read_score(changes.get("score", mine_first(view.score, view.seat)))
    changed = replace(real, public=public, scoreboard_at_deal=_scoreboard(real, score, rules))
    if real.turn == real.seat and real.phase != "layoff":
        changed = _with_cards(changed, view, read_cards(() if dead is None else dead), changes)
    elif dead or not _says_the_same(view, changes):
        raise GinError("Here only the score and the rules can change: no draw or discard is due.")
    elif changed.knock_limit != real.knock_limit:
        changed = replace(changed, public=public._replace(knock_limit=real.knock_limit))
    stored, clauses = _differences(real, changed)
    if not stored:
        return real
    _check_can_change(real, stored.keys() - {"score", "rules", "knock_limit", "doubled", "upcard"})
    supposed = Supposed(real, json.dumps(stored, separators=(",", ":")), clauses)
    return replace(changed, typed=None, supposed=supposed)


def _limit_under(rules: Rules, view: View, real: View) -> int:
    if (rules.oklahoma, rules.knock_limit) == (view.rules.oklahoma, view.rules.knock_limit):
        return view.knock_limit
    first = _first_upcard(real)
    return knock_limit_for(rules, first) if first else rules.knock_limit


def _doubled_under(rules: Rules, view: View, real: View) -> bool:
    if rules.spades_double == view.rules.spades_double:
        return view.doubled
    first = _first_upcard(real)
    return first is not None and is_doubled(rules, first)


def _first_upcard(real: View) -> Card | None:
    """In a typed view, the bottom of the pile has to serve."""
    return next(iter((real if real.typed else dealt_view(real)).public.pile), None)


def _says_the_same(view: View, changes: dict[str, Any]) -> bool:
    cards: dict[str, Cards] = {
        "discards": view.dead,
        "opponent_took": view.opponent_known,
        "upcard": view.public.pile[-1:],
    }
    same_cards = all(
        Hand(changes[name]) == Hand(cards[name]) for name in cards.keys() & changes.keys()
    )
    return same_cards and changes.get("stock_size", view.stock_size) == view.stock_size


def _check_can_change(real: View, beyond_the_upcard: set[str]) -> None:
    if beyond_the_upcard and (
        real.phase == "offer" or (real.public.both_passed and not real.typed)
    ):
        raise GinError("Nothing has been drawn yet, so no card can be dead, taken or drawn.")


def _scoreboard(real: View, score: Pair, rules: Rules) -> Scoreboard:
    """Another score is that of the game in play. How many hands it took is not known."""
    by_seat, before = mine_first(score, real.seat), real.scoreboard
    fresh = starting_at(rules, by_seat)
    if not _has_the_same_games(before, rules):
        return fresh
    if by_seat == real.score:
        return before._replace(rules=rules)
    if rules.hollywood:  # the hands won say who has entered it
        games = [*before.games]
        games[before.current] = games[before.current]._replace(score=by_seat)
        return Scoreboard(rules, tuple(games))
    first, second = (real.hands_won[at] * (by_seat[at] == real.score[at]) for at in (0, 1))
    return Scoreboard(rules, (GameScore(by_seat, (first, second)),))


def _has_the_same_games(scoreboard: Scoreboard, rules: Rules) -> bool:
    """Not if these rules make more or fewer, or in Hollywood would open or close one."""
    return rules.hollywood == scoreboard.rules.hollywood and (
        not rules.hollywood or scoreboard._replace(rules=rules).open_games == scoreboard.open_games
    )


def _with_cards(real: View, so_far: View, dead: tuple[Card, ...], changes: dict[str, Any]) -> View:
    """A card that is named leaves the place where it was."""
    said: dict[str, tuple[Card, ...]] = {
        name: read_cards(changes[name])
        for name in ("upcard", "discards", "opponent_took")
        if name in changes
    }
    _check_named(real, said | {"dead": dead})
    named = {card for cards in (*said.values(), dead) for card in cards}

    def now(name: str, before: Sequence[Card]) -> tuple[Card, ...]:
        return said.get(name, tuple(card for card in before if card not in named))

    # A typed view with no upcard has nothing to take, until one is named.
    no_take = so_far.public.both_passed and not (real.typed and "upcard" in said)
    on_offer = so_far.public.pile[len(so_far.dead) :]
    if "upcard" in said and (no_take or real.phase == "discard"):
        raise GinError("There is no upcard to take now. To put a card in the pile, use dead=.")
    top = now("upcard", on_offer)
    if on_offer and not top:
        raise GinError(f"{so_far.upcard} is the upcard. To move it, name another with upcard=.")
    buried = {*dead, *now("discards", so_far.dead)}
    still = [card for card in real.dead if card in buried]
    pile = (*still[:1], *sorted(buried - {*real.dead}), *still[1:], *top)
    took = Hand(now("opponent_took", tuple(so_far.opponent_known)))
    if len(took) > HAND_SIZE:
        raise GinError(f"They cannot hold all {len(took)} cards of opponent_took.")
    room = len(DECK) - len(real.hand) - real.opponent_size - len(pile) - len(real.layoffs)
    stock = _stock(real, room, changes.get("stock_size"), so_far.stock_size)
    public = real.public._replace(pile=pile, stock_size=stock, both_passed=no_take)
    history = _history(real, pile, took)
    return replace(real, public=public, history=history, opponent_known=took, unnamed=room - stock)


def _check_named(view: View, said: dict[str, tuple[Card, ...]]) -> None:
    if len(said.get("upcard", "1")) != 1:
        raise GinError(f"upcard is one card, not {spell(said['upcard']) or 'none'}.")
    places = dict.fromkeys(view.hand, "in your hand")
    words = {"upcard": "the upcard", "opponent_took": "in their hand"}
    for name, cards in said.items():
        place = words.get(name, "dead")
        for card in (card for card in cards if places.setdefault(card, place) != place):
            raise GinError(f"{card} cannot be {place}: it is {places[card]}.")


def _stock(view: View, room: int, asked: int | None, before: int) -> int:
    """A card that dies comes out of the stock, unless the pile had one with no name."""
    has_drawn = view.phase == "discard" and not view.just_taken
    least, most = WALL + (not has_drawn), min(room, FULL_STOCK - has_drawn)
    least = min(least, view.stock_size)
    if most < least:
        raise GinError("With so many cards dead, the hand would be over.")
    if asked is None:
        return min(before, most)
    return whole_number(asked, "Here the size of the stock", least, most)


def _history(real: View, pile: tuple[Card, ...], took: Hand) -> tuple[Event, ...]:
    """A card that has moved loses its past, but a new upcard gets the old one's."""
    before = {*real.public.pile}, {*real.opponent_known}
    moved = (before[0] ^ {*pile}) | (before[1] ^ {*took})
    new_top = pile[-1] if real.upcard not in (None, *real.dead, *pile) else None
    events = []
    for event in real.history:
        if new_top and event.card and event.card is real.upcard:
            events += [event._replace(card=new_top)] * (event.kind in ("discard", "pass"))
        elif event.card not in moved:
            events.append(event)
    other = 1 - real.seat
    throws = [at for at, one in enumerate(events) if (one.seat, one.kind) == (other, "discard")]
    at = throws[-1] if throws else 0
    events[at:at] = [Event(other, "take", card) for card in sorted({*took} - before[1])]
    return tuple(events)


def _differences(real: View, view: View) -> tuple[dict[str, Any], tuple[str, ...]]:
    """As arguments that give this view again, and in words."""
    stored, clauses = dict[str, Any](), []
    if view.score != real.score:
        stored["score"] = mine, theirs = view.score[view.seat], view.score[1 - view.seat]
        clauses.append(f"the score is {mine} to {theirs}")
    if rules := differences(view.rules, real.rules):
        stored["rules"] = rules
        clauses += [
            f"{RULES[name].label} is "
            + (("on" if value else "off") if RULES[name].is_switch else str(value))
            for name, value in rules.items()
            if name != "knock_limit"
        ]
    if view.rules.hollywood and not _has_the_same_games(real.scoreboard, view.rules):
        clauses.append("all three games have the same score")
    if view.knock_limit != real.knock_limit or "knock_limit" in rules:
        stored["knock_limit"] = view.knock_limit
        clauses.append(f"the knock limit is {view.knock_limit}")
    if view.doubled != real.doubled or "spades_double" in rules:
        stored["doubled"] = view.doubled
        clauses.append(f"the hand is {'' if view.doubled else 'not '}doubled")
    if view.upcard not in (None, *view.dead) and (
        view.upcard != real.upcard or real.upcard in real.dead
    ):
        stored["upcard"] = str(view.upcard)
        clauses.append(f"the upcard is {view.upcard}")
    if {*view.dead} != {*real.dead}:
        stored["discards"] = spell(sorted(view.dead))
    if view.opponent_known != real.opponent_known:
        stored["opponent_took"] = spell(sorted(view.opponent_known))
    moves = {
        "the pile also has {}": {*view.dead} - {*real.dead},
        "the pile does not have {}": {*real.dead} & {*view.unseen},
        "they took {}": {*view.opponent_known} - {*real.opponent_known},
        "they were not seen to take {}": {*real.opponent_known} - {*view.opponent_known},
    }
    clauses += [form.format(spell(sorted(cards))) for form, cards in moves.items() if cards]
    if view.stock_size != real.stock_size:
        stored["stock_size"] = view.stock_size
        clauses.append(f"{view.stock_size} cards are in the stock")
    return stored, tuple(clauses)
