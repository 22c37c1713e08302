"""A player's costliest habits, each with its worst example."""

from gin_widget.coaching.leaks import Habits
from gin_widget.coaching.summaries import advice_in_words, cost_in_words
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.display.reasoning import reason_picture


@picture.register
def _habits(habits: Habits) -> str:
    leaks = [
        (
            one.principle.name,
            cost_in_words(one),
            advice_in_words(one),
            reason_picture(one.examples[0].verdict.why),
        )
        for one in habits.leaks
    ]
    return filled("progress", summary=habits.summary, leaks=leaks)
