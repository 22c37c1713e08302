"""The scene of an exercise. It holds nothing of the answer until the answer is to be shown."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from gin_widget.coaching.exercises.question import Question, Remark, Row
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt, State
from gin_widget.engine.cards.card import spell
from gin_widget.engine.play.moves import MoveKind
from gin_widget.explain.facts.fact import Role
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.live.scenes.deck_map import deck_map
from gin_widget.live.scenes.reasoning import (
    FigureScene,
    Page,
    all_marks,
    figure_scene,
    page_of,
    rule_scene,
)
from gin_widget.live.scenes.round import Grouping, grouping

_MOST_MARKED = 30  # questions, in a quiz's bar of progress


class GroupScene(TypedDict):
    cards: str
    caption: str


class RowScene(TypedDict):
    title: str
    groups: list[GroupScene]


class FormScene(TypedDict):
    """How the question is answered. The cards to pick or group are those of the last row."""

    mode: Literal["choice", "number", "fraction", "card", "cards", "groups"]
    buttons: list[str]
    moves: list[MoveKind]  # that the buttons make, where a card is picked
    layouts: dict[str, list[Grouping]]  # to knock with, for each card that has several


class QuizScene(TypedDict):
    total: int | None
    score: int
    answered: int
    finished: bool
    firsts: list[bool | None]  # for each question, unless the quiz is endless or long
    mayGoOn: bool


class ExerciseScene(TypedDict):
    widget: Literal["exercise"]
    number: int
    prompt: str
    facts: list[str]
    rows: list[RowScene]
    form: FormScene
    state: State
    tries: int
    given: str  # the last answer
    remark: Page
    figure: FigureScene | None
    quiz: QuizScene | None
    canStartAgain: bool
    notice: str


def rows_scene(rows: Sequence[Row]) -> list[RowScene]:
    return [
        {
            "title": row.title,
            "groups": [
                {"cards": spell(group.cards), "caption": group.caption} for group in row.groups
            ],
        }
        for row in rows
    ]


def remark_page(question: Question, remark: Remark) -> Page:
    """Returns a remark, with the map of the deck if it speaks of cards that are gone or unseen."""
    shown = page_of(remark.opening, remark.facts, remark.moves)
    marks, view = all_marks(remark.moves, remark.facts), question.decision
    is_mapped = any(mark.role in (Role.OUT, Role.THEIRS, Role.DEAD) for mark in marks)
    if is_mapped and view:
        shown["deck"] = deck_map(view, marks)
    shown["rule"] = rule_scene(remark.principle)
    return shown


def _rows(question: Question) -> list[RowScene]:
    """Returns the question's cards, and the stock too if the pupil may draw from it."""
    rows = rows_scene(question.rows)
    if question.kind == "draw" and len(rows) > 1:
        rows[0]["groups"].insert(0, {"cards": "back", "caption": "Stock"})
    return rows


def exercise_scene(attempt: QuizAttempt, is_quiz: bool) -> ExerciseScene:
    question, form = attempt.question, attempt.question.form
    figure = question.figure if attempt.state in (State.RIGHT, State.SOLUTION) else None
    firsts = {work.number: work.scores for work in attempt.answered}
    answers, total = attempt.work.answers, attempt.total or 0
    quiz: QuizScene = {
        "total": attempt.total,
        "score": sum(firsts.values()),
        "answered": len(firsts),
        "finished": attempt.is_finished,
        "firsts": [*map(firsts.get, range(1, total + 1))] if total <= _MOST_MARKED else [],
        "mayGoOn": attempt.may_go_on,
    }
    return {
        "widget": "exercise",
        "number": attempt.number,
        "prompt": question.prompt,
        "facts": list(question.facts),
        "rows": _rows(question),
        "form": {
            "mode": form.mode,
            "buttons": list(form.buttons),
            "moves": list(form.moves),
            "layouts": {str(card): [*map(grouping, shown)] for card, shown in form.layouts.items()},
        },
        "state": attempt.state,
        "tries": len(answers),
        "given": answers[-1][0] if answers else "",
        "remark": remark_page(question, attempt.remark),
        "figure": figure_scene(figure) if figure else None,
        "quiz": quiz if is_quiz else None,
        "canStartAgain": bool(firsts) and (is_quiz or attempt.name is not None),
        "notice": not_saved("Your answers", attempt.not_kept) if attempt.not_kept else "",
    }
