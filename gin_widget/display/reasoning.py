"""Pictures of the computer's reasoning: the table with its marks, and any figure below."""

from collections.abc import Sequence

from gin_widget.display.charts import draw_figure
from gin_widget.display.felt import MARGIN, Fan, Felt
from gin_widget.display.pictures import fans, picture
from gin_widget.engine.cards.card import Card
from gin_widget.engine.scoring.scoreboard import games_in_words
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.facts.fact import Mark, Role
from gin_widget.explain.steps.step import Step
from gin_widget.explain.wording.reasons import Reason
from gin_widget.situations.views import what_if_of

# js/src/marks.ts says the same on the live table.
_LEGEND = {
    Role.CHOSEN: "the move",
    Role.RIVAL: "in question",
    Role.PARTNER: "involved",
    Role.DEAD: "dead",
    Role.TAKEN: "they took",
    Role.REFUSED: "they refused",
    Role.OUT: "would help",
    Role.THEIRS: "they may hold",
}
_IN_A_LINE = 4


def draw_table(felt: Felt, reason: Reason) -> None:
    """Of the pile, only the top and the cards that are marked."""
    view, marks = reason.view, reason.marks
    if any(view.score):
        felt.line(
            f"The score is {games_in_words(view.scoreboard, view.seat)}, of {view.rules.target}"
        )
    if view.doubled:
        felt.line("This hand is doubled")
    known = sorted(view.opponent_known)
    backs: list[Card | None] = [None] * (view.opponent_size - len(known))
    if view.shown:
        felt.row(*_with(marks, fans(view.public.open_melds, view.shown.unmatched)))
    else:
        top = felt.y
        named = {mark.card for mark in marks}
        under = [card for card in view.discards if card in named]
        piles = [
            Fan([None], f"Stock {view.stock_size}"),
            Fan([*under, *view.public.pile[-1:]], "Pile"),
        ]
        felt.row(*_with(marks, [Fan([*backs, *known], "Their hand"), *piles]))
        x = MARGIN + 10
        for mark in [mark for mark in marks if mark.role is Role.THEIRS][: max(len(backs) - 2, 3)]:
            x = felt.faint(mark, x, top + 56)
    layout = view.hand.layouts()[0]
    felt.row(*_with(marks, fans(layout.melds, layout.unmatched)))
    draw_legend(felt, marks)


def draw_legend(felt: Felt, marks: Sequence[Mark]) -> None:
    roles = [role for role in Role if any(mark.role is role for mark in marks)]
    for at, role in enumerate(roles):
        x, y = MARGIN + at % _IN_A_LINE * 205, felt.y + at // _IN_A_LINE * 38
        felt.badge(role, x, y)
        felt.text(_LEGEND[role], x + 40, y + 23, size=19)
    felt.y += 38 * -(-len(roles) // _IN_A_LINE) + 8


def _with(marks: tuple[Mark, ...], row: list[Fan]) -> list[Fan]:
    return [fan._replace(marks=marks) for fan in row]


@picture.register
def reason_picture(reason: Reason, remark: str = "") -> str:
    felt, view = Felt(), reason.view
    if isinstance(reason, Step):
        felt.line(reason.title, bold=True)
    draw_table(felt, reason)
    described = [f"I hold {view.hand.layouts()[0]}"]
    described += [f"{mark.card}: {_LEGEND[mark.role]}" for mark in reason.marks]
    if isinstance(reason, Step):
        described += [draw_figure(felt, figure) for figure in reason.figures]
    if what_if := what_if_of(view):
        remark = f"{remark} What if: {'; '.join(what_if.clauses)}."
    return felt.html(
        in_symbols("; ".join(described)), in_symbols(f"{reason.text} {remark}".strip())
    )


@picture.register
def _analysis(analysis: Analysis) -> str:
    return reason_picture(analysis.choice, " ".join(analysis.notes))
