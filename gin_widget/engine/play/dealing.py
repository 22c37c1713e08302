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
    "hands[0]": HAND_SIZE,
    "hands[1]": HAND_SIZE,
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
    """Deal a round, and return its first position. Whatever you do not give is dealt at random.

    Args:
        hands: A pair with the cards of seat 0 and of seat 1. Either may be None, or have only some
            of its cards. Under the eleven-card deal, the non-dealer's may have eleven.
        upcard: The first upcard. The eleven-card deal has none.
        stock: The top cards of the stock, with the next to be drawn first.
        dealer: The seat that deals, 0 or 1. The other seat moves first.
        rules: The rules, if they are not the default `gin.Rules()`.
        seed: A whole number or text. The same seed gives the same deal on every platform.
        score: A head start: the points of seat 0 and of seat 1.

    >>> deal(hands=("7h 8h 9h", None), upcard="Th", dealer=1, seed=7)
    <Position: seat 0 to take or pass, upcard Th, 31 in the stock>
    """
    hands = (None, None) if hands is None else hands
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != 2:
        raise GinError(
            'hands must be a pair with each player\'s cards or None, like ("7h 8h 9h", None).'
        )
    placed = [read_cards(() if cards is None else cards) for cards in (*hands, upcard, stock)]
    dealer = None if dealer is None else seat_number(dealer, "dealer")
    rules, room = as_rules(rules), dict(_PLACES)
    if rules.eleven_card_deal:
        check_first_upcard(rules, is_given=bool(placed[2]))
        dealer = _dealer_of(placed[:2], dealer)
        room |= {} if dealer is None else {f"hands[{1 - dealer}]": HAND_SIZE + 1}
    _check_placed(placed, room)
    if dealer is not None and len(held := placed[1 - dealer]) > HAND_SIZE:
        placed[1 - dealer], placed[2] = held[:HAND_SIZE], held[HAND_SIZE:]
    scoreboard = starting_at(rules, read_score(score))
    return first_position(shuffle(rules, as_seed(seed), 1, dealer, placed), scoreboard)


def _dealer_of(hands: Sequence[tuple[Card, ...]], dealer: int | None) -> int | None:
    """Return the dealer of an eleven-card deal, who is not the player with eleven cards."""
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
