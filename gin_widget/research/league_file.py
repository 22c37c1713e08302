"""A league's checkpoint: one JSON file with the result of every match so far."""

from dataclasses import dataclass
from typing import TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules, in_brief
from gin_widget.files import PathName, as_path, read_bytes, write_safely
from gin_widget.research.arena_matches import Played
from gin_widget.storage.checked_json import from_json, to_json

FORMAT_VERSION = 1

Results: TypeAlias = dict[tuple[str, str], list[Played]]


@dataclass
class _Pairing:
    names: tuple[str, str]
    played: list[Played]

    def __post_init__(self) -> None:
        for number, match in enumerate(self.played):
            if match.match != number or match.won not in (0, 0.5, 1) or match.rounds < 1:
                raise ValueError


@dataclass
class _Stored:
    rules: Rules
    seed: Seed
    pairings: list[_Pairing]


class LeagueFile:
    """Nothing leaves it: not a pairing outside today's league, nor a bot's earlier version."""

    def __init__(self, path: PathName, rules: Rules, seed: Seed) -> None:
        self._path, self._rules, self._seed = as_path(path), rules, seed
        self._pairings = self._read() if self._path.exists() else []
        self.save()  # so that a wrong folder is known before the first match

    def _read(self) -> list[_Pairing]:
        data = read_bytes(self._path)
        try:
            stored = from_json(data, _Stored, FORMAT_VERSION)
        except GinError as error:
            raise GinError(
                f"{self._path.name} is not a league's checkpoint that can be read. {error} "
                "Name another file."
            ) from None
        if (stored.rules, str(stored.seed)) != (self._rules, str(self._seed)):
            raise GinError(
                f"{self._path.name} is of a league with seed={stored.seed!r} and these rules: "
                f"{in_brief(stored.rules)}. Give the same again, or name another file."
            )
        return stored.pairings

    def versions(self, names: tuple[str, str]) -> list[list[Played]]:
        """Oldest first. Whatever is added to one is saved."""
        return [one.played for one in self._pairings if one.names == names and one.played]

    def new_version(self, names: tuple[str, str]) -> list[Played]:
        self._pairings.append(_Pairing(names, []))
        return self._pairings[-1].played

    def save(self) -> None:
        pairings = [one for one in self._pairings if one.played]
        text = to_json(_Stored(self._rules, self._seed, pairings), FORMAT_VERSION)
        write_safely(self._path, text.encode())
