"""The matches that the table saves: one small JSON file each, rewritten whole after every move.

A file has one writer. Resuming moves it to a new name, so two kernels can fork a match but never
write over each other.
"""

import datetime
import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from gin_widget.engine.errors import GinError
from gin_widget.engine.match import Match
from gin_widget.engine.match_score import Pair
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.records.record import Record
from gin_widget.storage.data_folder import data_folder, store

FORMAT_VERSION = 1


def _new_name() -> str:
    return secrets.token_hex(8)


def _folder() -> Path:
    return data_folder() / "matches"


@dataclass(frozen=True, repr=False)
class SavedMatch:
    """You are seat 0. `totals` is None until the match is over."""

    opponent: str
    level: str | None  # None for somebody's own bot
    rules: Rules
    _seed: Seed
    _moves: list[str] = field(default_factory=list)  # a round each, with ; between moves
    date: str = field(default_factory=lambda: datetime.datetime.now().isoformat(timespec="seconds"))
    score: Pair = (0, 0)
    totals: Pair | None = None
    abandoned: bool = False
    aids: tuple[str, ...] = ()
    decisions: int = 0
    loss: float = 0
    name: str = field(default_factory=_new_name)

    @property
    def status(self) -> str:
        if self.totals is None:
            return "abandoned" if self.abandoned else "unfinished"
        mine, theirs = self.totals
        return "won" if mine > theirs else "lost" if mine < theirs else "shared"

    @property
    def loss_per_decision(self) -> float | None:
        return self.loss / self.decisions if self.decisions else None

    @property
    def record(self) -> Record:
        """A round still in play is given from your seat only."""
        record = Record(replayed_match(self), seat=0)
        record.tags.update(South="You", North=self.opponent, Date=self.date[:10])
        return record

    def at(self, match: Match) -> Self:
        moves = [";".join(map(str, position.moves)) for position in match.rounds]
        return replace(
            self,
            _moves=moves,
            score=match.score,
            totals=match.result.totals if match.result else None,
        )

    def __repr__(self) -> str:
        mine, theirs = self.totals or self.score
        return (
            f"<Match of {self.date[:10]} against {self.opponent}: "
            f"{self.status}, {mine} to {theirs}>"
        )


class SavedMatches(list[SavedMatch]):
    """Oldest first. `unreadable` lists the files that were passed over."""

    unreadable: list[Path]

    def rows(self) -> list[dict[str, Any]]:
        """One for each match."""
        return [
            {
                "date": saved.date,
                "opponent": saved.opponent,
                "status": saved.status,
                "hand_points": saved.score[0],
                "their_hand_points": saved.score[1],
                "total": saved.totals[0] if saved.totals else None,
                "their_total": saved.totals[1] if saved.totals else None,
                "aids": ", ".join(saved.aids),
                "decisions": saved.decisions,
                "loss_per_decision": saved.loss_per_decision,
                **asdict(saved.rules),
            }
            for saved in self
        ]


def replayed_match(saved: SavedMatch) -> Match:
    match = Match(saved.rules, saved._seed)
    try:
        for number, moves in enumerate(saved._moves):
            match = match.next_round() if number else match
            for move in filter(None, moves.split(";")):
                match = match.play(move)
    except GinError:
        # The cause could name a hidden card.
        raise GinError(
            f"The saved match {saved.name}.json is damaged: its moves do not replay."
        ) from None
    return match


def write(saved: SavedMatch) -> None:
    content = {name.lstrip("_"): value for name, value in asdict(saved).items() if name != "name"}
    _folder().mkdir(parents=True, exist_ok=True)
    store(_folder() / f"{saved.name}.json", json.dumps({"format": FORMAT_VERSION, **content}))


def claimed(saved: SavedMatch) -> SavedMatch:
    """The match under a name of its own. If another kernel was first, this one is a fork."""
    mine = replace(saved, name=_new_name(), abandoned=False)
    with suppress(OSError):
        (_folder() / f"{saved.name}.json").rename(_folder() / f"{mine.name}.json")
    return mine


@cache
def _rules(*items: tuple[str, Any]) -> Rules:
    return Rules(**dict(items))


def _typed(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(value)
    return value


def _pair(value: Any) -> Pair:
    first, second = value
    return _typed(first, int), _typed(second, int)


def read(path: Path) -> SavedMatch | None:
    """None if it is damaged, gone, or from a newer version."""
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read())
        if stored["format"] != FORMAT_VERSION or not 0 <= stored["loss"] < 1e12:
            return None
        return SavedMatch(
            opponent=_typed(stored["opponent"], str),
            level=_typed(stored["level"], str, type(None)),
            rules=_rules(*stored["rules"].items()),
            _seed=as_seed(_typed(stored["seed"], int, str)),
            _moves=[_typed(moves, str) for moves in stored["moves"]],
            date=_typed(stored["date"], str),
            score=_pair(stored["score"]),
            totals=None if stored["totals"] is None else _pair(stored["totals"]),
            abandoned=_typed(stored["abandoned"], bool),
            aids=tuple(_typed(aid, str) for aid in stored["aids"]),
            decisions=_typed(stored["decisions"], int),
            loss=stored["loss"],
            name=path.stem,
        )
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def named(name: str) -> SavedMatch:
    saved = read(_folder() / f"{name}.json") if Path(name).name == name else None
    if saved is None:
        raise GinError("That match can no longer be read. Another table may have resumed it.")
    return saved


def _files() -> list[Path]:
    """Least recently played first."""
    dated = []
    with suppress(OSError):
        for path in _folder().glob("*.json"):
            with suppress(OSError):  # another kernel may have just claimed it
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, key=lambda pair: pair[0])]


def last_played() -> tuple[SavedMatch | None, Path | None]:
    """The last match that can be read, and any file after it that cannot."""
    unreadable = None
    for path in reversed(_files()[-10:]):
        if saved := read(path):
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
    found = {path: read(path) for path in _files()}
    matches = SavedMatches(sorted(filter(None, found.values()), key=lambda saved: saved.date))
    matches.unreadable = [path for path, saved in found.items() if saved is None]
    return matches
