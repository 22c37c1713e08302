"""Which moves are legal. Listing moves and playing one both use `refusal`, so they always agree."""

from collections.abc import Iterator
from typing import Self

from gin_widget.engine.cards.card import Card, bits_of, cards_in, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout
from gin_widget.engine.cards.layoffs import layoff_on, meld_holding
from gin_widget.engine.cards.melds import extensions, is_meld, is_run, least_deadwood, single_cards
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import BIG_GIN, DONE, DRAW, PASS, TAKE, Move
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.scoring.hand_score import knock_needs
from gin_widget.engine.text.moves import read_move

KINDS_BY_PHASE = {
    "offer": ("take", "pass"),
    "draw": ("take", "draw"),
    "discard": ("discard", "knock", "big gin"),
    "layoff": ("layoff", "done"),
}


def refusal(public: RoundState, hand: Hand, move: Move, whose: str = "your") -> str | None:
    """Return why the player to move, who holds this hand, may not make this move, or else None.

    The reason names only cards that are in the move or face up, so it gives nothing away.
    """
    if public.phase == "over":
        return f'You cannot play "{move}": this hand is over.'
    is_barred = (
        public.both_passed if move.kind == "take" else move.kind == "discard" and public.must_knock
    )
    if move.kind not in KINDS_BY_PHASE[public.phase] or is_barred:
        return f'You cannot play "{move}" now: {_what_to_do(public, hand)}.'
    if missing := bits_of(move.cards) & ~hand.bits:
        verb = "is" if missing.bit_count() == 1 else "are"
        return f"{spell(cards_in(missing))} {verb} not in {whose} hand."
    if public.just_taken is not None and public.just_taken in move.cards:
        return f"You just took {move.card} from the pile, so it cannot go back this turn."
    if move.kind == "take" and public.is_last_offer:
        return _last_card_refusal(public, hand)
    if move.kind == "knock":
        return _knock_refusal(public, hand, move)
    if move.kind == "big gin":
        return _big_gin_refusal(public, hand)
    if move.kind == "layoff":
        return _layoff_refusal(public, move)
    return None


def _what_to_do(public: RoundState, hand: Hand) -> str:
    if public.is_last_offer:
        return f"{public.pile[-1]} is the last discard, so take it to knock, or pass"
    if public.must_knock:
        return "the last discard was taken, so the turn must end in a knock"
    if public.phase == "offer":
        return f"{public.pile[-1]} is on offer, so take it or pass"
    if public.both_passed:
        passed = f"both players passed {public.pile[-1]}" if public.pile else "there is no upcard"
        return f"{passed}, so draw from the stock"
    if public.phase == "draw":
        return f"a turn starts by taking {public.pile[-1]} or drawing from the stock"
    if public.phase == "discard":
        return "you hold eleven cards, so discard" + (
            " or knock" if can_knock(public, hand) else ""
        )
    return 'the other player has knocked, so lay off what you can and end with "done"'


def can_knock(public: RoundState, hand: Hand) -> bool:
    """Whether the player to move, who holds this hand, has any legal knock."""
    return any(not refusal(public, hand, Move("knock", (card,))) for card in hand)


def _last_card_refusal(public: RoundState, hand: Hand) -> str | None:
    """Return why the fiftieth card cannot be taken, or None if it allows a knock.

    Big Gin needs no test of its own, since eleven melded cards can always spare one for gin.
    """
    if len(hand) < HAND_SIZE:  # a record may know only part of a hand, and checks its knock instead
        return None
    card = public.pile[-1]
    least = min(least_deadwood(hand.bits ^ thrown.bit | card.bit) for thrown in hand)
    if least <= public.knock_limit:
        return None
    return (
        f"The last discard can be taken only to knock. With {card} the least deadwood is {least}; "
        f"{knock_needs(public.knock_limit)}."
    )


def _knock_refusal(public: RoundState, hand: Hand, move: Move) -> str | None:
    kept = hand.bits ^ bits_of(move.cards)
    if move.melds is None:
        deadwood = least_deadwood(kept)
        subject = f"Throwing {move.card}"
    elif strays := sum(meld.bits for meld in move.melds) & ~kept:
        return f"You cannot show {spell(cards_in(strays))}: show only the ten cards that you keep."
    else:
        deadwood = shown_layout(hand, move).deadwood
        subject = "That layout"
    if deadwood > public.knock_limit:
        return f"{subject} leaves {deadwood} deadwood; {knock_needs(public.knock_limit)}."
    return None


def _big_gin_refusal(public: RoundState, hand: Hand) -> str | None:
    if not public.rules.big_gin:
        return "Big Gin is switched off in these rules; knock instead."
    if hand.deadwood:
        return f"Big Gin needs all eleven cards in melds, and you have {hand.deadwood} deadwood."
    return None


def _layoff_refusal(public: RoundState, move: Move) -> str | None:
    meld = meld_holding(public.open_melds, move.on)
    if meld is None:
        melds = ", ".join(map(str, public.open_melds)) or "none"
        return f"{move.on} is in none of the knocker's melds ({melds})."
    if not is_meld(meld.bits | bits_of(move.cards)):
        wanted = " or ".join(map(str, cards_in(extensions(meld.bits))))
        shape = "run" if is_run(meld.bits) else "set"
        hint = f"takes {wanted} next" if wanted else "is complete"
        return f"{spell(move.cards)} cannot go on {meld}: that {shape} {hint}."
    return None


def shown_layout(hand: Hand, move: Move) -> Layout:
    """What a knock or a Big Gin puts on the table."""
    kept = hand - move.cards
    return kept.layouts()[0] if move.melds is None else Layout(move.melds, kept - move.melds)


def knock_layouts(public: RoundState, hand: Hand, thrown: Card) -> list[Layout]:
    """The layouts worth offering for a knock with this card, best first."""
    if refusal(public, hand, Move("knock", (thrown,))):
        return []
    return [
        layout
        for layout in (hand - thrown).layouts()
        if not refusal(public, hand, Move("knock", (thrown,), melds=layout.melds))
    ]


class LegalMoves(tuple[Move, ...]):
    """The legal moves of the player to move, as a tuple of `Move`.

    It lists one knock for each card that can be thrown, and one layoff for each card and meld.

    Use `in` to ask about a move or its text. That also accepts the legal moves that are not listed:
    a knock that shows another layout, and a layoff of several cards.

    >>> "take" in gin.deal(seed=7).legal_moves
    True
    """

    _state: tuple[RoundState, Hand] | None = None

    @classmethod
    def of(cls, public: RoundState, hand: Hand) -> Self:
        """Return the moves of the player whose turn it is, who holds this hand."""
        moves = cls(move for move in _candidates(public, hand) if not refusal(public, hand, move))
        moves._state = public, hand
        return moves

    def __contains__(self, move: object) -> bool:
        try:
            return self._state is not None and not refusal(*self._state, read_move(move))
        except GinError:
            return False


def _candidates(public: RoundState, hand: Hand) -> Iterator[Move]:
    if public.phase == "discard":
        yield from (Move("discard", (card,)) for card in hand)
        yield from (Move("knock", (card,)) for card in hand)
        yield BIG_GIN
    elif public.phase == "layoff":
        for meld in public.open_melds:
            fitting = extensions(meld.bits) & hand.bits
            yield from (layoff_on(meld, card) for card in single_cards(fitting))
        yield DONE
    else:
        yield from (TAKE, PASS, DRAW)
