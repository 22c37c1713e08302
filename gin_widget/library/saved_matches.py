"""The matches that the table saves: one small JSON file each, rewritten whole after every move.

A file has one writer. Resuming moves it to a new name, so two kernels can fork a match but never
write over each other. The match's `id` stays, and its notes are filed under that.
"""

import datetime
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair, mine_first
from gin_widget.library.match_moves import Redeal, moves_of, played_through
from gin_widget.library.match_notes import MatchNotes
from gin_widget.records import aided_moves
from gin_widget.records.reader_name import READER
from gin_widget.records.record import Record, table_record
from gin_widget.storage.store import Store, locked, new_key

_ID = re.compile(r"[^/\\]*")  # it names a file


def _now() -> str:
    return datetime.datetime.now().isoformat(timespec="seconds")


def _after_all_others() -> float:
    """Now, unless the clock has been put back since another match was written."""
    return max([time.time(), *(status.st_mtime + 0.001 for status in MATCHES.stats().values())])


@dataclass(repr=False, slots=True)
class StoredMatch:
    """What a file holds. Its seed gives hidden cards away, so users get a SavedMatch instead."""

    opponent: str
    level: str | None  # None for somebody's own bot, or a person
    rules: Rules
    seed: Seed
    moves: list[str]  # a round each, with ; between moves
    date: str = field(default_factory=_now)  # by the clock on the wall
    score: Pair = (0, 0)
    totals: Pair | None = None
    abandoned: bool = False
    aids: tuple[str, ...] = ()
    decisions: int = 0
    loss: float = 0
    id: str = ""  # if it is not given, the file's name
    seat: int = 0  # the player's, whose points come first in each pair here
    head_start: Pair = (0, 0)
    player: str | None = None  # their name, if two people played
    hand_points: Pair | None = None  # of all its games
    began: float | None = None  # in seconds since 1970; older files lack it
    aided: str | None = None  # the moves that had help; older files say only that some had
    opponent_rating: int | None = None  # if the computer played at a rating
    by_link: bool = False  # if so it is over or abandoned, and is never resumed from here
    redeals: tuple[Redeal, ...] = ()  # in play by link, when a seat changed hands

    def __post_init__(self) -> None:
        if not 0 <= self.loss < 1e12 or not _ID.fullmatch(self.id) or self.seat not in (0, 1):
            raise ValueError
        aided_moves.stretches_in(self.aided or "")

    @property
    def aided_or_all(self) -> str:
        return aided_moves.ALL if self.aided is None and self.aids else self.aided or ""

    def at(self, match: Match) -> Self:
        moves = moves_of(match)
        totals = mine_first(match.result.totals, self.seat) if match.result else None
        score, sums = mine_first(match.score, self.seat), _summed(match, self.seat)
        began = self.began or (_when(self) if self.moves else _after_all_others())
        return replace(self, moves=moves, score=score, totals=totals, hand_points=sums, began=began)


MATCHES = Store(StoredMatch, "matches")


@dataclass(frozen=True, repr=False, init=False)
class SavedMatch:
    """A match that was played at the table, as listed by `gin.saved_matches`.

    In each pair your points come first. If two people played, those of `player` come first.

    Attributes:
        name: The name of its file in the data folder.
        opponent: The other player's name.
        level: The level that you played against, like "easy", "1400" or "adaptive". It is None for
            a person or for your own bot.
        rules: The rules that it was played under.
        date: When it began, in local time, like "2026-03-01T20:15:00".
        score: The points toward the target so far. In Hollywood they are those of the first game
            that is still open.
        totals: The final totals with their bonuses, or None until the match is over.
        abandoned: Whether you left it to start a new match.
        aids: The help that you had: any of "hints", "coach" and "open hands".
        decisions: How many of your moves were not forced.
        loss: The total points that those moves lost against the best moves, as Expert judged them
            at the time.
        seat: Your seat, 0 or 1.
        head_start: The score that the match began at.
        player: The first player's name if two people played, and otherwise None.
    """

    # A data frame shows every field, so the seed is in none of them.
    name: str
    opponent: str
    level: str | None
    rules: Rules
    date: str
    score: Pair
    totals: Pair | None
    abandoned: bool
    aids: tuple[str, ...]
    decisions: int
    loss: float
    seat: int
    head_start: Pair
    player: str | None

    def __init__(self, name: str, stored: StoredMatch) -> None:
        self._stored: StoredMatch
        vars(self).update(zip(_SHOWN, _shown_of(stored), strict=True), name=name, _stored=stored)

    @property
    def status(self) -> str:
        """How the match stands: "won", "lost", "shared", "unfinished" or "abandoned"."""
        if self.totals is None:
            return "abandoned" if self.abandoned else "unfinished"
        mine, theirs = self.totals
        if mine == theirs:
            return "shared"
        return "won" if mine > theirs else "lost"

    @property
    def loss_per_decision(self) -> float | None:
        """The points that you lost on an average decision, or None if you made none."""
        return self.loss / self.decisions if self.decisions else None

    @property
    def record(self) -> Record:
        """The match as a `Record`. Notes that you add to it stay with the match.

        A round that is still in play has only the cards that you saw.
        """
        names = self.player or READER, self.opponent
        people = (self.seat, 1 - self.seat) if self.player else (self.seat,)
        names, aided = names[::-1] if self.seat else names, self._stored.aided_or_all
        record = table_record(replayed_match(self), names, people, aided)
        record.tags["Date"] = self.date[:10]
        return MatchNotes(stored_match(self).id, is_stored=True).attached_to(record, is_saved=True)

    def __repr__(self) -> str:
        mine, theirs = self.totals or self.score
        return f"<Match of {self.date[:10]} {whose(self)}: {self.status}, {mine} to {theirs}>"


