"""Turns what a reply asks for into one legal move, or says why it cannot."""

import re
from typing import NamedTuple

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import is_run
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.legality import KINDS_BY_PHASE, refusal
from gin_widget.engine.play.moves import BIG_GIN, Move, layoff
from gin_widget.engine.play.view import View
from gin_widget.engine.text.card_tokens import RANK_WORDS, SUIT_WORDS, SUITS
from gin_widget.engine.text.moves import read_move
from gin_widget.research.text_bots.prompts import layouts_to_choose
from gin_widget.research.text_bots.sentences import CARD

TWO_MOVES = "It gives more than one move."


class Wish(NamedTuple):
    """A move as far as some words give it. Its kind may also be "gin"."""

    kind: str
    cards: tuple[Card, ...] = ()
    detail: str = ""  # the melds of a knock, or the meld of a layoff
    doubt: str = ""  # why the words are not clear enough


def is_due(wish: Wish, view: View) -> bool:
    """Whether it is the kind of move that is asked for, and not an earlier or a later one."""
    return ("knock" if wish.kind == "gin" else wish.kind) in KINDS_BY_PHASE[view.phase]


def merged(one: Wish, other: Wish) -> Wish:
    """Return the move that two wishes make together, as "discard K♦" and "knock" do."""
    if one.doubt or other.doubt:
        return one if one.doubt else other
    kinds = {one.kind, other.kind}
    if (
        (len(kinds) > 1 and not kinds <= {"discard", "knock", "gin"})
        or (one.cards and other.cards and one.cards != other.cards)
        or (one.detail and other.detail and one.detail != other.detail)
    ):
        raise GinError(TWO_MOVES)
    kind = next((kind for kind in ("gin", "knock") if kind in kinds), one.kind)
    return Wish(kind, one.cards or other.cards, one.detail or other.detail)


def legal_move(wish: Wish, view: View) -> Move:
    """Return the one legal move that fits a wish. Otherwise the error says what is wrong."""
    if wish.doubt:
        raise GinError(wish.doubt)
    if wish.kind in ("knock", "gin"):
        move = _knock(wish, view)
    elif wish.kind == "layoff":
        move = _layoff(wish, view)
    else:
        move = read_move(f"{wish.kind} {spell(wish.cards)}")
    if reason := refusal(view.public, view.hand, move):
        raise GinError(reason)
    return move


def _knock(wish: Wish, view: View) -> Move:
    card = wish.cards[0] if wish.cards else _only_card_for(wish.kind, view)
    if f"knock {card}" in view.legal_moves:
        if wish.kind == "gin" and (deadwood := (view.hand - card).deadwood):
            raise GinError(f"Throwing {card} leaves {deadwood} deadwood, so it is not gin.")
        if not wish.detail and layouts_to_choose(view, card):
            raise GinError(f"A knock with {card} can show different melds. Say which you show.")
    showing = f" showing {wish.detail.replace(' and ', ', ')}" if wish.detail else ""
    return read_move(f"knock {card}{showing}")


def _only_card_for(kind: str, view: View) -> Card:
    cards = [move.cards[0] for move in view.legal_moves if move.kind == "knock"]
    if kind == "gin":
        cards = [card for card in cards if not (view.hand - card).deadwood]
    if not cards:
        raise GinError(f"You cannot {'go gin' if kind == 'gin' else 'knock'} now.")
    if len(cards) > 1 or BIG_GIN in view.legal_moves:
        raise GinError("It does not name the card that you throw as you knock.")
    return cards[0]


def _layoff(wish: Wish, view: View) -> Move:
    """Cards for different melds are several moves, of which this is the first."""
    melds = [meld for meld in view.public.open_melds if _is_called(meld, wish)]
    if view.phase != "layoff":
        raise GinError("Nobody has knocked, so nothing can be laid off.")
    if not melds:
        raise GinError("It does not name one of the knocker's melds to lay off on.")
    groups = [wish.cards] if wish.detail else [wish.cards, wish.cards[:1]]
    for cards in groups:
        fitting = [move for meld in melds if (move := layoff(cards, min(meld))) in view.legal_moves]
        if len(fitting) > 1:
            raise GinError(f"It does not say which meld {spell(cards)} goes on.")
        if fitting:
            return fitting[0]
    if len(melds) > 1:
        raise GinError(f"{spell(groups[-1])} cannot be laid off like that.")
    return layoff(groups[-1], min(melds[0]))


def _is_called(meld: Hand, wish: Wish) -> bool:
    """Whether nothing that the wish says of its meld is untrue of this one."""
    words = wish.detail
    suits = {suit for suit, word in zip(SUITS, SUIT_WORDS, strict=True) if word[:-1] in words}
    ranks = {rank for rank, word in enumerate(RANK_WORDS, start=1) if word in words}
    is_a_run = is_run(meld.bits)
    return (
        all(Card(one) in meld or Card(one) in wish.cards for one in re.findall(CARD, words))
        and not re.search(r"\bset\b" if is_a_run else r"\b(?:run|sequence)\b", words)
        and (not suits or {card.suit for card in meld} == suits)
        and ranks <= {card.rank for card in meld}
    )
