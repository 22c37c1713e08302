"""What the reviews of matches found, so that each is judged only once. It is only a cache."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gin_widget.storage.data_folder import data_folder
from gin_widget.storage.kept_objects import keep, kept

FORMAT_VERSION = 1
_MOST_MATCHES = 20_000

Slip = tuple[str, float, int, int]  # its habit, its loss, its round, and its move's number there


@dataclass
class Judged:
    share: float  # of a whole match that was played
    slips: list[Slip]


@dataclass
class Slips:
    judge: str
    by_match: dict[str, Judged] = field(default_factory=dict)


def _path() -> Path:
    return data_folder() / "slips.json"


def load_slips(judge: str) -> Slips:
    """Empty if another judge found them."""
    with suppress(OSError):
        stored = kept(_path(), Slips, FORMAT_VERSION)
        if stored and stored.judge == judge:
            return stored
    return Slips(judge)


def store_slips(slips: Slips) -> None:
    latest = dict(list(slips.by_match.items())[-_MOST_MATCHES:])
    with suppress(OSError):
        keep(_path(), Slips(slips.judge, latest), FORMAT_VERSION)
