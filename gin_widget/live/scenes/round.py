"""A round as the browser is told it. Made from a view, it holds no hidden card unasked.

It answers in advance whatever a selection could ask, so the browser needs no rules of its own.
A seat is a side of the screen: 0 is the near one, whichever seat the view is from.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise, takewhile
from typing import Literal, cast

from typing_extensions import TypedDict

from gin_widget.engine.cards.card import Card, cards_in, spell
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.layoffs import additions, layoff_on, least_after_layoffs
from gin_widget.engine.cards.melds import least_deadwood
from gin_widget.engine.play.legality import knock_layouts, refusal
from gin_widget.engine.play.moves import BIG_GIN, DRAW, PASS, TAKE, Move, MoveKind
from gin_widget.engine.play.round_state import Phase, RoundState, advance, discard_voids
from gin_widget.engine.play.view import View, as_seen_by, dealt_view
from gin_widget.engine.rules import Rules, highest_knock_limit
from gin_widget.engine.scoring.hand_score import Outcome, OutcomeKind
from gin_widget.live.scenes.seat import Seat

# Where the fiftieth card is: about to be thrown, on offer, or in the hand that must now knock.
LastCard = Literal["next", "offered", "taken"]

RECENT_EVENTS = 120  # all of any round that is not drawn out by taking from the pile


class Grouping(TypedDict):
    melds: list[str]
    unmatched: str
    deadwood: int


class Discard(TypedDict):
    deadwood: int
    knocks: list[Grouping]
    whyNoKnock: str | None
    whyNoDiscard: str | None


class Knock(TypedDict):
    seat: Seat
    shown: Grouping  # its melds include the layoffs
    laidOff: str


class Layoff(TypedDict):
    meld: int
    cards: str
    deadwood: int
    move: str


class Ending(TypedDict):
    kind: OutcomeKind
    winner: Seat | None
    points: int
    explanation: str
    boxes: int
    counted: tuple[Grouping, Grouping]
    best: tuple[Grouping, Grouping]


class Rewind(TypedDict, total=False):
    """What one event changed, as it was before."""

    turn: Seat | None
    phase: Phase
    stock: int
    pile: str
    opponentSize: int
    knock: Knock | None


class RoundScene(TypedDict):
    dealer: Seat
    turn: Seat | None
    phase: Phase
    knockLimit: int
    doubled: bool
    stock: int
    pile: str
    opponentSize: int
    covered: int  # how many of the near player's cards lie face down
    hand: Grouping
    openHand: Grouping | None  # the other player's, where hands are played open
    refusals: dict[str, str | None]  # for the moves that name no card, while it is our turn
    justTaken: str | None
    whyNotBack: str | None
    discardVoids: bool
    lastCard: LastCard | None
    discards: dict[str, Discard]
    knock: Knock | None
    layoffs: list[Layoff]
    leastAfterLayoffs: int | None
    ending: Ending | None
    events: list[tuple[Seat, MoveKind, str | None]]  # the latest, up to number eventCount
    eventCount: int
    invented: int  # how many of the first events were made up
    rewind: list[Rewind]  # for each of the far seat's latest events, last first


def round_scene(
    view: View, open_hand: Hand | None = None, paced: bool = False, can_move: bool = True
) -> RoundScene:
    asked = view.phase if can_move and view.turn == view.seat else None
    taken = view.just_taken if asked else None
    throwable = [card for card in view.hand if card is not taken] if asked == "discard" else []
    simple_moves = (TAKE, PASS, DRAW, BIG_GIN) if asked else ()
    return {
        "dealer": view.dealer ^ view.seat,
        "turn": _side(view, view.turn),
        "phase": view.phase,
        "knockLimit": view.knock_limit,
        "doubled": view.doubled,
        "stock": view.stock_size,
        "pile": spell(view.public.pile),
        "opponentSize": view.opponent_size,
        "covered": 0,
        "hand": grouping(view.hand.layouts()[0]),
        "openHand": None if open_hand is None else grouping(open_hand.layouts()[0]),
        "refusals": {move.kind: _why_not(view, move) for move in simple_moves},
        "justTaken": str(taken) if taken else None,
        "whyNotBack": _why_not(view, Move("knock", (taken,))) if taken else None,
        "discardVoids": discard_voids(view.public),
        "lastCard": _last_card(view.public),
        "discards": {str(card): _discard(view, card) for card in throwable},
        "knock": _knock(view.public, view.seat),
        "layoffs": _layoffs(view) if asked == "layoff" else [],
        "leastAfterLayoffs": (
            least_after_layoffs(view.public.open_melds, view.hand) if asked == "layoff" else None
        ),
        "ending": _ending(view, view.outcome) if view.outcome else None,
        "events": [
            (event.seat ^ view.seat, event.kind, str(event.card) if event.card else None)
            for event in view.history[-RECENT_EVENTS:]
        ],
        "eventCount": len(view.history),
        "invented": view.invented.moves,
        "rewind": _rewind(view) if paced else [],
    }


def empty_round(rules: Rules, dealer: int = 0) -> RoundScene:
    """Returns a felt with no cards, for an empty study or a line of a score pad."""
    return {
        "dealer": dealer,
        "turn": None,
        "phase": "over",
        "knockLimit": highest_knock_limit(rules),
        "doubled": False,
        "stock": 0,
        "pile": "",
        "opponentSize": 0,
        "covered": 0,
        "hand": {"melds": [], "unmatched": "", "deadwood": 0},
        "openHand": None,
        "refusals": {},
        "justTaken": None,
        "whyNotBack": None,
        "discardVoids": False,
        "lastCard": None,
        "discards": {},
        "knock": None,
        "layoffs": [],
        "leastAfterLayoffs": None,
        "ending": None,
        "events": [],
        "eventCount": 0,
        "invented": 0,
        "rewind": [],
    }


def covered_scene(view: View) -> RoundScene:
    """Returns the round as an onlooker sees it, from behind that seat."""
    events = tuple(as_seen_by(None, event) for event in view.history)
    onlooker = View(
        view.seat, Hand(), view.public, view.scoreboard_at_deal, events, invented=view.invented
    )
    scene = round_scene(onlooker, can_move=False)
    scene["opponentSize"], scene["covered"] = view.opponent_size, len(view.hand)
    return scene


def _rewind(view: View) -> list[Rewind]:
    """With these the browser shows the computer's moves one by one, and needs no rules to do it."""
    theirs = len(list(takewhile(lambda event: event.seat != view.seat, reversed(view.history))))
    if not theirs:
        return []
    states = list(accumulate(view.history, advance, initial=dealt_view(view).public))
    shown = [_in_the_open(public, view) for public in reversed(states[-theirs - 1 :])]
    return [
        cast(Rewind, {name: value for name, value in before.items() if value != after.get(name)})
        for after, before in pairwise(shown)
    ]


