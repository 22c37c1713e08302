"""Replays a round's moves after a correction, to check that they are still legal."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from gin_widget.engine.cards.card import Card, Cards, read_cards
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.one_seat import wrong_size
from gin_widget.engine.play.round_state import dealt_size
from gin_widget.engine.rules import Rules, check_first_upcard
from gin_widget.records.carried_notes import NotedMove, absorb
from gin_widget.records.notation import play_text, read_known_cards, read_play
from gin_widget.records.partial_position import KnownDeal, PartialPosition, Play
from gin_widget.records.reader_name import READER, in_a_sentence, possessive


class IllegalLaterError(GinError):
    """A correction would make a later move illegal."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.add_note(
            "To make the change anyway, give drop_illegal=True. That move and all later ones "
            "are then deleted."
        )


class Remedy(NamedTuple):
    """What to do about the moves that follow a correction."""

    drop_illegal: bool = False
    swap: tuple[Card, Card] | None = None  # the wrong card and the right one change places in them


class Branch(NotedMove, Protocol):
    """A node of the tree."""

    played: Play
    seat: int
    revealed: Hand | None

    @property
    def children(self) -> Sequence["Branch"]: ...


def replayed(
    moves: Sequence[Branch], board: PartialPosition, remedy: Remedy, number: int
) -> list[Branch]:
    """Replay some alternative moves and all that follows them, and return those that stay.

    `number` is the place of these moves in the hand, counted from 1.
    """
    kept = _one_move(moves, board, remedy, number)
    waiting = [(node, after, number + 1) for node, after in kept]
    while waiting:
        parent, board, number = waiting.pop()
        following = _one_move(parent.children, board, remedy, number)
        parent.change("children", [node for node, _ in following])
        waiting += ((node, after, number + 1) for node, after in reversed(following))
    return [node for node, _ in kept]


def _one_move(
    moves: Sequence[Branch], board: PartialPosition, remedy: Remedy, number: int
) -> list[tuple[Branch, PartialPosition]]:
    kept: dict[Play, tuple[Branch, PartialPosition]] = {}
    for node in moves:
        try:
            after, play = board.play(_again(node.played, board, remedy))
        except GinError as error:
            if remedy.drop_illegal:
                continue
            whose = possessive(board.names()[node.seat])
            move = f"Move {number}, {whose} “{node.played.move}”"
            raise IllegalLaterError(f"{move}, would no longer be legal. {error}") from None
        if play in kept:
            absorb(kept[play][0], node)
            continue
        node.change("played", play)
        node.change("seat", board.public.turn)
        kept[play] = node, _with_reveal(node, after, remedy)
    return list(kept.values())


def _again(play: Play, board: PartialPosition, remedy: Remedy) -> Play:
    if board.next_in_stock:
        play = play._replace(drawn=None)
    return read_play(_exchanged(play_text(play), remedy)) if remedy.swap else play


def _exchanged(text: str, remedy: Remedy) -> str:
    names = [str(card) for card in remedy.swap or ()]
    others = dict(zip(names, reversed(names), strict=True))
    return re.sub(r"\w+", lambda word: others.get(word[0], word[0]), text)


def cards_named(play: Play) -> list[Card]:
    """Return the card that a move draws or throws, or those that it lays off."""
    return [play.drawn] if play.drawn else list(play.move.cards)


def _with_reveal(node: Branch, board: PartialPosition, remedy: Remedy) -> PartialPosition:
    if node.revealed and not board.any_view.outcome:
        node.change("revealed", Hand(sorted(Hand(_exchanged(str(node.revealed), remedy)))))
        try:
            return board.revealing(node.revealed)
        except GinError as error:
            if not remedy.drop_illegal:
                raise IllegalLaterError(
                    f"The hand shown at the end would not fit. {error}"
                ) from None
    node.change("revealed", None)
    return board


def known_deal(
    rules: Rules,
    dealer: int,
    hands: Sequence["Cards | None"],
    upcard: "Cards | None",
    names: Sequence[str],
) -> KnownDeal:
    check_first_upcard(rules, is_given=bool(upcard))
    south, north = (Hand(filter(None, _named(given or ()))) for given in hands)
    for seat, hand in enumerate((south, north)):
        if len(hand) > (size := dealt_size(seat, dealer, not upcard)):
            raise GinError(_wrong_size(names[seat], size, len(hand)))
    return KnownDeal(dealer, (south, north), Card(upcard) if upcard else None)


def corrected_deal(
    deal: KnownDeal,
    hands: Sequence["Cards | None"],
    upcard: "Cards | None",
    dealer: int | None,
    names: Sequence[str],
) -> KnownDeal:
    """Return the corrected deal. A card from a known stock swaps with one that it replaces."""
    dealer = deal.dealer if dealer is None else seat_number(dealer, "dealer")
    if upcard and not deal.upcard:
        check_first_upcard(Rules(eleven_card_deal=True), is_given=True)
    south, north = (
        _hand(given, deal, seat, dealer, names[seat]) for seat, given in enumerate(hands)
    )
    turned = deal.upcard and (deal.upcard if upcard is None else Card(upcard))
    dealt = read_cards([south, north, turned or ()])
    spare = [card for card in deal.cards if card not in dealt]
    stock = [(spare.pop() if spare else None) if card in dealt else card for card in deal.stock]
    return KnownDeal(dealer, (south, north), turned, tuple(stock))


def _wrong_size(name: str, size: int, given: int) -> str:
    return wrong_size("Your hand" if name == READER else in_a_sentence(name), size, given)


def _named(given: Cards) -> list[Card | None]:
    return read_known_cards(given) if isinstance(given, str) else list(read_cards(given))


def _hand(given: "Cards | None", before: KnownDeal, seat: int, dealer: int, name: str) -> Hand:
    cards = _named(before.hands[seat] if given is None else given)
    size = dealt_size(seat, dealer, before.upcard is None)
    if len(cards) > size or (before.is_whole(seat) and len(cards) < size and cards != [None]):
        raise GinError(
            f"{_wrong_size(name, size, len(cards))} Write ?? for a card that was never seen."
        )
    return Hand(filter(None, cards))
