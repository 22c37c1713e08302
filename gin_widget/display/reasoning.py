"""Pictures of the computer's reasoning: the table, the map of the deck, and any figure."""

from gin_widget.display.charts import draw_figure
from gin_widget.display.deck_map import draw_map
from gin_widget.display.felt import Fan, Felt
from gin_widget.display.pictures import fans, picture
from gin_widget.engine.cards.card import Card, read_cards
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import games_in_words
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.steps.step import Step
from gin_widget.explain.wording.reasons import Reason
from gin_widget.live.scenes.reasoning import Page, page
from gin_widget.situations.views import what_if_of


def pointed_at(shown: Page, row: list[Fan]) -> list[Fan]:
    """Returns the fans with a reason's move raised, and the other cards of its opening ringed."""
    raised, ringed = read_cards(shown["raised"]), read_cards(shown["ringed"])
    return [fan._replace(raised=raised, ringed=[*fan.ringed, *ringed]) for fan in row]


def _draw_table(felt: Felt, view: View, shown: Page) -> None:
    if any(view.score):
        felt.line(
            f"The score is {games_in_words(view.scoreboard, view.seat)}, playing to "
            f"{view.rules.target}"
        )
    if view.doubled:
        felt.line("This hand is doubled")
    known = sorted(view.opponent_known)
    backs: list[Card | None] = [None] * (view.opponent_size - len(known))
    if view.shown:
        theirs = fans(view.public.open_melds, view.shown.unmatched)
    else:
        theirs = [
            Fan([*backs, *known], "Their hand"),
            Fan([None], f"Stock {view.stock_size}"),
            Fan(view.public.pile[-1:], "Pile"),
        ]
    layout = view.hand.layouts()[0]
    felt.row(*pointed_at(shown, theirs))
    felt.row(*pointed_at(shown, fans(layout.melds, layout.unmatched)))


@picture.register
def reason_picture(reason: Reason, remark: str = "") -> str:
    felt, view, shown = Felt(), reason.view, page(reason)
    if isinstance(reason, Step):
        felt.line(reason.heading, bold=True)
    _draw_table(felt, view, shown)
    described = [f"The hand is {view.hand.layouts()[0]}"]
    if shown["deck"]:
        described.append(draw_map(felt, shown["deck"]))
    if isinstance(reason, Step):
        described += filter(None, (draw_figure(felt, figure) for figure in reason.figures))
    if rule := reason.principle:
        remark = f"{rule.name} (lesson {rule.lesson}): {rule.text} {remark}".strip()
    if what_if := what_if_of(view):
        remark = f"{remark} What if: {'; '.join(what_if.clauses)}."
    return felt.html(
        in_symbols("; ".join(described)), in_symbols(f"{reason.text} {remark}".strip())
    )


@picture.register
def _analysis(analysis: Analysis) -> str:
    return reason_picture(analysis.choice, " ".join(analysis.notes))
