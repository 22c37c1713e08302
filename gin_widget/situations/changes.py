"""What a what-if changes in a view. Everything else stays as the seat saw it."""

from dataclasses import replace
from typing import NamedTuple

from gin_widget.engine.cards.card import DECK, Card, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.round_state import FULL_STOCK, WALL
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import RULES, Rules, check_can_double, differences
from gin_widget.engine.scoring.scoreboard import (
    GameScore,
    Pair,
    Scoreboard,
    mine_first,
    starting_at,
)


class Changes(NamedTuple):
    """The new values of a what-if, each stated outright. None keeps the old value."""

    score: Pair | None = None  # by seat
    rules: Rules | None = None
    knock_limit: int | None = None
    doubled: bool | None = None
    upcard: Card | None = None
    discards: Hand | None = None  # all the dead cards
    opponent_took: Hand | None = None
    stock_size: int | None = None

    @property
    def names(self) -> list[str]:
        """The names of the fields that change something."""
        return [name for name, value in self._asdict().items() if value is not None]


def changed(view: View, changes: Changes) -> View:
    """Return the view with these changes made, or raise a `GinError` if they cannot be."""
    rules = changes.rules or view.rules
    doubled = view.doubled if changes.doubled is None else changes.doubled
    limit = view.knock_limit if changes.knock_limit is None else changes.knock_limit
    check_can_double(rules, doubled)
    _check_rules_fit(view, rules)
    new = replace(
        view,
        public=view.public._replace(rules=rules, knock_limit=limit, doubled=doubled),
        scoreboard_at_deal=_scoreboard(view, changes.score or view.score, rules),
    )
    new = _with_cards(new, changes) if can_move_cards(view) else new
    if new.public.must_knock and new.turn == new.seat and not new.legal_moves:
        raise GinError(
            f"With a knock limit of {limit}, the last discard could not have been taken."
        )
    return new


def _check_rules_fit(view: View, rules: Rules) -> None:
    """Raise an error if the view is at a moment that could not happen under these rules."""
    is_under_way = can_move_cards(view) and view.stock_size < FULL_STOCK
    if rules.eleven_card_deal != view.rules.eleven_card_deal and not is_under_way:
        raise GinError(
            "The eleven-card deal cannot be switched on or off in this position, since the "
            "cards on the table depend on it. Type the position in again under the other rules."
        )
    if not rules.fiftieth_card and (view.public.is_last_offer or view.public.must_knock):
        raise GinError("Without the fiftieth card, this hand would already be over.")


def can_move_cards(view: View) -> bool:
    """Whether the cards can be changed, as they can when the seat is to draw or discard."""
    return view.turn == view.seat and view.phase != "layoff"


def most_stock(view: View, pile_size: int) -> int:
    """Return the largest that the stock could be, if the pile had this many cards."""
    room = len(DECK) - len(view.hand) - view.opponent_size - pile_size
    is_past_the_last_draw = view.public.is_last_offer or view.public.must_knock
    return min(room, WALL if is_past_the_last_draw else FULL_STOCK - _has_drawn(view))


def least_stock(view: View) -> int:
    """Return the smallest that the stock could be with this move still to make."""
    return min(WALL + (not _has_drawn(view)), view.stock_size)


def _unnamed(view: View) -> int:
    """How many cards of the pile have no name."""
    return len(view.unseen) - view.stock_size - (view.opponent_size - len(view.opponent_known))


def _has_drawn(view: View) -> bool:
    return view.phase == "discard" and not (view.just_taken or view.public.is_first_discard)


def _scoreboard(view: View, score: Pair, rules: Rules) -> Scoreboard:
    """Return the scoreboard with a new score for the game in play, whose hands won are unknown."""
    before, fresh = view.scoreboard, starting_at(rules, score)
    if not _has_the_same_games(before, rules):
        return fresh
    games, game = [*before.games], before.games[before.current]

    def where_unchanged(counts: Pair) -> Pair:
        first, second = (counts[at] if score[at] == view.score[at] else 0 for at in (0, 1))
        return first, second

    # In Hollywood the hands won say who has entered the game, so they stay.
    won = game.hands_won if rules.hollywood else where_unchanged(game.hands_won)
    boxes = game.boxes if rules.hollywood else where_unchanged(game.boxes)
    games[before.current] = GameScore(score, won, boxes)
    return Scoreboard(rules, tuple(games))


def _has_the_same_games(scoreboard: Scoreboard, rules: Rules) -> bool:
    """False if these rules make more or fewer games, or in Hollywood would open or close one."""
    return rules.hollywood == scoreboard.rules.hollywood and (
        not rules.hollywood or scoreboard._replace(rules=rules).open_games == scoreboard.open_games
    )


