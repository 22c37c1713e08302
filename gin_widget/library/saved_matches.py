"""The matches that the table saves: one small JSON file each, rewritten whole after every move.

A file has one writer. Resuming moves it to a new name, so two kernels can fork a match but never
write over each other. The match's `id` stays, and its notes are filed under that.
"""

import datetime
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import LATEST_VERSION, Rules, version_needed
from gin_widget.engine.scoring.scoreboard import Pair, mine_first
from gin_widget.library.match_notes import MatchNotes
from gin_widget.records.record import Record, table_record
from gin_widget.storage.checked_json import from_json, to_json
from gin_widget.storage.data_folder import by_age, data_folder, store

FORMAT_VERSION = 2  # a match that needs nothing of it is written as 1
_ID = re.compile(r"[^/\\]*")  # it names a file


def new_name() -> str:
    return secrets.token_hex(8)


def _path(name: str) -> Path:
    return data_folder() / "matches" / f"{name}.json"


def _now() -> str:
    return datetime.datetime.now().isoformat(timespec="seconds")


@dataclass(repr=False, slots=True)
class StoredMatch:
    """What a file holds. Its seed gives hidden cards away, so users get a SavedMatch instead."""

    opponent: str
    level: str | None  # None for somebody's own bot, or a person
    rules: Rules
    seed: Seed
    moves: list[str]  # a round each, with ; between moves
    date: str = field(default_factory=_now)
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

    def __post_init__(self) -> None:
        if not 0 <= self.loss < 1e12 or not _ID.fullmatch(self.id) or self.seat not in (0, 1):
            raise ValueError

    def at(self, match: Match) -> Self:
        moves = [";".join(map(str, position.moves)) for position in match.rounds]
        totals = mine_first(match.result.totals, self.seat) if match.result else None
        return replace(self, moves=moves, score=mine_first(match.score, self.seat), totals=totals)


@dataclass(frozen=True, repr=False, init=False)
class SavedMatch:
    """Your points come first, or if two people played, those of `player`.

    `totals` is None until the match is over. A data frame shows every field, so the seed is
    in none of them.
    """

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
        if self.totals is None:
            return "abandoned" if self.abandoned else "unfinished"
        mine, theirs = self.totals
        if mine == theirs:
            return "shared"
        return "won" if mine > theirs else "lost"

    @property
    def loss_per_decision(self) -> float | None:
        return self.loss / self.decisions if self.decisions else None

    @property
    def record(self) -> Record:
        """With its notes, which it keeps. A round still in play is given from your seat only."""
        names = self.player or "You", self.opponent
        people = (0, 1) if self.player else (self.seat,)
        record = table_record(replayed_match(self), names[::-1] if self.seat else names, people)
        record.tags["Date"] = self.date[:10]
        return MatchNotes(stored_match(self).id, is_stored=True).attached_to(record, is_saved=True)

    def __repr__(self) -> str:
        mine, theirs = self.totals or self.score
        return f"<Match of {self.date[:10]} {whose(self)}: {self.status}, {mine} to {theirs}>"


_SHOWN = [one.name for one in fields(SavedMatch) if one.name != "name"]
_shown_of = attrgetter(*_SHOWN)


class SavedMatches(list[SavedMatch]):
    """Oldest first. `unreadable` lists the files that were passed over."""

    unreadable: list[Path]

    def rows(self) -> list[dict[str, Any]]:
        """One for each match."""
        return [
            {
                "date": saved.date,
                "player": saved.player or "You",
                "opponent": saved.opponent,
                "status": saved.status,
                "hand_points": saved.score[0],
                "their_hand_points": saved.score[1],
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
        ]


def whose(saved: SavedMatch, written: Callable[[str], str] = str) -> str:
    """Like "against Easy", or "for Ana against Ben"."""
    player = f"for {written(saved.player)} " if saved.player else ""
    return f"{player}against {written(saved.opponent)}"


def stored_match(saved: SavedMatch) -> StoredMatch:
    stored = saved._stored
    return replace(stored, id=stored.id or saved.name)


def replayed_match(saved: SavedMatch) -> Match:
    stored = stored_match(saved)
    try:
        match = Match(stored.rules, stored.seed, score=mine_first(stored.head_start, stored.seat))
        for number, moves in enumerate(stored.moves):
            match = match.next_round() if number else match
            for move in filter(None, moves.split(";")):
                match = match.play(move)
    except GinError:
        # The cause could name a hidden card.
        raise GinError(
            f"The saved match {saved.name}.json is damaged: its moves do not replay."
        ) from None
    return match


def write(name: str, stored: StoredMatch) -> None:
    is_plain = not (stored.seat or any(stored.head_start) or stored.player)
    version = max(version_needed(stored.rules), 1 if is_plain else FORMAT_VERSION)
    store(_path(name), to_json(stored, version))


def exists(name: str) -> bool:
    return _path(name).exists()


def claim(saved: SavedMatch) -> str:
    """Returns the match's new name. If another kernel was first, this one is a fork."""
    name = new_name()
    with suppress(OSError):
        if not saved._stored.id:
            write(saved.name, stored_match(saved))
        _path(saved.name).rename(_path(name))
    return name


def _read(path: Path) -> SavedMatch | None:
    """None if it is damaged, gone, or from a newer version."""
    try:
        with path.open("rb", buffering=0) as file:
            return SavedMatch(
                path.stem, from_json(file.read(), StoredMatch, max(FORMAT_VERSION, LATEST_VERSION))
            )
    except (OSError, GinError):
        return None


def named(name: str) -> SavedMatch:
    saved = _read(_path(name)) if Path(name).name == name else None
    if saved is None:
        raise GinError("That match can no longer be read. Another table may have resumed it.")
    return saved


def match_paths() -> list[Path]:
    return by_age(data_folder() / "matches", "*.json")


def last_played() -> tuple[SavedMatch | None, Path | None]:
    """The last match that can be read, and any file after it that cannot."""
    unreadable = None
    for path in reversed(match_paths()[-10:]):
        if saved := _read(path):
            return saved, unreadable
        unreadable = path
    return None, unreadable


def saved_matches() -> SavedMatches:
    """The matches that you have played at the table on this machine, oldest first.

    >>> table = gin.play("easy", seed=7)
    >>> table.play("pass")
    >>> saved_matches().rows()[-1]["status"]
    'unfinished'
    """
    found = [(path, _read(path)) for path in match_paths()]
    matches = SavedMatches(sorted((saved for _, saved in found if saved), key=attrgetter("date")))
    matches.unreadable = [path for path, saved in found if saved is None]
    return matches
