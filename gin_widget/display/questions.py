"""A question as a picture, and a quiz as a worksheet to print."""

from collections.abc import Sequence

from gin_widget.coaching.exercises.question import Question, Remark, Row
from gin_widget.display.deck_map import draw_map
from gin_widget.display.felt import Fan, Felt
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.display.reasoning import pointed_at
from gin_widget.display.sprite import definitions_for
from gin_widget.engine.cards.card import spell
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.wording.sentences import capitalised
from gin_widget.live.scenes.exercise import remark_page


def _drawn(question: Question, remark: Remark | None, felt: Felt) -> Felt:
    shown = remark_page(question, remark or Remark(""))
    for row in question.rows:
        if row.title:
            felt.line(row.title)
        felt.row(*pointed_at(shown, [Fan(group.cards, group.caption) for group in row.groups]))
    if shown["deck"]:
        draw_map(felt, shown["deck"])
    return felt


def _described(rows: Sequence[Row]) -> str:
    lines = (
        f"{row.title or 'Cards'}: {spell(card for group in row.groups for card in group.cards)}"
        for row in rows
    )
    return in_symbols("; ".join(lines))


def _choices(question: Question) -> str:
    return f"({' / '.join(question.form.buttons)})" if question.kind == "choice" else ""


@picture.register
def question_picture(question: Question, *after: str) -> str:
    """Draw a question. The picture does not give the answer away."""
    felt = Felt()
    felt.line("Exercise", bold=True)
    words = [*question.facts, question.prompt, _choices(question), *after]
    return _drawn(question, None, felt).html(
        _described(question.rows) or "An exercise", in_symbols(" ".join(filter(None, words)))
    )


def rows_picture(rows: Sequence[Row]) -> str:
    """Draw the cards that a page of a lesson shows."""
    felt = Felt()
    for row in rows:
        if row.title:
            felt.line(row.title)
        felt.row(*(Fan(group.cards, group.caption) for group in row.groups))
    return felt.html(_described(rows), "")


def worksheet(title: str, questions: Sequence[Question], answers: bool) -> str:
    items = [
        {
            "prompt": question.prompt,
            "facts": question.facts,
            "choices": question.form.buttons if question.form.mode == "choice" else (),
            "cards": _drawn(
                question, question.explanation if answers else None, Felt(on_paper=True)
            ).inline(),
            "described": _described(question.rows),
            "answer": question.explanation.text if answers else None,
            "short": "" if question.kind == "choice" else in_symbols(capitalised(question.answer)),
        }
        for question in questions
    ]
    faces = definitions_for("".join(str(item["cards"]) for item in items))
    expert_speaks = any(question.kind in ("draw", "discard", "knock") for question in questions)
    page = filled(
        "worksheet",
        title=title,
        items=items,
        answers=answers,
        card_faces=faces,
        expert_speaks=expert_speaks,
    )
    return str(page)
