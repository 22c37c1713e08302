"""A question as a picture, and a quiz as a worksheet to print."""

from collections.abc import Sequence

from gin_widget.coaching.exercises.question import Question, Remark
from gin_widget.display.felt import Fan, Felt
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.display.reasoning import draw_legend
from gin_widget.display.sprite import definitions_for
from gin_widget.engine.cards.card import spell
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.facts.fact import Mark, Role, one_mark_a_card
from gin_widget.explain.wording.sentences import capitalised


def _drawn(question: Question, remark: Remark | None, felt: Felt) -> Felt:
    marks: Sequence[Mark] = ()
    if remark:
        marks = one_mark_a_card(
            [*remark.moves, *(mark for fact in remark.facts for mark in fact.marks)]
        )
    for row in question.rows:
        if row.title:
            felt.line(row.title)
        felt.row(*(Fan(group.cards, group.caption, marks=marks) for group in row.groups))
    draw_legend(felt, [mark for mark in marks if mark.role is not Role.THEIRS])
    return felt


def _described(question: Question) -> str:
    return "; ".join(
        f"{row.title or 'Cards'}: {spell(card for group in row.groups for card in group.cards)}"
        for row in question.rows
    )


def _choices(question: Question) -> str:
    return f"({' / '.join(question.form.buttons)})" if question.kind == "choice" else ""


@picture.register
def question_picture(question: Question, after: str = "", remark: Remark | None = None) -> str:
    """Draw a question. The picture does not give the answer away, unless the remark does."""
    felt = Felt()
    felt.line("Exercise", bold=True)
    words = [*question.facts, question.prompt, _choices(question), after]
    return _drawn(question, remark, felt).html(
        _described(question) or "An exercise", in_symbols(" ".join(filter(None, words)))
    )


def worksheet(title: str, questions: Sequence[Question], answers: bool) -> str:
    items = [
        {
            "prompt": question.prompt,
            "facts": question.facts,
            "choices": question.form.buttons if question.form.mode == "choice" else (),
            "cards": _drawn(
                question, question.explanation if answers else None, Felt(on_paper=True)
            ).inline(),
            "described": _described(question),
            "answer": question.explanation.text if answers else None,
            "short": "" if question.kind == "choice" else in_symbols(capitalised(question.answer)),
        }
        for question in questions
    ]
    faces = definitions_for("".join(str(item["cards"]) for item in items))
    return str(filled("worksheet", title=title, items=items, answers=answers, card_faces=faces))
