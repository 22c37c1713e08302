"""The guided practice: two staged deals, and what to say at any moment of them.

The move is always the one that Hint gives, so the guide follows a learner who does something else.
Where a beginner's reason is true of that move, it is given in place of Expert's.
"""

from typing import NamedTuple

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.outs import ways_of
from gin_widget.engine.play.dealing import deal
from gin_widget.engine.play.moves import TAKE, Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.explain.analysis import Analysis, analyse
from gin_widget.players.protocol import deadwood_by_discard

_DEALS = (
    # Take 9h, throw Kc, draw 4h, and knock. It is early and gin is far off, so that is right.
    {
        "hands": ("78h 2cds Adh 3c Qd Kc", "6h 9cds 45s Td Js 8c 6d"),
        "upcard": "9h",
        "stock": "Kh 4h",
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
    analysis = analyse(view)
    if view.phase == "layoff":
        return _on_laying_off(view, analysis.best)
    return _on_discarding(analysis) if view.phase == "discard" else _on_drawing(analysis)


def _on_drawing(analysis: Analysis) -> Advice:
    view, takes = analysis.view, analysis.best == TAKE
    upcard, offer = view.upcard, view.phase == "offer"
    title = "The first upcard" if offer else "Take or draw"
    if upcard is None or TAKE not in view.legal_moves:
        return Advice(title, "You both passed the upcard, so it is out of play. Press Draw.")
    meld = next((meld for meld in analysis.candidates[0].kept.melds if upcard in meld), None)
    if takes and meld:
        why = (
            f"{upcard} makes a meld with your {spell(sorted(meld - upcard))}, "
            "and cards in a meld count for nothing against you."
        )
    elif takes or ways_of(upcard, view.hand):
        why = analysis.reason
    else:
        why = f"A turn starts with one new card, and {upcard} melds with none of yours."
    leave = "Press Pass." if offer else "Press Draw, for an unseen card from the stock."
    return Advice(title, f"{why} {'Press Take.' if takes else leave}")


def _on_discarding(analysis: Analysis) -> Advice:
    view, best = analysis.view, analysis.candidates[0]
    if (card := best.move.card) is None:
        return Advice("Big Gin", "All eleven of your cards are in melds. Press Big Gin.")
    title = button = "Discard"
    if best.plan.knocks:
        title, button = "Knock", "Knock" if best.deadwood else "Gin"
        why = (
            f"Without {card} your deadwood is {best.deadwood}, "
            f"and at {view.knock_limit} or less you may end the hand."
        )
    elif view.knock_limit < best.deadwood == min(deadwood_by_discard(view).values()):
        why = (
            "Cards in no meld are deadwood, and you want little of it. "
            f"Throwing {card} leaves the least: {best.deadwood}."
        )
    else:
        why = analysis.reason
    return Advice(
        title,
        f"{why} {card} is selected, so press {button}.",
        card,
        f"{why} Select {card}, and then press {button}.",
    )


def _on_laying_off(view: View, best: Move) -> Advice:
    if best.kind == "done":
        return Advice(
            "Done", f"Nothing more would lower your deadwood of {view.hand.deadwood}. Press Done."
        )
    meld = next(meld for meld in view.public.open_melds if best.on in meld)
    text = (
        "The computer knocked, and you may add cards to its melds "
        f"to cut your deadwood of {view.hand.deadwood}. "
        f"Select {spell(best.cards)}, for its {spell(sorted(meld))}, and press Lay off."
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
