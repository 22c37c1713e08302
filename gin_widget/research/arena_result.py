"""What an arena found."""

from dataclasses import dataclass, field
from math import isfinite, isnan
from typing import Any

from gin_widget.display.charts import running_rate
from gin_widget.display.html_templates import filled
from gin_widget.engine.errors import GinError
from gin_widget.research.arena_matches import Played, forfeits_by, points_per_round
from gin_widget.research.forfeits import forfeit_lines
from gin_widget.research.intervals import points_margin, win_interval
from gin_widget.research.kept_records import KeptRecords, told_apart

_COLUMNS = (
    *("match", "seed", "seat", "won", "total", "their_total"),
    *("hand_points", "their_hand_points", "rounds"),
)


@dataclass(frozen=True, repr=False)
class ArenaResult:
    """The result of `gin.arena`. Every figure is from the first bot's side.

    Attributes:
        names: The names of the first bot and the second.
    """

    names: tuple[str, str]
    _played: tuple[Played, ...]
    _kept: KeptRecords = field(default_factory=lambda: KeptRecords([]), compare=False)
    _has_records: bool = field(default=False, compare=False)
    _is_forfeiting: bool = field(default=False, compare=False)

    @property
    def records(self) -> KeptRecords:
        """The record of each match, in the order of the rows.

        The arena needs `keep=True`, unless a text bot played.
        """
        if not self._has_records:
            raise GinError("This arena kept no records. Run it again with keep=True.")
        return self._kept

    @property
    def losses(self) -> KeptRecords:
        """The records of the matches that the first bot lost, the heaviest defeat first."""
        return self.records.lost()

    @property
    def forfeits(self) -> tuple[int, int]:
        """How many matches the first bot forfeited, and how many the second did."""
        return len(forfeits_by(0, self._played)), len(forfeits_by(1, self._played))

    @property
    def forfeited(self) -> KeptRecords:
        """The records of the matches that either bot forfeited. They are always kept."""
        return self._kept.where(lambda match: match.forfeit)

    @property
    def matches(self) -> int:
        """The number of matches that were played."""
        return len(self._played)

    @property
    def win_rate(self) -> float:
        """The share of the matches that the first bot won.

        A shared win counts as a half, and a forfeit as a loss for the bot that failed.
        """
        return sum(match.won for match in self._played) / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """The low and high ends of a 95% interval for `win_rate`."""
        return win_interval(self._played)

    @property
    def points_per_round(self) -> float:
        """The first bot's points minus the second's, in an average hand.

        A head start and the bonuses at the end of a match are left out. So is a hand that a forfeit
        cut short. If no hand was finished, it is NaN.
        """
        return points_per_round(self._played)

    @property
    def points_interval(self) -> tuple[float, float]:
        """The 95% interval of `points_per_round`. It is infinite until there are three matches."""
        margin = points_margin(self._played)
        return self.points_per_round - margin, self.points_per_round + margin

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each match, ready for `pandas.DataFrame`.

        - `match` and `seed`: the match's number, counted from 0, and the seed of its deals.
        - `seat`: where the first bot sat, 0 or 1.
        - `won`: 1 if the first bot won, 0 if it lost, and 0.5 for a shared win.
        - `total` and `their_total`: the final totals, with bonuses.
        - `hand_points` and `their_hand_points`: the points toward the target, including any head
          start. In Hollywood they are the sums of the three games.
        - `rounds`: how many hands were finished.

        With `on_error="forfeit"` there are three more columns, which are None for other matches.

        - `forfeit` and `their_forfeit`: why the first bot or the second forfeited. The cause is
          "error", "illegal move", "timeout", "unclear reply" or "failed call".
        - `fault`: what that bot did, such as the exception that it raised.
        """
        return [
            {name: getattr(match, name) for name in _COLUMNS}
            | (_forfeit_columns(match) if self._is_forfeiting else {})
            for match in self._played
        ]

    @property
    def _on_forfeits(self) -> list[str]:
        names = told_apart(self.names)
        lines = [
            line
            for side, name in enumerate(names)
            for line in forfeit_lines(name, forfeits_by(side, self._played), self.matches)
        ]
        wins = [match.won for match in self._played if not match.forfeit]
        if not wins:
            return [
                *lines,
                "No match was played out, so the win rate says nothing of skill.",
            ]
        whole = "1 match that was" if len(wins) == 1 else f"{len(wins):,} matches that were"
        return lines and [
            *lines,
            f"Of the {whole} played to the end, {names[0]} won {sum(wins):,g}.",
        ]

    def __repr__(self) -> str:
        return "\n".join([self._summary, *self._on_forfeits])

    @property
    def _summary(self) -> str:
        (low, high) = self.interval
        points = self.points_per_round
        margin = self.points_interval[1] - points
        spread = f" ± {margin:.2f}" if isfinite(margin) else ""
        lead = "" if isnan(points) else f", at {points:+.2f}{spread} points a hand"
        matches = "1 match" if self.matches == 1 else f"{self.matches:,} matches"
        first, *later = self._played[:2]
        is_unmirrored = later and later[0].seed != first.seed
        deals = (
            " The deals were not mirrored, as a bot might remember them." if is_unmirrored else ""
        )
        return (
            f"{self.names[0]} won {self.win_rate:.1%} of {matches} against "
            f"{self.names[1]} (95% interval {low:.1%} to {high:.1%}){lead}.{deals}"
        )

    def _repr_html_(self) -> str:
        counts = sorted(
            {min(2 * -(-self.matches * step // 120), self.matches) for step in range(1, 61)}
        )
        early = [ArenaResult(self.names, self._played[:count]) for count in counts]
        chart = running_rate([(r.matches, r.win_rate, *r.interval) for r in early], self._summary)
        notes = self._on_forfeits
        return str(chart) + (str(filled("tables", tables=[], notes=notes)) if notes else "")


def _forfeit_columns(match: Played) -> dict[str, str | None]:
    side, cause, deed = match.forfeit or (None, None, None)
    own, theirs = (cause if side == one else None for one in (0, 1))
    return {"forfeit": own, "their_forfeit": theirs, "fault": deed}
