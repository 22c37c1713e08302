"""Pictures of the computer's reasoning."""

from gin_widget.display.charts import draw_bars, draw_grid
from gin_widget.display.felt import Felt
from gin_widget.display.pictures import fans, picture
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.analysis import Analysis
from gin_widget.explain.steps import Bars, Grid, Step


@picture.register
def step_picture(step: Step, remark: str = "") -> str:
    felt, figure = Felt(), step.figure
    felt.line(step.title, bold=True)
    if step.hand:
        felt.row(*fans(step.hand.melds, step.hand.unmatched))
    if isinstance(figure, Bars):
        draw_bars(felt, figure)
        alt = "; ".join(f"{bar.label}: {bar.caption}" for bar in figure.bars)
    elif isinstance(figure, Grid):
        draw_grid(felt, figure)
        alt = "the 52 cards, suit by rank, each marked with where it is"
    else:
        for layout in figure.layouts:
            felt.row(*fans(layout.melds, layout.unmatched))
        alt = "; or ".join(map(str, figure.layouts))
    return felt.html(f"{step.title}: {alt}", in_symbols(f"{step.text} {remark}".strip()))


@picture.register
def _analysis(analysis: Analysis) -> str:
    return step_picture(analysis.steps[-1], " ".join(analysis.notes))
