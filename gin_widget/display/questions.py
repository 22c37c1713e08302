"""A question as a picture, without its answer."""

from gin_widget.coaching.exercises.question import Question
from gin_widget.display.felt import Fan, Felt
from gin_widget.display.pictures import picture
from gin_widget.engine.cards import spell
from gin_widget.engine.text.cards import in_symbols


@picture.register
def question_picture(question: Question, remark: str = "") -> str:
    felt = Felt()
    felt.line("Exercise", bold=True)
    for row in question.rows:
        if row.title:
            felt.line(row.title)
        felt.row(*(Fan(group.cards, group.caption) for group in row.groups))
    alt = "; ".join(
        f"{row.title or 'Cards'}: {spell(card for group in row.groups for card in group.cards)}"
        for row in question.rows
    )
    choices = f"({' / '.join(question.form.buttons)})" if question.kind == "choice" else ""
    return felt.html(
        alt or "An exercise",
        in_symbols(" ".join(filter(None, [*question.facts, question.prompt, choices, remark]))),
    )
