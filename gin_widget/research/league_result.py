"""What a league found."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from gin_widget.display.charts import ratings_chart
from gin_widget.display.html_templates import filled
from gin_widget.research.league_file import Results
from gin_widget.research.ratings import Rating, ratings


class LeagueResult:
    """Made by `gin.league`. Intervals are 95%."""

    def __init__(self, results: Results, wanted: int, go_on: Callable[[], "LeagueResult"]) -> None:
        self._results, self._wanted, self._go_on = results, wanted * len(results), go_on

    @property
    def matches(self) -> int:
        """In all."""
        return sum(map(len, self._results.values()))

    @property
    def finished(self) -> bool:
        return self.matches == self._wanted

    def resume(self) -> "LeagueResult":
        """Play the matches that an interruption left, and return the whole table."""
        if not self.finished:
            self._results = (later := self._go_on())._results
            self._go_on = later._go_on
            vars(self).pop("_ratings", None)
        return self

    @cached_property
    def _ratings(self) -> list[Rating]:
        return ratings({names: played for names, played in self._results.items() if played})

    def rows(self) -> list[dict[str, Any]]:
        """One for each bot, best first."""
        return [one._asdict() for one in self._ratings]

    def cross_table(self) -> list[dict[str, Any]]:
        """One row for each bot and each opponent that it has met, best first."""
        met = {}
        for (first, second), played in self._results.items():
            won = sum(match.won for match in played)
            lead = sum(match.hand_points - match.their_hand_points for match in played)
            rounds = sum(match.rounds for match in played)
            if played:
                met[first, second] = len(played), won / len(played), lead / rounds
                met[second, first] = len(played), 1 - won / len(played), -lead / rounds
        columns = ("name", "opponent", "matches", "win_rate", "points_per_round")
        names = [one.name for one in self._ratings]
        return [
            dict(zip(columns, (name, other, *met[name, other]), strict=True))
            for name in names
            for other in names
            if (name, other) in met
        ]

    @property
    def _summary(self) -> str:
        if self.finished:
            return f"Ratings after {self.matches:,} matches, with 95% intervals."
        return f"Interrupted after {self.matches:,} of {self._wanted:,} matches. resume() goes on."

    def __repr__(self) -> str:
        width = max(len(one.name) for one in self._ratings)
        lines = (
            f"{name:<{width}}  {rating:4.0f} ({low:.0f} to {high:.0f})"
            for name, rating, low, high in self._ratings
        )
        return "\n".join([self._summary, *lines])

    def _repr_html_(self) -> str:
        names = [one.name for one in self._ratings]
        won = {
            (row["name"], row["opponent"]): f"{row['win_rate']:.0%}" for row in self.cross_table()
        }
        rows = [[name, *(won.get((name, other), "") for other in names)] for name in names]
        table = filled("tables", tables=[("", ["Won against", *names], rows)], notes=[])
        return str(ratings_chart(self._ratings, self._summary)) + str(table)
