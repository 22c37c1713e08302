"""The scene of an inspector: a hand's layouts, draws and discards, and a knock with it."""

from typing import Literal

from typing_extensions import TypedDict

from gin_widget.coaching import hand_report
from gin_widget.coaching.exercises.melds import meld_verdict
from gin_widget.coaching.exercises.question import Group, Row, laid_out, sum_of
from gin_widget.coaching.exercises.scoring import outcome_in_words
from gin_widget.engine.cards.card import spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout
from gin_widget.engine.cards.melds import is_meld
from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import melds_with_layoffs, showdown
from gin_widget.live.scenes.exercise import RowScene, rows_scene


class OwnLayout(TypedDict):
    groups: list[str]
    remarks: list[str]


class ShowdownScene(TypedDict):
    text: str
    rows: list[RowScene]
    laidOff: str


class InspectorScene(TypedDict):
    widget: Literal["inspector"]
    hand: str
    defender: str
    rules: Rules
    deadwood: int
    layout: RowScene
    page: int
    pages: int
    dilemmas: list[tuple[str, int, int]]  # a card, and the deadwood with it in a set or in a run
    discards: list[tuple[str, int, str]]  # a card, the deadwood without it, and what that allows
    bigGin: bool
    draws: list[tuple[str, int]] | None  # some cards, and the deadwood that any one would leave
    own: OwnLayout
    showdown: ShowdownScene


def inspector_scene(
    hand: Hand, defender: Hand, rules: Rules, page: int, groups: list[Hand]
) -> InspectorScene:
    """`page` says which of the best layouts is on show, and `groups` is the person's own."""
    layouts = hand.layouts()
    draws = hand_report.helpful_draws(hand, defender) if len(hand) == HAND_SIZE else None
    discards = hand_report.discards(hand, rules) if len(hand) > HAND_SIZE else []
    dilemmas = hand_report.dilemmas(hand)
    return {
        "widget": "inspector",
        "hand": str(hand),
        "defender": str(defender),
        "rules": rules,
        "deadwood": hand.deadwood,
        "layout": rows_scene([Row("", laid_out(layouts[page]))])[0],
        "page": page,
        "pages": len(layouts),
        "dilemmas": [(str(card), in_set, in_run) for card, in_set, in_run in dilemmas],
        "discards": [(str(card), left, allows) for card, left, allows in discards],
        "bigGin": bool(discards) and rules.big_gin and not hand.deadwood,
        "draws": None if draws is None else [(spell(cards), left) for cards, left in draws],
        "own": _own_layout(hand, groups),
        "showdown": _showdown(layouts[page], defender, rules),
    }


def _own_layout(hand: Hand, groups: list[Hand]) -> OwnLayout:
    loose = hand - [group for group in groups if is_meld(group.bits)]
    extra = loose.points - hand.deadwood
    verdict = f"That is {extra} more than the best." if extra else "No layout leaves less."
    return {
        "groups": [str(group) for group in groups],
        "remarks": [
            *(f"{group}. {meld_verdict(group)}" for group in groups),
            f"Your count is {sum_of(sorted(loose))}. {verdict}",
        ],
    }


def _showdown(layout: Layout, defender: Hand, rules: Rules) -> ShowdownScene:
    """Scores a knock with the layout on show, so that paging shows what each one risks."""
    if not defender:
        text = "Give the defender ten cards, to see what a knock would score."
        return {"text": text, "rows": [], "laidOff": ""}
    try:
        outcome = showdown(layout, defender, rules)
    except GinError as error:
        rows = [Row("The defender", [Group(list(defender))])]
        return {"text": str(error), "rows": rows_scene(rows), "laidOff": ""}
    knocker = Layout(melds_with_layoffs(outcome, 0), layout.unmatched)
    title = "The knocker, with the layoffs ringed" if outcome.layoffs else "The knocker"
    rows = [Row(title, laid_out(knocker)), Row("The defender", laid_out(outcome.layouts[1]))]
    return {
        "text": outcome_in_words(outcome),
        "rows": rows_scene(rows),
        "laidOff": spell(card for move in outcome.layoffs for card in move.cards),
    }