def _with_cards(view: View, changes: Changes) -> View:
    public = view.public
    # A position that was typed with no upcard has nothing to take, until one is named.
    is_forced_draw = public.both_passed and public.first_upcard is not None
    if changes.upcard and (is_forced_draw or view.phase == "discard"):
        raise GinError("There is no upcard to take now. To put a card in the pile, use dead=.")
    top = (changes.upcard,) if changes.upcard else public.pile[len(view.dead) :]
    buried = {*(view.dead if changes.discards is None else changes.discards)}
    still = [card for card in view.dead if card in buried]
    pile = (*still[:1], *sorted(buried - {*view.dead}), *still[1:], *top)
    took = view.opponent_known if changes.opponent_took is None else changes.opponent_took
    if len(took) > HAND_SIZE:
        raise GinError(
            f"The other player holds ten cards, so cannot still have all {len(took)} that they "
            "took."
        )
    least, most = least_stock(view), most_stock(view, len(pile))
    if most < least:
        raise GinError("With so many cards dead, the hand would be over.")
    asked = view.stock_size if changes.stock_size is None else changes.stock_size
    stock = whole_number(asked, "In this position, the size of the stock", least, most)
    was_played = (buried, took, stock) != ({*view.dead}, view.opponent_known, view.stock_size)
    if was_played and (public.is_first_offer or is_forced_draw or public.is_first_discard):
        raise GinError("Nothing has been drawn yet, so no card can be dead, taken or drawn.")
    public = public._replace(
        pile=pile,
        stock_size=stock,
        both_passed=public.both_passed and not changes.upcard,
        first_upcard=pile[0] if public.is_first_offer else public.first_upcard,
    )
    return replace(view, public=public, history=_history(view, pile, took), opponent_known=took)


def _history(view: View, pile: tuple[Card, ...], took: Hand) -> tuple[Event, ...]:
    """Return the events without those of cards that moved. A new upcard takes the old one's."""
    known = {*view.opponent_known}
    moved = ({*view.public.pile} ^ {*pile}) | (known ^ {*took})
    new_top = pile[-1] if view.upcard not in (None, *view.dead, *pile) else None
    events = []
    for event in view.history:
        if new_top and event.card and event.card is view.upcard:
            if event.kind in ("discard", "pass"):
                events.append(event._replace(card=new_top))
        elif event.card not in moved:
            events.append(event)
    other = 1 - view.seat
    throws = [at for at, one in enumerate(events) if (one.seat, one.kind) == (other, "discard")]
    at = throws[-1] if throws else 0
    events[at:at] = [Event(other, "take", card) for card in sorted({*took} - known)]
    return tuple(events)


def changes_between(old: View, new: View) -> Changes:
    """Return the fewest changes that turn one view into the other.

    The limit and the doubling are also stated whenever their own rule has changed.
    """
    rules = differences(new.rules, old.rules)
    is_on_offer = new.upcard not in (None, *new.dead)
    states_limit = new.knock_limit != old.knock_limit or "knock_limit" in rules
    states_doubling = new.doubled != old.doubled or "spades_double" in rules
    states_upcard = is_on_offer and (new.upcard != old.upcard or old.upcard in old.dead)
    return Changes(
        score=new.score if new.score != old.score else None,
        rules=new.rules if rules else None,
        knock_limit=new.knock_limit if states_limit else None,
        doubled=new.doubled if states_doubling else None,
        upcard=new.upcard if states_upcard else None,
        discards=Hand(new.dead) if {*new.dead} != {*old.dead} else None,
        opponent_took=new.opponent_known if new.opponent_known != old.opponent_known else None,
        stock_size=new.stock_size if new.stock_size != old.stock_size else None,
    )


def in_words(old: View, new: View) -> tuple[str, ...]:
    """Return a clause for each difference between two views, like "the score is 97 to 60"."""
    changes, clauses = changes_between(old, new), []
    if changes.score:
        clauses.append("the score is {} to {}".format(*mine_first(new.score, new.seat)))
    clauses += [
        f"{RULES[name].label} is "
        + (("on" if value else "off") if RULES[name].is_switch else str(value))
        for name, value in differences(new.rules, old.rules).items()
        if name != "knock_limit"
    ]
    if new.rules.hollywood and not _has_the_same_games(old.scoreboard, new.rules):
        clauses.append("all three games have the same score")
    if changes.knock_limit is not None:
        clauses.append(f"the knock limit is {new.knock_limit}")
    if changes.doubled is not None:
        clauses.append("the hand is doubled" if new.doubled else "the hand is not doubled")
    if changes.upcard:
        clauses.append(f"the upcard is {new.upcard}")
    moves = {
        "the pile also has {}": {*new.dead} - {*old.dead},
        "the pile does not have {}": {*old.dead} & {*new.unseen},
        "they took {}": {*new.opponent_known} - {*old.opponent_known},
        "they were not seen to take {}": {*old.opponent_known} - {*new.opponent_known},
    }
    clauses += [form.format(spell(sorted(cards))) for form, cards in moves.items() if cards]
    if changes.stock_size is not None:
        clauses.append(f"{new.stock_size} cards are in the stock")
    if (more := _unnamed(new) - _unnamed(old)) > 0:
        cards = "card has" if more == 1 else "cards have"
        clauses.append(f"{more} more unknown {cards} gone from the stock to the pile")
    return tuple(clauses)
