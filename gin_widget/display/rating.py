"""A rating over time, beside the levels."""

from markupsafe import Markup

from gin_widget.coaching.rating.history import Rating
from gin_widget.display.charts import Plot
from gin_widget.display.felt import CHALK, GOLD, Felt
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.players.rating_scale import shipped_scale

_MOST_POINTS, _MOST_DOTS = 200, 40


@picture.register
def _rating(rating: Rating) -> str:
    rows = [row for row in rating.rows() if row["rating"]]
    chart = Markup()
    if rows:
        step = -(-len(rows) // _MOST_POINTS)
        points = [(at, row["rating"], row["low"], row["high"]) for at, row in enumerate(rows)]
        first, last = rows[0]["date"], rows[-1]["date"]
        dates = f", {first} to {last}" if first and first != last else f", {last}" if last else ""
        chart = Markup(_chart(points[::-step][::-1], f"After each match{dates}", rating.summary))
    sentences = rating.notes if rows else [rating.summary, *rating.notes]
    return filled("rating", chart=chart, text=" ".join(sentences))


def _chart(points: list[tuple[int, int, int, int]], caption: str, summary: str) -> str:
    felt, levels = Felt(), shipped_scale().levels
    felt.line(f"Rating {points[-1][1]}, with its 95% interval", bold=True)
    bottom = min(min(low for _, _, low, _ in points), levels["easy"] - 100) // 100 * 100
    marks: dict[float, str] = {value: str(value) for value in (bottom, *levels.values())}
    ceiling = max(levels["expert"], *(high for *_, high in points))
    plot = Plot(felt, points[-1][0], marks | {ceiling: marks.get(ceiling, "")}, caption)
    for name, value in levels.items():
        y = plot.at(0, value)[1] + 7
        felt.text(name.title(), plot.LEFT + plot.WIDTH + 16, y, colour=CHALK)
    if len(points) == 1:  # a band across the whole width
        points = [(at, *points[0][1:]) for at in (0, 1)]
    plot.area([(x, low) for x, _, low, _ in points] + [(x, high) for x, *_, high in points[::-1]])
    plot.line([(x, value) for x, value, *_ in points])
    for x, value, *_ in points if 2 < len(points) <= _MOST_DOTS else points[-1:]:
        across, down = plot.at(x, value)
        felt.shape(f'<circle cx="{across:.0f}" cy="{down:.0f}" r="6" fill="{GOLD}"/>')
    return felt.html("A chart of the rating over time, beside Easy, Standard and Expert", summary)
