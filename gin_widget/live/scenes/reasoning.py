"""Reasons and steps as the browser is told them: the words, and the cards that they light."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.play.legality import knock_layouts, shown_layout
from gin_widget.engine.play.moves import Move, MoveKind
from gin_widget.engine.play.view import View
from gin_widget.engine.text.moves import read_move_or_card
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.facts.fact import Fact, Mark, Role
from gin_widget.explain.principles import Principle
from gin_widget.explain.steps.step import Bars, Curves, Figure, Grid, Step
from gin_widget.explain.wording.reasons import Reason
from gin_widget.explain.wording.sentences import signed
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.scenes.callouts import Reply
from gin_widget.live.scenes.deck_map import DeckMap, deck_map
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


class BarScene(TypedDict):
    label: str
    size: float
    caption: str
    chosen: bool


class BarsFigure(TypedDict):
    kind: Literal["bars"]
    bars: list[BarScene]


FigureScene: TypeAlias = LayoutsFigure | CurvesFigure | BarsFigure


class RuleScene(TypedDict):
    name: str
    text: str
    lesson: int
    path: str | None  # of the lesson's notebook, if it is beside this one


class Page(TypedDict):
    title: str
    text: str
    raised: str  # the cards of the move
    ringed: str  # the other cards that `text` is about
    facts: list[tuple[str, str]]  # each sentence, and the cards that it lights
    rule: RuleScene | None
    deck: DeckMap | None
    figures: list[FigureScene]


class Advice(TypedDict):
    """The best move, which is the only one whose button is lit."""

    kind: MoveKind
    move: str
    cards: str
    layout: int  # its place in the menu of layouts


class Switch(TypedDict):
    """The way from a reason to its steps, or back."""

    inSteps: bool
    command: BoardCommand


class Walk(TypedDict):
    """The way along a bot's moves in a finished hand. At either end a command is null."""

    event: int
    place: str
    earlier: BoardCommand | None
    later: BoardCommand | None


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
    opensAt: int  # the page to show first
    notes: list[str]
    tip: str
    advice: Advice | None
    moves: list[RankedMove]  # that can be asked about
    replies: list[Reply]  # the same for a reason and its steps, so that their keys are too
    switch: Switch | None
    walk: Walk | None
    closable: bool
    cards: str  # to select for the person
    round: RoundScene | None  # to show in place of the present one
    score: tuple[int, int] | None  # likewise


def all_marks(moves: Iterable[Mark], facts: Iterable[Fact]) -> list[Mark]:
    return [*moves, *(mark for fact in facts for mark in fact.marks)]


def page(reason: Reason, *figures: Figure) -> Page:
    shown = page_of(reason.opening, reason.facts, reason.moves)
    if isinstance(reason, Step):
        shown["title"], figures = reason.heading, reason.figures
    chances = next((one.chances for one in figures if isinstance(one, Grid)), None)
    shown["deck"] = deck_map(reason.view, all_marks(reason.moves, reason.facts), chances)
    shown["figures"] = [*filter(None, map(figure_scene, figures))]
    shown["rule"] = rule_scene(reason.principle)
    return shown


def page_of(opening: str, facts: Iterable[Fact], moves: Sequence[Mark]) -> Page:
    raised = [mark.card for mark in moves if mark.role is Role.CHOSEN]
    # Beside a move, a ring on a card that the first sentence never names would be a riddle.
    others = (mark.card for mark in moves if not raised or str(mark.card) in opening)
    return {
        "title": "",
        "text": opening,
        "raised": spell(raised),
        "ringed": spell(dict.fromkeys(card for card in others if card not in raised)),
        "facts": [(fact.text, spell(_lit_by(fact))) for fact in facts],
        "rule": None,
        "deck": None,
        "figures": [],
    }


def _lit_by(fact: Fact) -> Iterable[Card]:
    """Its own cards, and those of the hand that its outs would join."""
    return dict.fromkeys((*fact.cards, *(mark.beside for mark in fact.marks if mark.beside)))


def rule_scene(rule: Principle | None) -> RuleScene | None:
    if rule is None:
        return None
    found = (
        path.as_posix()
        for folder in ("lessons", "../lessons")
        for path in Path(folder).glob(f"{rule.lesson}-*.ipynb")
    )
    return {"name": rule.name, "text": rule.text, "lesson": rule.lesson, "path": next(found, None)}


def advice_of(view: View, move: Move) -> Advice:
    layout = 0
    if move.kind == "knock" and move.card:
        menu = knock_layouts(view.public, view.hand, move.card)
        layout = menu.index(shown_layout(view.hand, move))
    return {"kind": move.kind, "move": str(move), "cards": spell(move.cards), "layout": layout}


def as_a_verb(view: View, move: Move) -> str:
    """Returns a move as it follows "will" or "would" in a heading, like "take 9h"."""
    if move.kind == "knock":
        deed = "knock" if shown_layout(view.hand, move).deadwood else "go gin"
        return f"{deed}, throwing {move.card}"
    return {
        "pass": "pass",
        "take": f"take {view.upcard}",
        "draw": "draw",
        "discard": f"discard {spell(move.cards)}",
        "big gin": "declare Big Gin",
        "layoff": f"lay off {spell(move.cards)}",
        "done": "lay off nothing more" if view.layoffs else "lay off nothing",
    }[move.kind]


def switch(in_steps: bool, command: BoardCommand) -> Switch:
    return {"inSteps": in_steps, "command": command}


def reasoning_scene(
    heading: str,
    pages: Iterable[Page],
    *replies: Reply,
    seat: int = 0,
    notes: Sequence[str] = (),
    cards: Iterable[Card] = (),
    tip: str = "",
    advice: Advice | None = None,
    switch: Switch | None = None,
    closable: bool = False,
) -> ReasoningScene:
    return {
        "heading": heading,
        "seat": seat,
        "pages": list(pages),
        "opensAt": 0,
        "notes": list(notes),
        "tip": tip,
        "advice": advice,
        "moves": [],
        "replies": list(replies),
        "switch": switch,
        "walk": None,
        "closable": closable,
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


def figure_scene(figure: Figure) -> FigureScene | None:
    """Returns None for a grid, which the map of the deck stands for."""
    if isinstance(figure, Bars):
        bars: list[BarScene] = [
            {"label": label, "size": round(size, 3), "caption": caption, "chosen": chosen}
            for label, size, caption, chosen in figure.bars
        ]
        return {"kind": "bars", "bars": bars}
    if isinstance(figure, Grid):
        return None
    if isinstance(figure, Curves):
        lines = [(name, [round(value, 1) for value in line]) for name, line in figure.lines.items()]
        return {"kind": "curves", "stocks": figure.stocks, "lines": lines}
    layouts = [grouping(layout) for layout in figure.layouts]
    return {"kind": "layouts", "layouts": layouts, "caption": figure.caption}
