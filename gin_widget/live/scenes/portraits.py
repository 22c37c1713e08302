"""How a player appears beside their hand. js/art/faces.js draws the faces."""

import re
from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from gin_widget.players.levels import level_named
from gin_widget.players.rating_scale import shipped_scale

Face = Literal["rabbit", "fox", "owl", "cat", "bear", "robot"]

_LEVELS: dict[str, Face] = {"easy": "rabbit", "standard": "fox", "expert": "owl"}
_RATED = re.compile(r"(Rated|Adaptive) (\d{3,4})( \([12]\))?")


class Portrait(TypedDict):
    face: Face
    name: str  # without a rating that is part of it
    rating: int | None


def person(name: str, seat: int) -> Portrait:
    return {"face": "bear" if seat else "cat", "name": name, "rating": None}


@lru_cache(maxsize=64)
def program(name: str) -> Portrait:
    """A rated player has the face of the level that is nearest to it in strength."""
    ratings = shipped_scale().levels
    if (level := level_named(name)) in _LEVELS:
        return {"face": _LEVELS[level], "name": name, "rating": ratings[level]}
    if rated := _RATED.fullmatch(name):
        rating = int(rated[2])
        nearest = min(_LEVELS, key=lambda level: abs(ratings[level] - rating))
        return {"face": _LEVELS[nearest], "name": rated[1] + (rated[3] or ""), "rating": rating}
    return {"face": "robot", "name": name, "rating": None}


def known_by(name: str, seat: int) -> Portrait:
    """A record has only names, so whoever is not named like a level is taken for a person."""
    portrait = program(name)
    return portrait if portrait["rating"] else person(name, seat)
