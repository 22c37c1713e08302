"""Pictures of records and reviews."""

from gin_widget.coaching.review import Decision, Findings
from gin_widget.coaching.summaries import summary_rows
from gin_widget.display.charts import Plot
from gin_widget.display.felt import CHALK, Felt
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture, view_picture
from gin_widget.display.reasoning import reason_picture
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.wording.sentences import counted
from gin_widget.live.scenes.portraits import known_by
from gin_widget.live.study.notes import comment_in_symbols
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point


@picture.register
def point_picture(point: Point, remark: str = "") -> str:
    """The table just after a move, from the mover's seat if that is known."""
    seat = point.seat if isinstance(point, Node) else 0
    view = point.views[seat] or point.views[1 - seat]
    players = (
        [known_by(name, seat) for seat, name in enumerate(point.board.names())] if view else []
    )
    return filled(
        "point",
        cards=view_picture(view, remark, players) if view else f"{repr(point)[1:-1]}. {remark}",
        comment=comment_in_symbols(point.comment),
        expert_note=in_symbols(point.expert_note) if isinstance(point, Node) else "",
    )


@picture.register
def record_picture(record: Record, remark: str = "") -> str:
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
    totals = ", {} to {}".format(*record.result.totals) if record.result else ""
    heading = f"{names[0]} against {names[1]}: {counted(len(rows), 'hand')}{totals}"
    return filled("record", heading=heading, rows=rows, remark=remark)


@picture.register
def _decision(decision: Decision) -> str:
    return filled("decision", cards=reason_picture(decision.verdict.why), one=decision)


def graph_picture(review: Findings, rounds: range, seat: int | None = None) -> str:
    felt = Felt()
    graphs = [review.graph(number, seat) for number in rounds]
    widths = [moments[-1].number + 3 if moments else 0 for moments in graphs]
    reach = 20 * max(
        (int(abs(one.points) // 20) + 1 for moments in graphs for one in moments), default=1
    )
    felt.line("Expected points, with each mistake ringed", bold=True)
    caption = f"Hand {rounds[0]}" if len(rounds) == 1 else f"Hands {rounds[0]} to {rounds[-1]}"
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
def _review(review: Findings) -> str:
    worst = [
        (
            one.round,
            in_symbols(str(one.move)),
            f"{one.loss:.1f}",
            in_symbols(one.reason),
            str(one.principle or ""),
        )
        for one in review.mistakes[:5]
    ]
    graph = graph_picture(review, range(1, len(review.record.rounds) + 1))
    return filled("review", review=review, figures=summary_rows(review), graph=graph, worst=worst)
