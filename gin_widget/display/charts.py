"""Bars and line charts."""

from collections.abc import Sequence

from gin_widget.display.felt import CHALK, GOLD, MARGIN, Felt
from gin_widget.display.pictures import fans
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.steps.step import Bars, Curves, Figure, Grid

_SOFT = "#8fc7a8"


def _draw_bars(felt: Felt, figure: Bars) -> None:
    labels = [in_symbols(bar.label) for bar in figure.bars]
    left = MARGIN + 13 * max(map(len, labels)) + 14
    span = 360
    sizes = [0, *(bar.size for bar in figure.bars)]
    least = min(sizes)
    scale = span / (max(sizes) - min(sizes) or 1)
    for label, bar in zip(labels, figure.bars, strict=True):
        felt.text(label, MARGIN, felt.y + 18, bold=bar.chosen)
        start = left + (min(bar.size, 0) - least) * scale
        felt.box(start, felt.y, max(abs(bar.size) * scale, 2), 24, GOLD if bar.chosen else _SOFT)
        felt.text(bar.caption, left + span + 16, felt.y + 18, bold=bar.chosen)
        felt.y += 36
    felt.y += 2


class Plot:
    """Axes on a felt, with a rule and a label at each of the given heights."""

    WIDTH, HEIGHT, LEFT = 760, 260, 96

    def __init__(self, felt: Felt, last_x: float, marks: dict[float, str], caption: str) -> None:
        self._felt = felt
        self._top = felt.y + 10
        self._last_x = last_x or 1
        self._low, self._high = min(marks), max(marks)
        for height, label in marks.items():
            y = self.at(0, height)[1]
            felt.box(self.LEFT, y, self.WIDTH, 1, CHALK, opacity=0.35)
            felt.text(label, self.LEFT - 12, y + 7, anchor="end")
        felt.y += self.HEIGHT + 26
        felt.text(caption, self.LEFT + self.WIDTH, felt.y + 16, anchor="end")
        felt.y += 34

    def at(self, x: float, y: float) -> tuple[float, float]:
        up = (min(max(y, self._low), self._high) - self._low) / (self._high - self._low)
        return self.LEFT + self.WIDTH * x / self._last_x, self._top + self.HEIGHT * (1 - up)

    def _points(self, points: Sequence[tuple[float, float]]) -> str:
        return " ".join("{:.0f},{:.0f}".format(*self.at(*point)) for point in points)

    def line(self, points: Sequence[tuple[float, float]], colour: str = GOLD) -> None:
        self._felt.shape(
            f'<polyline points="{self._points(points)}" fill="none" stroke="{colour}" '
            'stroke-width="4" stroke-linejoin="round"/>'
        )

    def area(self, points: Sequence[tuple[float, float]]) -> None:
        self._felt.shape(f'<polygon points="{self._points(points)}" opacity=".25"/>')


def _draw_curves(felt: Felt, curves: Curves) -> None:
    values = [value for line in curves.lines.values() for value in line]
    low, high = 10 * int(min(*values, 0) // 10), 10 * -int(-max(*values, 1) // 10)
    first, last = curves.stocks[0], curves.stocks[-1]
    felt.line("Expected points, by the cards left in the stock", bold=True)
    levels: dict[float, str] = {n: f"{n:+}".replace("-", "−") if n else "0" for n in (low, 0, high)}
    plot = Plot(felt, first - last, levels, "")
    for (name, line), colour in zip(curves.lines.items(), (GOLD, "#7fd0ff"), strict=True):
        plot.line(
            [(first - stock, value) for stock, value in zip(curves.stocks, line, strict=True)],
            colour,
        )
        x, y = plot.at(0, line[0])
        is_higher = line[0] == max(other[0] for other in curves.lines.values())
        felt.text(name, x + 8, y - 12 if is_higher else y + 30, colour=colour)
    for stock in curves.stocks:
        felt.text(str(stock), plot.at(first - stock, 0)[0], felt.y - 24, anchor="middle")


def draw_figure(felt: Felt, figure: Figure) -> str:
    """Draw a figure, and return it in words. A grid is skipped, since the deck's map shows it."""
    if isinstance(figure, Bars):
        _draw_bars(felt, figure)
        return "; ".join(f"{bar.label}: {bar.caption}" for bar in figure.bars)
    if isinstance(figure, Grid):
        return ""
    if isinstance(figure, Curves):
        _draw_curves(felt, figure)
        return "a chart of knocking against waiting, as the stock runs down"
    felt.line(figure.caption, bold=True)
    for layout in figure.layouts:
        felt.row(*fans(layout.melds, layout.unmatched))
    return f"{figure.caption}: {'; or '.join(map(str, figure.layouts))}"


def running_rate(points: Sequence[tuple[int, float, float, float]], sentence: str) -> str:
    """A win rate and its interval as the matches mount up: (matches, rate, low, high)."""
    felt, total = Felt(), points[-1][0]
    felt.line("Win rate so far, with its 95% interval", bold=True)
    plot = Plot(felt, total, {n / 4: f"{n / 4:.0%}" for n in range(5)}, f"{total:,} matches")
    plot.area([(n, low) for n, _, low, _ in points] + [(n, high) for n, _, _, high in points[::-1]])
    plot.line([(count, rate) for count, rate, _, _ in points])
    return felt.html("A chart of the win rate as the matches were played", sentence)


def ratings_chart(ratings: Sequence[tuple[str, float, float, float]], sentence: str) -> str:
    """Return a chart of ratings on their intervals, from (name, rating, low, high) for each."""
    felt, span = Felt(), 420
    labels = [name if len(name) <= 20 else f"{name[:19]}…" for name, *_ in ratings]
    left = MARGIN + 13 * max(map(len, labels)) + 14
    least, most = min(one[2] for one in ratings), max(one[3] for one in ratings)
    scale = span / (most - least or 1)
    for label, (_, rating, low, high) in zip(labels, ratings, strict=True):
        felt.text(label, MARGIN, felt.y + 18)
        felt.box(left, felt.y + 11, span, 1, CHALK, opacity=0.35)
        felt.box(left + (low - least) * scale, felt.y + 5, (high - low) * scale, 14, _SOFT)
        felt.box(left + (rating - least) * scale - 2, felt.y, 5, 24, GOLD)
        felt.text(f"{rating:.0f} ({low:.0f} to {high:.0f})", left + span + 16, felt.y + 18)
        felt.y += 36
    in_words = "; ".join(f"{name}: {rating:.0f}" for name, rating, *_ in ratings)
    return felt.html(f"A chart of the ratings. {in_words}", sentence)
