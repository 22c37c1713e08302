"""Pictures of records and reviews, and a review as a page of its own."""

from collections.abc import Iterable
from html import escape

from gin_widget.coaching.grading import TOPICS
from gin_widget.coaching.review import Decision, Review
from gin_widget.display.charts import Plot
from gin_widget.display.felt import CHALK, Felt
from gin_widget.display.pictures import picture, view_picture
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.sentences import counted, signed
from gin_widget.players.expert.network import expert_version
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point

_STYLE = """
:root { color-scheme: light dark }
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 system-ui, sans-serif }
table { border-collapse: collapse; margin: 1em 0 }
th, td { padding: .2em .8em; border-bottom: 1px solid #8886; text-align: left; vertical-align: top }
blockquote, td { overflow-wrap: anywhere; white-space: pre-wrap }
blockquote { margin: .5em 0; padding-left: 1em; border-left: 3px solid #8888 }
"""


def _text(tag: str, text: object) -> str:
    printable = str(text).encode("utf-8", "replace").decode()
    # Jupyter would set anything between two dollar signs as mathematics.
    return f"<{tag}>{escape(printable).replace('$', '<span>$</span>')}</{tag}>"


def _table(heads: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = ["".join(_text("th", head) for head in heads)]
    lines += ("".join(_text("td", cell) for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _comment(point: Point) -> str:
    return _text("blockquote", point.comment) if point.comment else ""


@picture.register
def point_picture(point: Point, remark: str = "") -> str:
    """The table just after a move, from the mover's seat if that is known."""
    seat = point.seat if isinstance(point, Node) else 0
    return view_picture(point.board.views[seat] or point.board.any_view, remark) + _comment(point)


@picture.register
def _record(record: Record) -> str:
    names = record.names
    rows = [
        (
            number,
            len(round_.mainline),
            *((names[line.winner], line.points) if line and line.winner is not None else ("", "")),
            line.kind or "" if line else "unfinished",
        )
        for number, round_ in enumerate(record.rounds, start=1)
        for line in [round_.result]
    ]
    return _text("p", repr(record)[1:-1]) + _table(
        ("Round", "Moves", "Winner", "Points", "Ending"), rows
    )


@picture.register
def _decision(decision: Decision) -> str:
    verdict = (
        f"Round {decision.round}, move {decision.number}: "
        f"{decision.move} ({decision.grade}). {decision.reason}"
    )
    return view_picture(decision.view) + _text("p", in_symbols(verdict))


def summary_rows(review: Review) -> list[list[str]]:
    """A line for each figure, and a column for each player."""
    summaries = list(review.summaries.values())

    def loss(points: float | None) -> str:
        return "–" if points is None else f"{points:.2f}"

    return [
        ["Mistakes", *(f"{one.mistakes} of {one.decisions}" for one in summaries)],
        ["Loss per decision", *(loss(one.loss_per_decision) for one in summaries)],
        *(
            [f"… in {topic}s", *(loss(one.by_topic[topic]) for one in summaries)]
            for topic in TOPICS
        ),
        ["Points from skill", *(signed(one.skill) for one in summaries)],
        ["Points from luck", *(signed(one.luck) for one in summaries)],
    ]


def _summary(review: Review) -> str:
    names = [one.name for one in review.summaries.values()]
    return _table(["", *names], summary_rows(review)) + "".join(
        _text("p", note) for note in review.notes
    )


def _graph(review: Review, rounds: range) -> str:
    felt = Felt()
    graphs = [review.graph(number) for number in rounds]
    widths = [moments[-1].number + 3 if moments else 0 for moments in graphs]
    reach = 20 * max(
        (int(abs(one.points) // 20) + 1 for moments in graphs for one in moments), default=1
    )
    felt.line("Expected points, with each mistake ringed", bold=True)
    caption = f"Round {rounds[0]}" if len(rounds) == 1 else f"Rounds {rounds[0]} to {rounds[-1]}"
    plot = Plot(felt, sum(widths), {n: f"{n:+}" if n else "0" for n in (-reach, 0, reach)}, caption)
    start = 0
    for moments, width in zip(graphs, widths, strict=True):
        plot.line([(start + one.number, one.points) for one in moments])
        for one in (one for one in moments if one.mistake):
            x, y = plot.at(start + one.number, one.points)
            felt.shape(
                f'<circle cx="{x:.0f}" cy="{y:.0f}" r="8" fill="#c3262e" '
                f'stroke="{CHALK}" stroke-width="3"/>'
            )
        start += width
    mistakes = sum(one.mistake is not None for moments in graphs for one in moments)
    return felt.html(
        "A graph of the expected points, move by move",
        f"{caption}: {counted(mistakes, 'mistake')}.",
    )


@picture.register
def _review(review: Review) -> str:
    worst = [
        (one.round, in_symbols(str(one.move)), f"{one.loss:.1f}", in_symbols(one.reason))
        for one in review.mistakes[:5]
    ]
    graph = _graph(review, range(1, len(review.record.rounds) + 1))
    return (
        _summary(review)
        + graph
        + (_table(("Round", "Played", "Loss", "Why"), worst) if worst else "")
    )


def _round_section(review: Review, number: int) -> str:
    round_ = review.record.rounds[number - 1]
    names = review.record.names
    decisions = {one.node: one for one in review.decisions if one.round == number}
    parts = [
        _text("h2", f"Round {number}"),
        _comment(round_),
        _graph(review, range(number, number + 1)),
    ]
    for one in (one for one in decisions.values() if one.verdict.is_mistake):
        parts += [_text("h3", f"{names[one.seat]}, move {one.number}"), _decision(one)]
    rows = [
        (
            at,
            names[node.seat],
            in_symbols(f"{node.move}{node.mark or ''}"),
            *((one.grade, f"{one.loss:.1f}") if one else ("", "")),
            node.comment,
        )
        for at, node in enumerate(round_.mainline, start=1)
        for one in [decisions.get(node)]
    ]
    moves = _table(("", "Player", "Move", "Grade", "Loss", "Comment"), rows)
    is_open = " open" if any(node.comment for node in round_.mainline) else ""
    return "".join(parts) + f"<details{is_open}><summary>Every move</summary>{moves}</details>"


def review_page(review: Review) -> str:
    title = "Gin Rummy review: {} against {}".format(*review.record.names)
    tags = "; ".join(f"{name}: {value}" for name, value in review.record.tags.items())
    sections = (_round_section(review, number + 1) for number in range(len(review.record.rounds)))
    method = (
        f"Judged by gin-widget's Expert {expert_version()}, "
        "on what each player could know at the time. "
        "A loss is an estimate, in points."
    )
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{_text('title', title.replace('$', '＄'))}<style>{_STYLE}</style>"
        f"{_text('h1', title)}{_text('p', tags)}{_summary(review)}"
        f"{_text('p', method)}{''.join(sections)}</html>\n"
    )
