"""A player's costliest habits, each with its worst example."""

from gin_widget.coaching.leaks import Habits
from gin_widget.coaching.summaries import cost_in_words
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.display.reasoning import reason_picture
from gin_widget.explain.wording.sentences import capitalised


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