def _in_the_open(public: RoundState, view: View) -> Rewind:
    return {
        "turn": _side(view, public.turn),
        "phase": public.phase,
        "stock": public.stock_size,
        "pile": spell(public.pile),
        "opponentSize": public.hand_size(1 - view.seat),
        "knock": _knock(public, view.seat),
    }


def _last_card(public: RoundState) -> LastCard | None:
    if public.is_last_discard:
        return "next"
    return "offered" if public.is_last_offer else "taken" if public.must_knock else None


def _side(view: View, seat: int | None) -> int | None:
    return None if seat is None else seat ^ view.seat


def _why_not(view: View, move: Move) -> str | None:
    return refusal(view.public, view.hand, move)


def grouping(layout: Layout, melds: Iterable[Hand] | None = None) -> Grouping:
    return {
        "melds": [spell(sorted(meld)) for meld in (layout.melds if melds is None else melds)],
        "unmatched": str(layout.unmatched),
        "deadwood": layout.deadwood,
    }


def _discard(view: View, card: Card) -> Discard:
    return {
        "deadwood": (view.hand - card).deadwood,
        "knocks": [grouping(layout) for layout in knock_layouts(view.public, view.hand, card)],
        "whyNoKnock": _why_not(view, Move("knock", (card,))),
        "whyNoDiscard": _why_not(view, Move("discard", (card,))),
    }


def _knock(public: RoundState, seat: int) -> Knock | None:
    if public.shown is None or public.knocker is None:
        return None
    return {
        "seat": public.knocker ^ seat,
        "shown": grouping(public.shown, public.open_melds),
        "laidOff": spell(card for move in public.layoffs for card in move.cards),
    }


def _layoffs(view: View) -> list[Layoff]:
    return [
        {
            "meld": number,
            "cards": spell(cards_in(cards)),
            "deadwood": least_deadwood(view.hand.bits ^ cards),
            "move": str(layoff_on(meld, cards)),
        }
        for number, meld in enumerate(view.public.open_melds)
        for cards in additions(meld.bits, view.hand.bits)[1:]
    ]


def _ending(view: View, outcome: Outcome) -> Ending:
    near, far = view.seat, 1 - view.seat
    hands = outcome.hands
    return {
        "kind": outcome.kind,
        "winner": _side(view, outcome.winner),
        "points": outcome.points,
        "explanation": outcome.explanation,
        "boxes": outcome.boxes,
        "counted": (grouping(outcome.layouts[near]), grouping(outcome.layouts[far])),
        "best": (grouping(hands[near].layouts()[0]), grouping(hands[far].layouts()[0])),
    }
