"""Cards held, and the ways to lay them out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from gin_widget.engine.cards.card import Card, Cards, bits_of, cards_in, read_cards, spell
from gin_widget.engine.cards.melds import (
    extensions,
    groupings,
    is_meld,
    is_run,
    least_deadwood,
    points_of,
)
from gin_widget.engine.errors import GinError
from gin_widget.engine.pictured import Pictured

HAND_SIZE = 10
# The search over sets grows sixfold with each four of a kind.
MOST_COUNTED = 20


class Hand(Pictured):
    """A set of cards, such as a player holds. Hands with the same cards are equal, in any order.

    Use `+` and `-` to add or remove cards, `in` to look for some, and `len` to count them.

    Args:
        cards: The cards, as text or as a list. Text may be in either case, with any usual
            separator. A card is written like `Th`, `10♥`, `♥10` or `ten of hearts`. A run can be
            shortened to `789h` or `7-9h`, and a set to `2cds`.

    >>> hand = Hand("7h 7d 7c 8c 9c As 2s 3s Kd Qh")
    >>> hand.deadwood, (hand + "7s" - "Kd").deadwood
    (34, 10)
    """

    __slots__ = ("_bits", "_order")
    _bits: int
    _order: tuple[Card, ...] | None

    def __init__(self, cards: Cards = ()) -> None:
        self._order = read_cards(cards)
        self._bits = bits_of(self._order)

    @classmethod
    def from_bits(cls, bits: int) -> Self:
        """Return the hand whose cards are the bits of this int. It is the inverse of `bits`."""
        hand = cls.__new__(cls)
        hand._bits, hand._order = bits, None
        return hand

    @property
    def bits(self) -> int:
        """The cards as one int, which is the sum of their `Card.bit`."""
        return self._bits

    @property
    def points(self) -> int:
        """The points of all the cards added up, whether they are melded or not."""
        return points_of(self._bits)

    @property
    def deadwood(self) -> int:
        """The points of the unmatched cards, when all these cards are melded as well as possible.

        Every card counts, so for eleven cards this is the deadwood before the discard.
        """
        if self._bits.bit_count() > MOST_COUNTED:
            raise self._too_many()
        return least_deadwood(self._bits)

    def layouts(self) -> list["Layout"]:
        """Return the ways to group these cards into melds, with the least deadwood first.

        A layout is left out if its unmatched cards would make another meld or extend one. Of two
        layouts with equal deadwood, the one that allows fewer layoffs comes first.

        >>> Hand("7h 7d 7c 8c 9c As 2s 3s Kd Qh").layouts()[0]
        Layout(['As 2s 3s', '7c 8c 9c'], '7d 7h Qh Kd')
        """
        if len(self) > MOST_COUNTED:
            raise self._too_many()

        def merit(grouping: tuple[list[int], int]) -> tuple[int, int]:
            melds, unmatched = grouping
            openings = sum((extensions(meld) & ~self._bits).bit_count() for meld in melds)
            return points_of(unmatched), openings

        return [
            Layout(map(Hand.from_bits, melds), Hand.from_bits(unmatched))
            for melds, unmatched in sorted(groupings(self._bits), key=merit)
        ]

    def _too_many(self) -> GinError:
        return GinError(f"Deadwood is counted for up to {MOST_COUNTED} cards, not {len(self)}.")

    def __iter__(self) -> Iterator[Card]:
        return iter(self._order or cards_in(self._bits))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, cards: "Cards | None") -> bool:
        if isinstance(cards, Card):
            return bool(cards.bit & self._bits)
        return cards is not None and not as_hand(cards)._bits & ~self._bits

    def __add__(self, cards: Cards) -> "Hand":
        added = as_hand(cards)
        if repeated := added._bits & self._bits:
            raise GinError(f"This hand already holds {spell(cards_in(repeated))}.")
        return Hand((*self, *added)) if self._order else Hand.from_bits(self._bits | added._bits)

    def __sub__(self, cards: Cards) -> "Hand":
        removed = as_hand(cards)
        if missing := removed._bits & ~self._bits:
            raise GinError(f"This hand does not hold {spell(cards_in(missing))}.")
        if self._order:
            return Hand(card for card in self._order if card not in removed)
        return Hand.from_bits(self._bits ^ removed._bits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._bits == other._bits

    def __hash__(self) -> int:
        return hash(self._bits)

    def __str__(self) -> str:
        return spell(self)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"


def as_hand(cards: Cards) -> Hand:
    if isinstance(cards, Card):
        return Hand.from_bits(cards.bit)
    return cards if isinstance(cards, Hand) else Hand(cards)


def read_melds(groups: Iterable[Cards]) -> tuple[Hand, ...]:
    """Return the groups as melds, runs first. Each must be a meld, and no card may be in two."""
    melds, used = [], 0
    for group in map(as_hand, groups):
        if not is_meld(group.bits):
            raise GinError(f"{group or 'An empty group'} is not a meld: {why_no_meld(group)}.")
        if shared := group.bits & used:
            raise GinError(f"{cards_in(shared)[0]} is in two melds, and a card serves only one.")
        used |= group.bits
        melds.append(Hand.from_bits(group.bits))
    return tuple(sorted(melds, key=lambda meld: (not is_run(meld.bits), min(meld))))


def why_no_meld(group: Hand) -> str:
    ranks = {card.rank for card in group}
    if len(group) < 3:
        return "a meld needs three cards or more"
    if len({card.suit for card in group}) > 1:
        return "a set is all of one rank, and a run is all of one suit"
    if {1, 13} <= ranks:
        return "aces are low, so no run goes past the king"
    return "a run has no gaps"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Layout(Pictured):
    """One way to group some cards into melds, with the rest left unmatched.

    Attributes:
        melds: Each meld as a `Hand`, with runs before sets. Give them as a list of cards or of
            their text.
        unmatched: The cards that are in no meld.

    >>> Layout(["7h 8h 9h", "2c 2d 2s"], "Ac 4d").deadwood
    5
    """

    melds: tuple[Hand, ...]
    unmatched: Hand

    def __init__(self, melds: Iterable[Cards] = (), unmatched: Cards = ()) -> None:
        if isinstance(melds, str) or not isinstance(melds, Iterable):
            raise GinError('Give the melds as a list, like ["7h 8h 9h", "2c 2d 2s"].')
        object.__setattr__(self, "melds", read_melds(melds))
        object.__setattr__(self, "unmatched", Hand(sorted(as_hand(unmatched))))
        for meld in self.melds:
            if both := meld.bits & self.unmatched.bits:
                raise GinError(f"{cards_in(both)[0]} cannot be both in a meld and unmatched.")

    @property
    def deadwood(self) -> int:
        """The points of the unmatched cards added up."""
        return self.unmatched.points

    @property
    def hand(self) -> Hand:
        """All the cards of the layout, whether they are melded or not."""
        return Hand.from_bits(sum(meld.bits for meld in self.melds) | self.unmatched.bits)

    def __str__(self) -> str:
        melds = ", ".join(map(str, self.melds)) or "no melds"
        unmatched = f"; {self.unmatched}" if self.unmatched else ""
        return f"{melds}{unmatched} (deadwood {self.deadwood})"

    def __repr__(self) -> str:
        return f"Layout({[str(meld) for meld in self.melds]!r}, {str(self.unmatched)!r})"
