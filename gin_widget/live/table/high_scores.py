"""The High scores panel, from the saved matches."""

from collections import Counter
from collections.abc import Callable

from gin_widget.coaching.leaks import EXAMPLES, habits_in, own_matches
from gin_widget.coaching.summaries import advice_in_words, cost_in_words
from gin_widget.engine.rules import in_brief
from gin_widget.library.saved_matches import SavedMatch, saved_matches, whose
from gin_widget.live.scenes.high_scores import HabitsScene, HighScores, ListedMatch
from gin_widget.players.levels import ADAPTIVE

PAGE = 10
_SECONDS_OF_READING = 1.0
_BEST, _MOST_OPPONENTS = 3, 8


def high_scores(page: int, can_resume: Callable[[SavedMatch], bool]) -> HighScores:
    matches = saved_matches()
    pages = max(-(-len(matches) // PAGE), 1)
    page = min(max(page, 0), pages - 1)

    def line(saved: SavedMatch) -> ListedMatch:
        start = ", head start {} to {}".format(*saved.head_start) if any(saved.head_start) else ""
        return {
            "name": saved.name,
            "date": saved.date[:10],
            "who": whose(saved),
            "rules": in_brief(saved.rules) + start,
            "points": saved.totals or saved.score,
            "status": saved.status,
            "aids": list(saved.aids),
            "canResume": can_resume(saved),
        }

    finished = [saved for saved in matches if saved.totals and not saved.player]
    counts = Counter((_opponent(saved), saved.status) for saved in finished)
    opponents = [name for name, _ in Counter(map(_opponent, finished)).most_common(_MOST_OPPONENTS)]
    won = sorted(
        (saved for saved in finished if saved.status == "won"),
        key=lambda saved: saved.totals or (),
        reverse=True,
    )
    return {
        "matches": [line(saved) for saved in matches[::-1][page * PAGE :][:PAGE]],
        "page": page,
        "pages": pages,
        "best": [line(saved) for saved in won[:_BEST]],
        "against": [
            (name, counts[name, "won"], counts[name, "lost"], counts[name, "shared"])
            for name in sorted(opponents)
        ],
        "unreadable": len(matches.unreadable),
    }


def _opponent(saved: SavedMatch) -> str:
    """Adaptive is one opponent, whatever number it played at."""
    return ADAPTIVE.title() if saved.level == ADAPTIVE else saved.opponent


def habits_tab() -> HabitsScene:
    """Returns the habits found in about a second. The browser asks until all is read."""
    habits = habits_in(own_matches(), None, _SECONDS_OF_READING)
    return {
        "summary": habits.summary,
        "unread": habits.unread,
        "leaks": [
            {
                "habit": leak.principle.name,
                "cost": cost_in_words(leak),
                "advice": advice_in_words(leak),
                "examples": [
                    (found.match.name or "", found.round, found.number, round(found.loss, 1))
                    for found in leak.found[:EXAMPLES]
                ],
            }
            for leak in habits.leaks
        ],
    }
