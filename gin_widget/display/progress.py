"""A player's costliest habits, each with its worst example."""

from gin_widget.coaching.leaks import Habits, Leak
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.display.reasoning import reason_picture
from gin_widget.explain.wording.sentences import capitalised

_TRENDS = {
    "better": "It is getting better",
    "worse": "It is getting worse",
    "steady": "It shows no clear change",
}


def cost_in_words(leak: Leak) -> str:
    cost = f"{leak.loss_per_match:.1f} points a match, from {leak.times} moves."
    if leak.trend is None or leak.halves is None:
        return cost
    return (
        f"{cost} {_TRENDS[leak.trend]}: {leak.halves[0]:.1f} earlier, and "
        f"{leak.halves[1]:.1f} lately."
    )


@picture.register
def _habits(habits: Habits) -> str:
    leaks = [
        (
            capitalised(one.habit),
            cost_in_words(one),
            one.advice,
            reason_picture(one.examples[0].verdict.why),
        )
        for one in habits.leaks
    ]
    return filled("progress", summary=habits.summary, leaks=leaks)
