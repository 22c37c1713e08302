"""What a league found."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from gin_widget.display.charts import ratings_chart
from gin_widget.display.html_templates import filled
from gin_widget.engine.errors import GinError
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.records.record import Record
from gin_widget.research.arena_matches import Results, forfeits_by, points_per_round
from gin_widget.research.bot_copies import packed, unpacked
from gin_widget.research.forfeits import Forfeit, forfeit_lines, warn_of_failed_calls
from gin_widget.research.kept_records import KeptMatch, KeptRecords
from gin_widget.research.ratings import Rating, ratings
from gin_widget.research.stops import keeping


class LeagueResult:
    """The ratings and the cross table from `gin.league`. A notebook draws both.

    The ratings are Elo points, centred on 1500, so they can be compared only within one league.
    """

    def __init__(
        self,
        results: Results,
        matches: int,
        play_on: Callable[[], None],
        start: Scoreboard,
        is_forfeiting: bool,
    ) -> None:
        """`play_on` adds to `results`, until each pairing has so many `matches`."""
        self._all, self._each = results, matches
        self._play_on: Callable[[], None] | None = play_on
        self._start, self._is_forfeiting = start, is_forfeiting
        self._replayed: dict[KeptMatch, Record] = {}

    @property
    def _results(self) -> Results:
        """The matches that count. A checkpoint may hold more than were asked for."""
        return {names: played[: self._each] for names, played in self._all.items() if played}

    @property
    def _wanted(self) -> int:
        return self._each * len(self._all)

    @property
    def matches(self) -> int:
        """The number of matches that have been played, in all the pairings together."""
        return sum(map(len, self._results.values()))

    @property
    def finished(self) -> bool:
        """Whether every pairing has played all its matches."""
        return self.matches == self._wanted

    @property
    def records(self) -> KeptRecords:
        """The records of the matches that a text bot played, and of any that were forfeited."""
        kept = [
            KeptMatch(names, self._start, one)
            for names, played in self._results.items()
            for one in played
            if one.is_kept
        ]
        return KeptRecords(kept, self._replayed)

    @property
    def forfeits(self) -> dict[str, int]:
        """How many matches each bot forfeited, by its name."""
        return {name: len(self._forfeits_of(name)) for name in self._names}

    @property
    def forfeited(self) -> KeptRecords:
        """The records of the matches that were forfeited."""
        return self.records.where(lambda match: match.forfeit)

    @property
    def _names(self) -> list[str]:
        return sorted({name for names in self._all for name in names})

    def _forfeits_of(self, name: str) -> list[Forfeit]:
        pairings = [(names, played) for names, played in self._results.items() if name in names]
        return [one for names, played in pairings for one in forfeits_by(names.index(name), played)]

    @property
    def _shows_forfeits(self) -> bool:
        """A checkpoint may hold some, even if this league would not allow one."""
        return self._is_forfeiting or any(self.forfeits.values())

    def resume(self) -> "LeagueResult":
        """Play the matches that an interruption or an error left unplayed. Return this table."""
        if self.finished:
            return self
        if self._play_on is None:
            raise GinError(
                "This table was pickled without its bots, since one of them cannot be copied. "
                "To go on in another kernel, give the league a checkpoint."
            )
        vars(self).pop("_ratings", None)
        with keeping(lambda: self):
            self._play_on()
        for name in self._names:
            warn_of_failed_calls(name, self._forfeits_of(name), stacklevel=2)
        return self

    def __getstate__(self) -> bytes:
        if not self.finished:
            with suppress(Exception):  # a bot cannot be copied
                return packed(vars(self))
        return pickle.dumps(vars(self) | {"_play_on": None})

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(unpacked(state))

    @cached_property
    def _ratings(self) -> list[Rating]:
        return ratings(self._results)

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each bot, best first, ready for `pandas.DataFrame`.

        The columns are `name` and `rating`, and `low` and `high` for the rating's 95% interval.
        With `on_error="forfeit"`, `forfeits` is how many matches the bot forfeited.
        """
        counts = self.forfeits if self._shows_forfeits else {}
        return [
            one._asdict() | ({"forfeits": counts[one.name]} if counts else {})
            for one in self._ratings
        ]

    def cross_table(self) -> list[dict[str, Any]]:
        """Return a dictionary for each bot against each opponent that it has played, best bot
        first.

        The columns are `name`, `opponent`, `matches`, `win_rate` and `points_per_round`. The last
        two are from the side of `name`. With `on_error="forfeit"`, `forfeits` is how many of those
        matches `name` forfeited.
        """
        met = {}
        for (first, second), played in self._results.items():
            won = sum(match.won for match in played)
            lead = points_per_round(played)
            own, theirs = (len(forfeits_by(side, played)) for side in (0, 1))
            met[first, second] = len(played), won / len(played), lead, own
            met[second, first] = len(played), 1 - won / len(played), -lead, theirs
        columns = ["name", "opponent", "matches", "win_rate", "points_per_round"]
        columns += ["forfeits"] if self._shows_forfeits else []
        names = [one.name for one in self._ratings]
        return [
            dict(zip(columns, (name, other, *met[name, other]), strict=False))
            for name in names
            for other in names
            if (name, other) in met
        ]

    @property
    def _summary(self) -> str:
        if self.finished:
            return f"Ratings after {self.matches:,} matches, with 95% intervals."
        return (
            f"Stopped after {self.matches:,} of {self._wanted:,} matches. Call resume() to "
            "continue."
        )

    @property
    def _on_forfeits(self) -> list[str]:
        lines = []
        for name in self._names:
            matches = sum(len(played) for names, played in self._results.items() if name in names)
            lines += forfeit_lines(name, forfeits := self._forfeits_of(name), matches)
            if forfeits and len(forfeits) == matches:
                lines.append(f"So the rating of {name} says nothing of its skill.")
        return lines

    def __repr__(self) -> str:
        width = max(len(one.name) for one in self._ratings)
        lines = (
            f"{name:<{width}}  {rating:4.0f} ({low:.0f} to {high:.0f})"
            for name, rating, low, high in self._ratings
        )
        return "\n".join([self._summary, *lines, *self._on_forfeits])

    def _repr_html_(self) -> str:
        names = [one.name for one in self._ratings]
        won = {
            (row["name"], row["opponent"]): f"{row['win_rate']:.0%}" for row in self.cross_table()
        }
        rows = [[name, *(won.get((name, other), "") for other in names)] for name in names]
        notes = self._on_forfeits
        table = filled("tables", tables=[("", ["Won against", *names], rows)], notes=notes)
        return str(ratings_chart(self._ratings, self._summary)) + str(table)
