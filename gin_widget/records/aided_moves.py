"""The moves of a match that were made with help: a hint, the coach, open hands or undo.

They are written by hand and move number, like "1:3-4,9 4:1-22", or as "all".
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import TypeAlias

from gin_widget.engine.errors import GinError, quoted

AIDED = "Aided"  # the tag
ALL = "all"
Place: TypeAlias = tuple[int, int]  # a hand, and a move's number in it, both counted from 1

_STRETCH = r"\d{1,3}(?:-\d{1,3})?"
_HAND = re.compile(rf"(\d{{1,6}}):({_STRETCH}(?:,{_STRETCH})*)")


def as_text(places: Iterable[Place]) -> str:
    def stretches(numbers: list[int]) -> Iterable[str]:
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            first, *rest = (number for _, number in run)
            yield f"{first}-{rest[-1]}" if rest else str(first)

    return " ".join(
        f"{hand}:{','.join(stretches([number for _, number in some]))}"
        for hand, some in groupby(sorted(places), lambda place: place[0])
    )


def places_in(text: str) -> set[Place] | None:
    """Return the places that this text lists, or None if it stands for them all."""
    if text.strip().lower() == ALL:
        return None
    places = set[Place]()
    for word in re.sub(r"\s*([:,-])\s*", r"\1", text.replace("–", "-")).split():
        if not (found := _HAND.fullmatch(word)):
            raise GinError(
                f'The tag {AIDED} lists hands and moves, like "1:3-4,9 4:1-22", or is "{ALL}". '
                f"It cannot have {quoted(word)}."
            )
        for stretch in found[2].split(","):
            first, _, last = stretch.partition("-")
            places |= {(int(found[1]), at) for at in range(int(first), int(last or first) + 1)}
    return places
