"""The course's lessons, and the exercises in them."""

import ast
from itertools import combinations

import nbformat

import gin_widget as gin
from gin_widget.coaching.course import LESSONS
from gin_widget.coaching.exercises.question import as_text
from gin_widget.engine.cards.card import spell
from tests.samples import ROOT

LESSON_FILES = [ROOT / "notebooks/lessons" / lesson.notebook for lesson in LESSONS]


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def lesson_in(path, names=None):
    """Run a lesson's one cell, and return the widget that it ends with."""
    (cell,) = cells_of(path)
    *statements, last = ast.parse(cell.source).body
    names = {} if names is None else names
    exec(compile(ast.Module(statements, []), path.name, "exec"), names)
    return eval(ast.unparse(last), names)


def go_through(lesson, until=None):
    """Answer rightly and read on, to the end or to the page with that heading."""
    while (step := lesson._attempt.step) and lesson._scene["page"]["heading"] != until:
        if step.quiz:
            assert lesson.answer(step.quiz.question.answer)
        lesson.next()
    return lesson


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
    if mode == "fraction":
        whole = int(question.answer.partition("/")[2])
        return [f"{top}/{bottom}" for top in range(7) for bottom in (20, 21, 28, 30, 31, 52, whole)]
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
