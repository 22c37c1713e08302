"""A player's rating after each of their matches."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from gin_widget.coaching.rating.sittings import Sitting
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.rules import Rules
from gin_widget.players.rating_scale import LOWEST, Estimate, Evidence, shipped_scale
from gin_widget.progress_bar import progress_bar
from gin_widget.records.reader_name import READER
from gin_widget.storage.rating_cache import JudgedHand, matches_in_memory

FEWEST_MOVES = 30  # about three hands
# In moves, of which a match has about 100. So a rating follows a player who improves.
HALF_LIFE, MEMORY = 1000, 5000


class Counted(NamedTuple):
    """A match, with the sum of its hands that are no copies of earlier ones."""

    sitting: Sitting
    moves: int
    aided: int
    tally: list[float]


def added_up(sitting: Sitting, hands: Sequence[JudgedHand]) -> Counted:
    tallies = [hand.tally for hand in hands if hand.moves]
    moves, aided = sum(hand.moves for hand in hands), sum(hand.aided for hand in hands)
    return Counted(sitting, moves, aided, [*map(sum, zip(*tallies, strict=True))])


def _evidence(matches: Sequence[Counted]) -> list[Evidence]:
    """The latest matches that have a move that counts, as far back as a rating remembers."""
    evidence, later = list[Evidence](), 0
    for match in reversed(matches):
        if later >= MEMORY:
            break
        if match.moves:
            evidence.append(Evidence(0.5 ** (later / HALF_LIFE), match.moves, match.tally))
            later += match.moves
    return evidence


def estimate(matches: Sequence[Counted]) -> Estimate | None:
    """Return the rating after the last of these matches, or None if they have too few moves."""
    evidence = _evidence(matches)
    is_enough = sum(match.moves for match in evidence) >= FEWEST_MOVES
    return shipped_scale().estimate(evidence) if is_enough else None


def in_words(value: int) -> str:
    """Return a rating as text. The lowest value stands for anything at or below it."""
    return f"{LOWEST} or less" if value <= LOWEST else str(value)


def interval_in_words(found: Estimate) -> str:
    _, low, high = found
    return f"{high} or less" if low == LOWEST else f"between {low} and {high}"


@dataclass(frozen=True, repr=False, eq=False)
class Rating(Pictured):
    """How well a player plays, from `gin.rating`. A notebook draws it as a chart over time.

    The scale is Elo's, with Standard at 1500. Recent matches count most. Until 30 moves have been
    rated, which is about three hands, `value`, `low` and `high` are None.

    Attributes:
        player: The player's name, or None for your own saved matches.
    """

    _drawn_by = "rating"

    player: str | None
    _played: list[Counted] = field(default_factory=list)

    @cached_property
    def _now(self) -> Estimate | None:
        return estimate(self._played)

    @property
    def value(self) -> int | None:
        """The rating, or None if too few moves have been rated."""
        return self._now.value if self._now else None

    @property
    def low(self) -> int | None:
        """The lower end of the rating's 95% interval."""
        return self._now.low if self._now else None

    @property
    def high(self) -> int | None:
        """The upper end of the rating's 95% interval."""
        return self._now.high if self._now else None

    @property
    def matches(self) -> int:
        """How many matches were rated. Only about the last fifty affect `value`."""
        return sum(match.moves > 0 for match in self._played)

    @property
    def moves(self) -> int:
        """How many moves were rated in those matches."""
        return sum(match.moves for match in self._played)

    @property
    def summary(self) -> str:
        """One sentence that gives the rating, or says what is missing for one."""
        whose = "Your" if self.player in (None, READER) else f"{self.player}'s"
        if self._now is None:
            return (
                f"{whose} rating needs {FEWEST_MOVES} moves made without help, in finished hands "
                f"whose cards are known. So far there {'is' if self.moves == 1 else 'are'} "
                f"{self.moves or 'none'}."
            )
        value = self._now.value
        if value == LOWEST:
            return f"{whose} rating is {LOWEST} or less, which is where the scale ends."
        return f"{whose} rating is {value}, and very likely {interval_in_words(self._now)}."

    @property
    def notes(self) -> list[str]:
        """Sentences that say what the rating is based on, and what it leaves out."""
        notes = []
        if self._now:
            evidence = _evidence(self._played)
            used, count = sum(match.moves for match in evidence), len(evidence)
            some = f"the last {count:,} of {self.matches:,}" if count < self.matches else count
            matches = f"{some} matches, the latest counting most" if count > 1 else "1 match"
            notes += [
                f"It is based on {used:,} moves in {matches}.",
                "The scale was fitted on programs, not on people. Standard is 1500 on it.",
            ]
        if aided := sum(match.aided for match in self._played):
            moves = "1 move does" if aided == 1 else f"{aided:,} moves do"
            notes.append(f"{moves} not count, because of a hint, the coach, open hands or undo.")
        if forfeits := sum(match.sitting.is_forfeited for match in self._played):
            notes.append(
                f"{self.player} forfeited {forfeits:,} of {len(self._played):,} "
                f"match{'' if len(self._played) == 1 else 'es'}. That does not lower the rating, "
                "which judges only the hands that were finished."
            )
        if self._now and any(one.moves and one.sitting.rules != Rules() for one in self._played):
            notes.append(
                "The scale was fitted on the classic rules, and some of these hands had others."
            )
        return notes

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each rated match, oldest first, ready for `pandas.DataFrame`.

        - `date` and `opponent`: when the match was played, and against whom.
        - `moves` and `aided_moves`: how many moves were rated, and how many were not because they
          had help.
        - `played_at`: the rating of that match alone.
        - `rating`, `low` and `high`: the player's rating and its 95% interval after that match.

        A rating is None where there were too few moves for one.
        """
        rows, so_far = [], list[Counted]()
        for match in (match for match in self._played if match.moves):
            so_far.append(match)
            alone, (rating, low, high) = estimate([match]), estimate(so_far) or (None,) * 3
            rows.append(
                {
                    "date": match.sitting.date,
                    "opponent": match.sitting.opponent,
                    "moves": match.moves,
                    "aided_moves": match.aided,
                    "played_at": alone.value if alone else None,
                    "rating": rating,
                    "low": low,
                    "high": high,
                }
            )
        return rows

    def __repr__(self) -> str:
        return " ".join([self.summary, *self.notes])


def read_latest(
    sittings: Sequence[Sitting], moves: float = inf, seconds: float = inf
) -> tuple[list[Counted], bool]:
    """Return the latest matches, oldest first, and whether there was time for that many moves.

    The clock starts at the first match that is new, so that each call gets further than the last.
    """
    judged = list[tuple[Sitting, list[JudgedHand]]]()
    known, until, is_complete = matches_in_memory(), inf, True
    unique = set[str]()
    with progress_bar(len(sittings), "matches", shown=seconds == inf) as progress:
        for sitting in reversed(sittings):
            if moves <= 0:
                break
            if time.monotonic() >= until:
                is_complete = False
                break
            judged.append((sitting, hands := sitting.hands()))
            moves -= sum(hand.moves for hand in hands if hand.key not in unique)
            unique.update(hand.key for hand in hands)
            if matches_in_memory() > known:
                until = min(until, time.monotonic() + seconds)
            progress.update()
    matches = []
    for sitting, hands in reversed(judged):  # of several copies of a hand, the first counts
        matches.append(added_up(sitting, [hand for hand in hands if hand.key in unique]))
        unique.difference_update(hand.key for hand in hands)
    return matches, is_complete
