"""What an arena found."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from gin_widget.display.charts import running_rate
from gin_widget.engine.errors import GinError
from gin_widget.research.arena_matches import Played
from gin_widget.research.intervals import points_margin, win_interval
from gin_widget.research.kept_records import KeptRecords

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
    _kept: KeptRecords | None = field(default=None, compare=False)

    @property
    def records(self) -> KeptRecords:
        """The record of each match, in the order of the rows. The arena needs `keep=True`."""
        if self._kept is None:
            raise GinError("This arena kept no records. Run it again with keep=True.")
        return self._kept

    @property
    def losses(self) -> KeptRecords:
        """The records of the matches that the first bot lost, the heaviest defeat first."""
        return self.records.lost()

    @property
    def matches(self) -> int:
        """The number of matches that were played."""
        return len(self._played)

    @property
    def win_rate(self) -> float:
        """The share of the matches that the first bot won. A shared win counts as a half."""
        return sum(match.won for match in self._played) / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """The low and high ends of a 95% interval for `win_rate`."""
        return win_interval(self._played)

    @property
    def points_per_round(self) -> float:
        """The first bot's points minus the second's, in an average hand.

        A head start and the bonuses at the end of a match are left out.
        """
        lead = sum(match.points - match.their_points for match in self._played)
        return lead / sum(match.rounds for match in self._played)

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
        - `rounds`: how many hands were dealt.
        """
        return [{name: getattr(match, name) for name in _COLUMNS} for match in self._played]

    def __repr__(self) -> str:
        (low, high) = self.interval
        points = self.points_per_round
        margin = self.points_interval[1] - points
        spread = "" if margin == inf else f" ± {margin:.2f}"
        matches = "1 match" if self.matches == 1 else f"{self.matches:,} matches"
        first, *later = self._played[:2]
        is_unmirrored = later and later[0].seed != first.seed
        deals = (
            " The deals were not mirrored, as a bot might remember them." if is_unmirrored else ""
        )
        return (
            f"{self.names[0]} won {self.win_rate:.1%} of {matches} against "
            f"{self.names[1]} (95% interval {low:.1%} to {high:.1%}), "
            f"at {points:+.2f}{spread} points a hand.{deals}"
        )

    def _repr_html_(self) -> str:
        counts = sorted(
            {min(2 * -(-self.matches * step // 120), self.matches) for step in range(1, 61)}
        )
        early = [ArenaResult(self.names, self._played[:count]) for count in counts]
        return str(running_rate([(r.matches, r.win_rate, *r.interval) for r in early], repr(self)))
