"""What an arena found."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np

from gin_widget.display.charts import running_rate
from gin_widget.engine.errors import GinError
from gin_widget.research.arena_matches import Played
from gin_widget.research.kept_records import KeptRecords

_Z = 1.96


def _wilson(rate: float, size: float) -> tuple[float, float]:
    centre = rate + _Z**2 / (2 * size)
    shrink = 1 + _Z**2 / size
    margin = _Z * (rate * (1 - rate) / size + _Z**2 / (4 * size**2)) ** 0.5
    return max((centre - margin) / shrink, 0.0), min((centre + margin) / shrink, 1.0)


def _by_pair(numbers: list[float]) -> np.ndarray:
    return np.add.reduceat(numbers, np.arange(0, len(numbers), 2))


def _ratio_variance(tops: list[float], bottoms: list[float]) -> float:
    """Of sum(tops) / sum(bottoms). The two matches of a pair share their luck, so count as one."""
    top, bottom = _by_pair(tops), _by_pair(bottoms)
    residuals = top - top.sum() / bottom.sum() * bottom
    return float((residuals**2).sum() / bottom.sum() ** 2 * len(top) / max(len(top) - 1, 1))


@dataclass(frozen=True, repr=False)
class ArenaResult:
    """Made by `gin.arena`. Every figure is from the first bot's side, and intervals are 95%."""

    names: tuple[str, str]
    played: tuple[Played, ...]
    _kept: KeptRecords | None = field(default=None, compare=False)

    @property
    def records(self) -> KeptRecords:
        """In the order of the rows."""
        if self._kept is None:
            raise GinError("This arena kept no records. Run it again with keep=True.")
        return self._kept

    @property
    def losses(self) -> KeptRecords:
        """The records of the matches that the first bot lost, the heaviest defeat first."""
        return self.records.lost()

    @property
    def matches(self) -> int:
        return len(self.played)

    @property
    def win_rate(self) -> float:
        """A shared win counts as a half."""
        return sum(match.won for match in self.played) / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for as many independent matches as would vary this much."""
        rate = self.win_rate
        variance = _ratio_variance([match.won for match in self.played], [1] * self.matches)
        size = rate * (1 - rate) / variance if variance else self.matches
        return _wilson(rate, size)

    @property
    def points_per_round(self) -> float:
        margins, rounds = self._margins_and_rounds()
        return sum(margins) / sum(rounds)

    @property
    def points_interval(self) -> tuple[float, float]:
        """Unbounded after one pair of matches, which says nothing of the spread."""
        margin = (
            _Z * _ratio_variance(*self._margins_and_rounds()) ** 0.5 if self.matches > 2 else inf
        )
        return self.points_per_round - margin, self.points_per_round + margin

    def _margins_and_rounds(self) -> tuple[list[float], list[float]]:
        return [m.hand_points - m.their_hand_points for m in self.played], [
            m.rounds for m in self.played
        ]

    def rows(self) -> list[dict[str, Any]]:
        """One for each match."""
        columns = [name for name in Played._fields if name != "moves"]
        return [{name: getattr(match, name) for name in columns} for match in self.played]

    def __repr__(self) -> str:
        (low, high) = self.interval
        points = self.points_per_round
        margin = self.points_interval[1] - points
        spread = "" if margin == inf else f" ± {margin:.2f}"
        return (
            f"{self.names[0]} won {self.win_rate:.1%} of {self.matches:,} matches against "
            f"{self.names[1]} (95% interval {low:.1%} to {high:.1%}), "
            f"at {points:+.2f}{spread} points a hand."
        )

    def _repr_html_(self) -> str:
        counts = sorted(
            {min(2 * -(-self.matches * step // 120), self.matches) for step in range(1, 61)}
        )
        early = [ArenaResult(self.names, self.played[:count]) for count in counts]
        return str(running_rate([(r.matches, r.win_rate, *r.interval) for r in early], repr(self)))
