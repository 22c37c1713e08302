"""Reasons and steps as the browser is told them: text beside the table, and marks on its cards."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from gin_widget.engine.cards.card import DECK, Card, spell
from gin_widget.engine.play.moves import Move, MoveKind
from gin_widget.engine.text.moves import read_move_or_card
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.facts.fact import Fact, Mark, one_mark_a_card
from gin_widget.explain.steps.step import Bars, Curves, Figure, Grid, Place, Step
from gin_widget.explain.wording.reasons import Reason
from gin_widget.explain.wording.sentences import signed
from gin_widget.live.scenes.callouts import Reply
from gin_widget.live.scenes.round import Grouping, RoundScene, grouping
from gin_widget.live.scenes.seat import Seat
from gin_widget.players.expert.candidates import Candidate


class LayoutsFigure(TypedDict):
    kind: Literal["layouts"]
    layouts: list[Grouping]
    caption: str


class CurvesFigure(TypedDict):
    kind: Literal["curves"]
    stocks: list[int]
    lines: list[tuple[str, list[float]]]


class GridFigure(TypedDict):
    kind: Literal["grid"]
    places: list[Place]
    chances: list[int] | None  # in per cent


class BarScene(TypedDict):
    label: str
    size: float
    caption: str
    chosen: bool


class BarsFigure(TypedDict):
    kind: Literal["bars"]
    bars: list[BarScene]


FigureScene: TypeAlias = LayoutsFigure | CurvesFigure | GridFigure | BarsFigure


class Page(TypedDict):
    """A mark is like "out Kh Kc": its role, its card, and any card to put it beside."""

    title: str
    text: str
    marks: list[str]
    facts: list[tuple[str, list[str]]]
    figures: list[FigureScene]


class RankedMove(TypedDict):
    move: str
    kind: MoveKind
    value: str
    note: str
    asked: bool


class ReasoningScene(TypedDict):
    heading: str
    seat: Seat  # the side of the table that is reasoning
    pages: list[Page]
    notes: list[str]
    moves: list[RankedMove]  # that can be asked about
    replies: list[Reply]
    cards: str  # to select for the person
    round: RoundScene | None  # to show in place of the present one
    score: tuple[int, int] | None  # likewise


def marks_scene(marks: Iterable[Mark]) -> list[str]:
    return [" ".join(map(str, filter(None, mark))) for mark in one_mark_a_card(marks)]


def page(reason: Reason, *figures: Figure) -> Page:
    shown = page_of(reason.opening, reason.facts, reason.moves)
    if isinstance(reason, Step):
        shown["title"], figures = reason.title, reason.figures
    shown["figures"] = [*map(figure_scene, figures)]
    return shown


def page_of(opening: str, facts: Iterable[Fact], moves: Iterable[Mark]) -> Page:
    return {
        "title": "",
        "text": opening,
        "marks": marks_scene(moves),
        "facts": [(fact.text, marks_scene(fact.marks)) for fact in facts],
        "figures": [],
    }


def reasoning_scene(
    heading: str,
    pages: Iterable[Page],
    *replies: Reply,
    seat: int = 0,
    notes: Sequence[str] = (),
    cards: Iterable[Card] = (),
) -> ReasoningScene:
    return {
        "heading": heading,
        "seat": seat,
        "pages": list(pages),
        "notes": list(notes),
        "moves": [],
        "replies": list(replies),
        "cards": spell(cards),
        "round": None,
        "score": None,
    }


def asked_about(analysis: Analysis, text: str | None) -> Move | None:
    """Returns the move that "Why not?" asks about, or None if that is the best move.

    A bare card is taken as a move of the same kind as the best, where that is legal.
    """
    if text is None:
        return None
    move, best = read_move_or_card(text), analysis.best
    like_the_best = Move(best.kind, move.cards)
    if not text.startswith(move.kind) and like_the_best in analysis.view.legal_moves:
        move = best if move.cards == best.cards else like_the_best
    return None if analysis.candidate(move).move == best else move


def ranked_moves(
    analysis: Analysis, asked: Move | None, played: Move | None = None
) -> list[RankedMove]:
    was = {one.move: f"was {signed(one.worth)}" for one in analysis.before}
    return [
        {
            "move": str(one.move),
            "kind": one.move.kind,
            "value": signed(one.worth),
            "note": was.get(one.move) or ("played" if one.move == played else _then(one)),
            "asked": one.move == (asked or analysis.best),
        }
        for one in analysis.candidates
    ]


def _then(candidate: Candidate) -> str:
    return f"then {spell(candidate.later_layoffs)}" if candidate.later_layoffs else ""


def figure_scene(figure: Figure) -> FigureScene:
    if isinstance(figure, Bars):
        bars: list[BarScene] = [
            {"label": label, "size": round(size, 3), "caption": caption, "chosen": chosen}
            for label, size, caption, chosen in figure.bars
        ]
        return {"kind": "bars", "bars": bars}
    if isinstance(figure, Grid):
        chances = [round(100 * figure.chances[card]) for card in DECK] if figure.chances else None
        return {
            "kind": "grid",
            "places": [figure.places[card] for card in DECK],
            "chances": chances,
        }
    if isinstance(figure, Curves):
        lines = [(name, [round(value, 1) for value in line]) for name, line in figure.lines.items()]
        return {"kind": "curves", "stocks": figure.stocks, "lines": lines}
    layouts = [grouping(layout) for layout in figure.layouts]
    return {"kind": "layouts", "layouts": layouts, "caption": figure.caption}
