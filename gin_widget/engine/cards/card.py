"""The 52 cards, and the functions that read cards from whatever a caller gives."""

from collections.abc import Iterable, Iterator
from typing import NoReturn, TypeAlias

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.card_tokens import RANK_WORDS, RANKS, SUIT_WORDS, SUITS
from gin_widget.engine.text.cards import card_names

Cards: TypeAlias = "str | Card | Iterable[Cards]"

# A set of cards is an int with 16 bits a suit. The three spare bits keep a shift from
# carrying a king into the next suit's ace.
SUIT_WIDTH = 16


class Card:
    """One of the 52 playing cards.

    A card's standard text is its rank and its suit, such as "7h", or "Th" for the ten of hearts. A
    card equals that text. Cards sort by rank and then by suit.

    Args:
        text: The card, written as `Th`, `10h`, `10♥`, `♥10` or `ten of hearts`, in either case.

    Attributes:
        rank: A number from 1 for an ace to 13 for a king.
        suit: One of "c", "d", "h" and "s".
        points: What the card counts as deadwood: 1 for an ace, 10 for a face card, and otherwise
            its rank.
        bit: The one bit that stands for this card in `Hand.bits`.

    >>> card = Card("10♥")
    >>> card, card.rank, card.suit, card.points, card == "Th"
    (Card('Th'), 10, 'h', 10, True)
    """

    __slots__ = ("_text", "bit", "points", "rank", "suit")
    _text: str
    bit: int
    points: int
    rank: int
    suit: str

    def __new__(cls, text: Cards) -> "Card":
        cards = read_cards(text)
        if len(cards) != 1:
            raise GinError(f"One card is needed, but {quoted(text)} names {len(cards)}.")
        return cards[0]

    @property
    def name(self) -> str:
        """The card in words, like "7 of hearts" or "queen of spades"."""
        rank = self.rank if 2 <= self.rank <= 10 else RANK_WORDS[self.rank - 1]
        return f"{rank} of {SUIT_WORDS[SUITS.index(self.suit)]}"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self._text,)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, str) and self._text == other)

    def __hash__(self) -> int:
        return hash(self._text)

    def __lt__(self, other: "Card") -> bool:
        return (self.rank, self.suit) < (other.rank, other.suit)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Card({self._text!r})"


def _make_card(rank: int, suit: str) -> Card:
    card = object.__new__(Card)
    values = {
        "_text": RANKS[rank - 1] + suit,
        "bit": 1 << SUIT_WIDTH * SUITS.index(suit) + rank - 1,
        "points": min(rank, 10),
        "rank": rank,
        "suit": suit,
    }
    for name, value in values.items():
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_make_card(rank, suit) for suit in SUITS for rank in range(1, 14))
_BY_TEXT = {str(card): card for card in DECK}
_BY_BIT = {card.bit: card for card in DECK}


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Return the cards in the order given. A card that is named twice is an error."""
    found, seen = [], 0
    for card in each_card(cards):
        if seen & card.bit:
            raise GinError(f"{card} is named twice, and the deck has only one.")
        seen |= card.bit
        found.append(card)
    return tuple(found)


def each_card(cards: object) -> Iterator[Card]:
    """Yield each card that is named, even if it is named twice."""
    if isinstance(cards, Card):
        yield cards
    elif isinstance(cards, str):
        yield from (
            _BY_TEXT[name] for name in ([cards] if cards in _BY_TEXT else card_names(cards))
        )
    elif isinstance(cards, Iterable) and not isinstance(cards, bytes | bytearray):
        for item in cards:
            yield from each_card(item)
    else:
        raise GinError(f'{quoted(cards)} is not a card. Give cards as text, like "7h 8h 9h".')


def bits_of(cards: Iterable[Card]) -> int:
    return sum(card.bit for card in cards)


def cards_in(bits: int) -> tuple[Card, ...]:
    """Return the cards of a bit set, by suit and then by rank."""
    cards = []
    while bits:
        lowest = bits & -bits
        cards.append(_BY_BIT[lowest])
        bits ^= lowest
    return tuple(cards)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
