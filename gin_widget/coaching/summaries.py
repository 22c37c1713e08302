"""The figures of a review and of a habit, in words that a picture and a widget both show."""

from gin_widget.coaching.course import LESSONS
from gin_widget.coaching.leaks import Leak
from gin_widget.coaching.review import Findings
from gin_widget.coaching.verdict import TOPICS
from gin_widget.explain.wording.sentences import signed

_TRENDS = {
    "better": "It is getting better: {:.1f} points a match earlier, and {:.1f} lately.",
    "worse": "It is getting worse: {:.1f} points a match earlier, and {:.1f} lately.",
    "steady": "It costs about as much lately as it did earlier.",
    None: "It varies too much from match to match to show a trend yet.",
}


def cost_in_words(leak: Leak) -> str:
    cost = (
        f"Breaking it costs {leak.loss_per_match:.1f} points a match, and has happened "
        f"{leak.times} times."
    )
    return f"{cost} {_TRENDS[leak.trend].format(*leak.halves)}" if leak.halves else cost


def advice_in_words(leak: Leak) -> str:
    number = leak.principle.lesson
    return f"{leak.advice} See lesson {number}, “{LESSONS[number - 1].title}”."


def summary_rows(review: Findings) -> list[list[str]]:
    """A line for each figure, and a column for each player."""
    summaries = list(review.summaries.values())

    def loss(points: float | None) -> str:
        return "–" if points is None else f"{points:.2f}"

    account = {"Points given away": [f"{review.given_away(seat):.1f}" for seat in review.seats]}
    if review.judges_both:
        account = {
            "Points from skill": [signed(one.skill) for one in summaries],
            "Points from luck": [signed(one.luck) for one in summaries],
        }
    return [
        ["Points won or lost", *(f"{one.points:+}".replace("-", "−") for one in summaries)],
        ["Mistakes", *(f"{one.mistakes} of {one.decisions}" for one in summaries)],
        ["Loss per decision", *(loss(one.loss_per_decision) for one in summaries)],
        *(
            [f"… in {topic}s", *(loss(one.by_topic[topic]) for one in summaries)]
            for topic in TOPICS
        ),
        *([name, *figures] for name, figures in account.items()),
    ]
