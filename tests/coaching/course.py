"""The course's lessons, and the exercises in them."""

import ast
from itertools import combinations

import nbformat

import gin_widget as gin
from gin_widget.coaching.exercises.question import as_text
from gin_widget.engine.cards.card import spell
from tests.samples import ROOT

LESSON_FILES = sorted((ROOT / "notebooks/lessons").glob("*.ipynb"))


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def shown_in(path):
    """What each cell ends with, and the prose that came last before it."""
    names, found, prose = {}, [], ""
    for cell in cells_of(path):
        if cell.cell_type == "markdown":
            prose = cell.source
        elif "gin.arena" not in cell.source:
            *statements, last = ast.parse(cell.source).body
            is_shown = isinstance(last, ast.Expr)
            exec(
                compile(ast.Module(statements + [last] * (not is_shown), []), path.name, "exec"),
                names,
            )
            found += [(prose, eval(ast.unparse(last), names))] if is_shown else []
    return found


def exercises_among(shown):
    return [one for _, one in shown if isinstance(one, gin.Exercise | gin.Quiz)]


def exercises_in(path):
    return exercises_among(shown_in(path))


def questions_of(widget):
    return widget._attempt.questions(widget._attempt.total)


def some_answers(question):
    """All that the buttons allow; or, where those are too many, the likely ones."""
    mode = question.form.mode
    cards = (
        [card for group in question.rows[-1].groups for card in group.cards]
        if question.rows
        else []
    )
    if mode == "choice":
        return [as_text(label) for label in question.form.buttons]
    if mode == "number":
        return [str(number) for number in range(int(question.answer) + 40)]
    if mode == "cards":
        return [spell(some) for size in range(3) for some in combinations(cards, size)] + [
            question.answer
        ]
    if mode == "groups":
        layouts = gin.Hand(cards).layouts()
        melds = [
            some for one in layouts for size in range(4) for some in combinations(one.melds, size)
        ]
        return [", ".join(map(str, some)) for some in melds] + [spell(cards[::4])]
    moves = [f"{kind} {card}" for kind in ("discard", "knock") for card in cards] + ["big gin"]
    return [move for move in moves if is_understood(question, move)]


def is_understood(question, answer):
    try:
        return bool(question.understood(answer))
    except gin.GinError:
        return False
