"""The scene of an exercise. It holds nothing of the answer until the answer is to be shown."""

from collections.abc import Sequence
from typing import Any

from gin_widget.coaching.exercises.question import Row
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt, State
from gin_widget.engine.cards.card import spell
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.live.scenes.reasoning import figure_scene, page_of
from gin_widget.live.scenes.round import grouping


def rows_scene(rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [
        {
            "title": row.title,
            "groups": [
                {"cards": spell(group.cards), "caption": group.caption} for group in row.groups
            ],
        }
        for row in rows
    ]


def exercise_scene(attempt: QuizAttempt, is_quiz: bool) -> dict[str, Any]:
    question, form = attempt.question, attempt.question.form
    figure = question.figure if attempt.state in (State.RIGHT, State.SOLUTION) else None
    firsts = [work.scores for work in attempt.answered]
    quiz = {
        "total": attempt.total,
        "score": sum(firsts),
        "answered": len(firsts),
        "finished": attempt.is_finished,
    }
    return {
        "widget": "exercise",
        "number": attempt.number,
        "prompt": question.prompt,
        "facts": question.facts,
        "rows": rows_scene(question.rows),
        "form": {
            "mode": form.mode,
            "buttons": form.buttons,
            "layouts": {str(card): [*map(grouping, shown)] for card, shown in form.layouts.items()},
        },
        "state": str(attempt.state),
        "isAnswered": bool(attempt.work.answers),
        "remark": page_of(*attempt.remark),
        "figure": figure_scene(figure) if figure else None,
        "quiz": quiz if is_quiz else None,
        "canStartAgain": bool(firsts) and (is_quiz or attempt.name is not None),
        "notice": not_saved("Your answers", attempt.not_kept) if attempt.not_kept else "",
    }