_SHOWN = [one.name for one in fields(SavedMatch) if one.name != "name"]
_shown_of = attrgetter(*_SHOWN)


class SavedMatches(list[SavedMatch]):
    """A list of `SavedMatch`, oldest first, as `gin.saved_matches` returns it.

    Attributes:
        unreadable: The paths of any files that were skipped because they could not be read.
    """

    unreadable: list[Path]

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each match, ready for `pandas.DataFrame`.

        - `date`, `player`, `opponent`, `status`, `aids`, `decisions` and `loss_per_decision`: as in
          `SavedMatch`. Against the computer, the player is "You".
        - `hand_points` and `their_hand_points`: the points toward the target, including any head
          start. In Hollywood they are the sums of the three games.
        - `total` and `their_total`: the final totals, or None until the match is over.
        - `head_start` and `their_head_start`: the score that the match began at.
        - A column for each rule, named as in `Rules`.
        """
        return [
            {
                "date": saved.date,
                "player": saved.player or READER,
                "opponent": saved.opponent,
                "status": saved.status,
                "hand_points": hand_points[0],
                "their_hand_points": hand_points[1],
                "total": saved.totals[0] if saved.totals else None,
                "their_total": saved.totals[1] if saved.totals else None,
                "head_start": saved.head_start[0],
                "their_head_start": saved.head_start[1],
                "aids": ", ".join(saved.aids),
                "decisions": saved.decisions,
                "loss_per_decision": saved.loss_per_decision,
                **asdict(saved.rules),
            }
            for saved in self
            for hand_points in [_hand_points(saved)]
        ]


def _hand_points(saved: SavedMatch) -> Pair:
    """Return the hand points, summed over Hollywood's games. Older files need a replay for that."""
    if not saved.rules.hollywood:
        return saved.score
    if (sums := saved._stored.hand_points) is not None:
        return sums
    with suppress(GinError):
        return _summed(replayed_match(saved), saved.seat)
    return saved.score


def _summed(match: Match, seat: int) -> Pair:
    south, north = map(sum, zip(*match.scores, strict=True))
    return mine_first((south, north), seat)


def whose(saved: SavedMatch, written: Callable[[str], str] = str) -> str:
    """Return who played, like "against Easy" or "for Ana against Ben"."""
    player = f"for {written(saved.player)} " if saved.player else ""
    return f"{player}against {written(saved.opponent)}"


def stored_match(saved: SavedMatch) -> StoredMatch:
    stored = saved._stored
    return replace(stored, id=stored.id or saved.name)


def replayed_match(saved: SavedMatch) -> Match:
    stored = stored_match(saved)
    try:
        first = Match(stored.rules, stored.seed, score=mine_first(stored.head_start, stored.seat))
        return played_through(first, stored.moves, stored.redeals)
    except GinError:
        # The cause could name a hidden card.
        raise GinError(
            f"The saved match {saved.name}.json is damaged: its moves cannot be replayed."
        ) from None


def _when(stored: StoredMatch) -> float:
    try:
        return stored.began or datetime.datetime.fromisoformat(stored.date).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0


def claim(saved: SavedMatch) -> str:
    """Rename a match's file, and return the name. If another kernel was first, this is a fork."""
    name = new_key()
    with suppress(OSError), locked():
        if not saved._stored.id and saved.name in MATCHES:
            MATCHES.put(saved.name, stored_match(saved))
        MATCHES.rename(saved.name, name)
    return name


def _read(name: str) -> SavedMatch | None:
    """Return a saved match, or None if it is damaged, gone, or from a newer version."""
    with suppress(GinError):
        if stored := MATCHES.read(name):
            return SavedMatch(name, stored)
    return None


def named(name: str) -> SavedMatch:
    if (saved := _read(name)) is None:
        raise GinError("That match can no longer be read. Another table may have resumed it.")
    return saved


def last_played() -> tuple[SavedMatch | None, Path | None]:
    """The last match that can be read, and any file after it that cannot."""
    latest, unreadable = [], None
    for name, status in [*MATCHES.stats().items()][-10:]:
        saved = _read(name)
        began = saved._stored.began if saved else None  # later, if the clock was put back
        latest.append((max(status.st_mtime, began or 0), name, saved))
    for _, name, saved in sorted(latest, reverse=True):
        if saved:
            return saved, unreadable
        unreadable = MATCHES.path(name)
    return None, unreadable


def saved_matches() -> SavedMatches:
    """List the matches that you have played at the table on this machine, oldest first.

    >>> table = gin.play("easy", seed=7)
    >>> table.play("pass")
    >>> saved_matches().rows()[-1]["status"]
    'unfinished'
    """
    found = {
        name: SavedMatch(name, one) if one else None for name, one in MATCHES.read_all().items()
    }
    matches = SavedMatches(sorted(filter(None, found.values()), key=lambda one: _when(one._stored)))
    matches.unreadable = [MATCHES.path(name) for name, saved in found.items() if saved is None]
    return matches
