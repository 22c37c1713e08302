"""What a defender can lay off, and the best defence against a knock."""

from collections.abc import Iterable, Iterator, Sequence

from gin_widget.engine.cards.card import Card, cards_in
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import extensions, least_deadwood, single_cards
from gin_widget.engine.play.moves import Move, layoff


def additions(meld: int, held: int) -> list[int]:
    """Return every group of held cards that can be laid off on the meld, the empty one first."""
    found = [0]
    for laid in found:  # grows as it is read
        for card in single_cards(extensions(meld | laid) & held):
            if laid | card not in found:
                found.append(laid | card)
    return found


def layoff_on(meld: Hand, cards: int) -> Move:
    return layoff(cards_in(cards), on=min(meld))


def best_defence(melds: Sequence[Hand], hand: Hand) -> list[Move]:
    """Return the layoffs that leave the least deadwood with the fewest cards, one move per meld."""

    def cost(plan: tuple[int, ...]) -> tuple[int, int]:
        return least_deadwood(hand.bits ^ sum(plan)), sum(plan).bit_count()

    best = min(layoff_plans(melds, hand.bits), key=cost)
    return [layoff_on(meld, cards) for meld, cards in zip(melds, best, strict=True) if cards]


def least_after_layoffs(melds: Sequence[Hand], hand: Hand) -> int:
    return min(least_deadwood(hand.bits ^ sum(plan)) for plan in layoff_plans(melds, hand.bits))


def layoff_plans(melds: Sequence[Hand], held: int) -> Iterator[tuple[int, ...]]:
    if not melds:
        yield ()
        return
    for laid in additions(melds[0].bits, held):
        for rest in layoff_plans(melds[1:], held ^ laid):
            yield (laid, *rest)


def meld_holding(melds: Iterable[Hand], card: Card | None) -> Hand | None:
    return next((meld for meld in melds if card in meld), None)


def grown(melds: Sequence[Hand], layoffs: Iterable[Move]) -> tuple[Hand, ...]:
    """The knocker's melds with these layoffs on them."""
    for move in layoffs:
        melds = [meld + move.cards if move.on in meld else meld for meld in melds]
    return tuple(melds)


def card_by_card(moves: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(Move("layoff", (card,), move.on) for move in moves for card in move.cards)
