"""The guided practice: two staged deals, and what to say at any moment of them.

The advice is worked out from the view, not read from a script, so it follows a learner who does
something else.
"""

from typing import NamedTuple

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.play.dealing import deal
from gin_widget.engine.play.moves import BIG_GIN, TAKE
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.players.protocol import deadwood_by_discard

_DEALS = (
    # Take 9h, throw Kc, draw 5c, and knock.
    {
        "hands": ("78h 2cds 34c Ad Qd Kc", "6h 9cds 45s Td Js 8c 6d"),
        "upcard": "9h",
        "stock": "Kh 5c",
        "dealer": 1,
    },
    # The computer takes the upcard and knocks, and two cards can be laid off.
    {"hands": ("65h 456c 9cds Ad 8d", "789h 2cds JQs Kc 4d"), "upcard": "Ks", "dealer": 0},
)
PARTS = len(_DEALS)


class Advice(NamedTuple):
    title: str
    text: str
    card: Card | None = None
    if_another: str = ""  # the text while some other card is selected, or none


def staged_deal(part: int) -> Position:
    return deal(**_DEALS[part], seed="guide")  # type: ignore[arg-type]


def advice(view: View) -> Advice:
    if view.outcome:
        return _on_the_result(view.outcome)
    if view.phase == "layoff":
        return _on_laying_off(view)
    return _on_discarding(view) if view.phase == "discard" else _on_drawing(view)


def _on_drawing(view: View) -> Advice:
    upcard, offer = view.upcard, view.phase == "offer"
    title = "The first upcard" if offer else "Take or draw"
    if upcard is None or TAKE not in view.legal_moves:
        return Advice(title, "You both passed the upcard, so it is out of play. Press Draw.")
    meld = next((meld for meld in (view.hand + upcard).layouts()[0].melds if upcard in meld), None)
    if meld:
        others = spell(sorted(meld - upcard))
        return Advice(
            title,
            f"{upcard} makes a meld with your {others}, and cards in a "
            "meld count for nothing against you. Press Take.",
        )
    way = "Press Pass." if offer else "Press Draw, for an unseen card from the stock."
    return Advice(
        title, f"A turn starts with one new card, and {upcard} melds with none of yours. {way}"
    )


def _on_discarding(view: View) -> Advice:
    left = deadwood_by_discard(view)
    card = min(left, key=lambda card: (left[card], -card.rank))
    if BIG_GIN in view.legal_moves:
        return Advice("Big Gin", "All eleven of your cards are in melds. Press Big Gin.")
    if left[card] <= view.knock_limit:
        title, button = "Knock", "Knock" if left[card] else "Gin"
        why = (
            f"Without {card} your deadwood is {left[card]}, "
            f"and at {view.knock_limit} or less you may end the hand."
        )
    else:
        title = button = "Discard"
        why = (
            "Cards in no meld are deadwood, and you want little of it. "
            f"Throwing {card} leaves the least: {left[card]}."
        )
    return Advice(
        title,
        f"{why} It is selected, so press {button}.",
        card,
        f"{why} Select {card}, and then press {button}.",
    )


def _on_laying_off(view: View) -> Advice:
    moves = best_defence(view.public.open_melds, view.hand)
    if not moves:
        return Advice(
            "Done", f"Nothing more would lower your deadwood of {view.hand.deadwood}. Press Done."
        )
    meld = next(meld for meld in view.public.open_melds if moves[0].on in meld)
    text = (
        "The computer knocked, and you may add cards to its melds "
        f"to cut your deadwood of {view.hand.deadwood}. "
        f"Select {spell(moves[0].cards)}, for its {spell(sorted(meld))}, and press Lay off."
    )
    return Advice("Lay off", text)


def _on_the_result(outcome: Outcome) -> Advice:
    if outcome.winner is None:
        return Advice("A void hand", f"{outcome.explanation} Nobody scores.")
    scorer = ("The computer scores", "You score")[outcome.winner == 0]
    defender = ("The computer", "You")[outcome.knocker == 1]
    laid = spell(card for move in outcome.layoffs for card in move.cards)
    how = {
        "knock": "the difference in deadwood",
        "undercut": "for having no more deadwood than the knocker",
    }.get(outcome.kind, "all of the other's deadwood, and a bonus")
    layoffs = f"{defender} laid off {laid} on the knocker's melds. " if laid else ""
    return Advice("The score", f"{layoffs}{scorer} {how}: {outcome.explanation}.")
