"""Shuffles and deals, around whatever cards the caller has placed."""

from collections.abc import Sequence
from itertools import islice

from gin_widget.engine.cards.card import DECK, Card, Cards, bits_of, read_cards
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.position import Deal, Position, first_position
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.rng import Rng, Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.scoreboard import read_score, starting_at

_PLACES = {
    "seat 0's hand": HAND_SIZE,
    "seat 1's hand": HAND_SIZE,
    "the upcard": 1,
    "the stock": FULL_STOCK,
}


def deal(
    *,
    hands: "Sequence[Cards | None] | None" = None,
    upcard: "Cards | None" = None,
    stock: "Cards | None" = None,
    dealer: int | None = None,
    rules: Rules | None = None,
    seed: Seed | None = None,
    score: Sequence[int] | None = None,
) -> Position:
    """The first position of a round. The seed fills in whatever is not given, the dealer too.

    A hand may be short or None. `stock` is the top of the stock, next card first. `score` is a
    head start, by seat.

    >>> deal(hands=("7h 8h 9h", None), upcard="Th", dealer=1, seed=7)
    <Position: seat 0 to take or pass, upcard Th, 31 in the stock>
    """
    hands = (None, None) if hands is None else hands
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != 2:
        raise GinError("hands must be a pair: seat 0's cards and seat 1's, either of them or None.")
    placed = [read_cards(() if cards is None else cards) for cards in (*hands, upcard, stock)]
    _check_placed(placed)
    dealer = None if dealer is None else seat_number(dealer, "dealer")
    scoreboard = starting_at(as_rules(rules), read_score(score))
    return first_position(shuffle(as_seed(seed), 1, dealer, placed), scoreboard)


def shuffle(
    seed: Seed,
    round_number: int,
    dealer: int | None,
    placed: Sequence[tuple[Card, ...]] = ((), (), (), ()),
) -> Deal:
    """Return a deal in which each seat's cards depend on the seed and round, not on who deals."""
    rng = Rng("deal", seed, round_number)
    used = sum(map(bits_of, placed))
    free = (card for card in rng.shuffled(DECK) if not card.bit & used)
    first, second, (upcard,), stock = (
        (*cards, *islice(free, size - len(cards)))
        for cards, size in zip(placed, _PLACES.values(), strict=True)
    )
    hands = Hand.from_bits(bits_of(first)), Hand.from_bits(bits_of(second))
    return Deal(rng.below(2) if dealer is None else dealer, hands, upcard, stock)


def _check_placed(placed: list[tuple[Card, ...]]) -> None:
    places: dict[Card, str] = {}
    for cards, (place, size) in zip(placed, _PLACES.items(), strict=True):
        if len(cards) > size:
            raise GinError(f"{len(cards)} cards are given for {place}, which has room for {size}.")
        for card in cards:
            if places.setdefault(card, place) != place:
                raise GinError(f"{card} is given twice: for {places[card]} and for {place}.")
