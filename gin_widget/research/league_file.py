"""A league's checkpoint: one JSON file with the result of every match so far."""

import sys
from collections.abc import Container, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules, in_brief
from gin_widget.files import PathName, as_path, naming, read_bytes, write_safely
from gin_widget.research.arena_matches import Played
from gin_widget.research.forfeits import Forfeit
from gin_widget.storage.checked_json import from_json, to_json

FORMAT_VERSION = 2  # format 1 has no fingerprints
MATCHES_CHECKED = 4  # of each stored pairing, which are played again before it goes on
_SECONDS_TO_WAIT = 60

_Row = tuple[int, str, int, float, int, int, int, int, int, str]  # the first fields of Played


class Pairing(NamedTuple):
    """The matches between one version of each of two bots."""

    names: tuple[str, str]
    played: list[Played]
    fingerprints: tuple[str, str] | None


@dataclass
class _StoredPairing:
    names: tuple[str, str]
    played: list[_Row]
    fingerprints: tuple[str, str] | None = None
    # Both are by the match's number.
    forfeits: dict[str, tuple[int, str, str]] = field(default_factory=dict)
    transcripts: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for number, match in enumerate(self.matches()):
            # If side 0 forfeits, `won` is 0, and if side 1 does, it is 1.
            is_sound = match.won == match.forfeit.side if match.forfeit else match.rounds > 0
            if match.match != number or match.won not in (0, 0.5, 1) or not is_sound:
                raise ValueError

    @classmethod
    def of(cls, pairing: Pairing) -> "_StoredPairing":
        names, played, fingerprints = pairing
        return cls(
            names,
            [match[:10] for match in played],
            fingerprints,
            {str(one.match): one.forfeit[:] for one in played if one.forfeit},
            {str(one.match): one.transcript for one in played if one.transcript},
        )

    def matches(self) -> list[Played]:
        forfeits = {number: Forfeit(*row) for number, row in self.forfeits.items()}
        return [
            Played(*row, 0, 0, forfeits.get(str(row[0])), self.transcripts.get(str(row[0]), ""))
            for row in self.played
        ]


@dataclass
class _Stored:
    rules: Rules
    seed: Seed
    pairings: list[_StoredPairing]


def begins_with(played: Sequence[Played], start: Sequence[Played]) -> bool:
    """Return whether a run of matches begins with all of another, as far as a file tells."""
    return [*map(_as_stored, played[: len(start)])] == [*map(_as_stored, start)]


def _as_stored(match: Played) -> object:
    """An error's words are left out, since they may hold an address in memory."""
    return match[:10], match.forfeit and match.forfeit.cause, match.transcript


def _holds(one: Pairing, other: Pairing) -> bool:
    """Return whether one pairing has all that the other has, so that the other need not be kept."""
    if one.names != other.names or not begins_with(one.played, other.played):
        return False
    if one.fingerprints is None:  # the few matches that are always checked need no fingerprint
        return len(other.played) <= MATCHES_CHECKED
    return other.fingerprints in (None, one.fingerprints)


class LeagueFile:
    """A checkpoint that several leagues may share. No match that is in it is ever removed."""

    def __init__(self, path: PathName, rules: Rules, seed: Seed) -> None:
        self._path, self._rules, self._seed = as_path(path), rules, seed
        self._followed: list[Pairing] = []
        if not self._path.parent.is_dir():
            self._write([])  # names the missing folder, which taking the lock would make
        if not self._path.exists():
            with naming(self._path), self._lock():
                self._write(self._read())
        self._at_start = self._read()

    def pairings_among(self, names: Container[str]) -> list[Pairing]:
        """Return every version of these bots' pairings that the file held when it was opened."""
        return [one for one in self._at_start if all(name in names for name in one.names)]

    def follow(self, pairing: Pairing) -> None:
        """Have `save` write this pairing, with whatever matches it has by then."""
        self._followed.append(pairing)

    def save(self) -> None:
        """Add the new matches to the file as it is now, which another league may have changed."""
        with naming(self._path), self._lock():
            pairings = stored = self._read()
            for mine in self._followed:
                if mine.played and not any(_holds(one, mine) for one in pairings):
                    pairings = [*(one for one in pairings if not _holds(mine, one)), mine]
            if pairings is not stored:
                self._write(pairings)

    def _lock(self) -> AbstractContextManager[object]:
        if sys.platform == "emscripten":  # the browser's storage has no locks
            return nullcontext()
        from filelock import FileLock

        return FileLock(self._path.with_name(f".{self._path.name}.lock"), _SECONDS_TO_WAIT)

    def _read(self) -> list[Pairing]:
        if not self._path.exists():
            return []
        data = read_bytes(self._path)
        try:
            stored = from_json(data, _Stored, FORMAT_VERSION)
        except GinError as error:
            raise GinError(
                f"{self._path.name} cannot be read as a league's checkpoint. {error} Name "
                "another file."
            ) from None
        if (stored.rules, str(stored.seed)) != (self._rules, str(self._seed)):
            raise GinError(
                f"{self._path.name} is the checkpoint of a league with seed={stored.seed!r} and "
                f"these rules: {in_brief(stored.rules)}. Give the same seed and rules, or name "
                "another file."
            )
        return [
            Pairing(one.names, one.matches(), one.fingerprints)
            for one in stored.pairings
            if one.played
        ]

    def _write(self, pairings: list[Pairing]) -> None:
        stored = [*map(_StoredPairing.of, pairings)]
        text = to_json(_Stored(self._rules, self._seed, stored), FORMAT_VERSION)
        write_safely(self._path, text.encode())
