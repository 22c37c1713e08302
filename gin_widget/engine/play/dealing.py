"""Shuffles and deals, around whatever cards the caller has placed."""

from collections.abc import Sequence
from itertools import islice

from gin_widget.engine.cards.card import DECK, Card, Cards, bits_of, read_cards
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.position import Deal, Position, first_position
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.rng import Rng, Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules, check_first_upcard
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
    head start, by seat. Under the eleven-card deal there is no `upcard`, and the non-dealer's hand
    may have eleven cards.

    >>> deal(hands=("7h 8h 9h", None), upcard="Th", dealer=1, seed=7)
    <Position: seat 0 to take or pass, upcard Th, 31 in the stock>
    """
    hands = (None, None) if hands is None else hands
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != 2:
        raise GinError("hands must be a pair: seat 0's cards and seat 1's, either of them or None.")
    placed = [read_cards(() if cards is None else cards) for cards in (*hands, upcard, stock)]
    dealer = None if dealer is None else seat_number(dealer, "dealer")
    rules, room = as_rules(rules), dict(_PLACES)
    if rules.eleven_card_deal:
        check_first_upcard(rules, is_given=bool(placed[2]))
        dealer = _dealer_of(placed[:2], dealer)
        room |= {} if dealer is None else {f"seat {1 - dealer}'s hand": HAND_SIZE + 1}
    _check_placed(placed, room)
    if dealer is not None and len(held := placed[1 - dealer]) > HAND_SIZE:
        placed[1 - dealer], placed[2] = held[:HAND_SIZE], held[HAND_SIZE:]
    scoreboard = starting_at(rules, read_score(score))
    return first_position(shuffle(rules, as_seed(seed), 1, dealer, placed), scoreboard)


def _dealer_of(hands: Sequence[tuple[Card, ...]], dealer: int | None) -> int | None:
    """Under the eleven-card deal, a hand of eleven says that the other seat dealt."""
    longer = [seat for seat in (0, 1) if len(hands[seat]) > HAND_SIZE]
    if dealer in longer or len(longer) > 1:
        raise GinError("The dealer is dealt ten cards. Only the non-dealer has eleven.")
    return 1 - longer[0] if longer else dealer


def shuffle(
    rules: Rules,
    seed: Seed,
    round_number: int,
    dealer: int | None,
    placed: Sequence[tuple[Card, ...]] = ((), (), (), ()),
) -> Deal:
    """Return a deal in which each seat's ten cards depend on the seed and round, not on who deals.

    The 21st card has the upcard's place in `placed`, even if it goes to the non-dealer.
    """
    rng = Rng("deal", seed, round_number)
    used = sum(map(bits_of, placed))
    free = (card for card in rng.shuffled(DECK) if not card.bit & used)
    first, second, (upcard,), stock = (
        (*cards, *islice(free, size - len(cards)))
        for cards, size in zip(placed, _PLACES.values(), strict=True)
    )
    dealer = rng.below(2) if dealer is None else dealer
    held = [bits_of(first), bits_of(second)]
    if rules.eleven_card_deal:
        held[1 - dealer] |= upcard.bit
    hands = Hand.from_bits(held[0]), Hand.from_bits(held[1])
    return Deal(dealer, hands, None if rules.eleven_card_deal else upcard, stock)


def _check_placed(placed: list[tuple[Card, ...]], room: dict[str, int]) -> None:
    places: dict[Card, str] = {}
    for cards, (place, size) in zip(placed, room.items(), strict=True):
        if len(cards) > size:
            raise GinError(f"{len(cards)} cards are given for {place}, which has room for {size}.")
        for card in cards:
            if places.setdefault(card, place) != place:
                raise GinError(f"{card} is given twice: for {places[card]} and for {place}.")
