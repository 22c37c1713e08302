"""The moves of a match that were made with help: a hint, the coach, open hands or undo.

They are written by hand and move number, like "1:3-4,9 4:1-22", or as "all".
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import TypeAlias

from gin_widget.engine.errors import GinError, quoted

AIDED = "Aided"  # the tag
ALL = "all"
Place: TypeAlias = tuple[int, int]  # a hand, and a move's number in it, both counted from 1

_STRETCH = r"\d{1,4}(?:-\d{1,4})?"  # a hand can have about 3,000 moves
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


def stretches_in(text: str) -> list[tuple[int, range]] | None:
    """Return each hand and run of moves that this text lists, or None if it stands for them all."""
    if text.strip().lower() == ALL:
        return None
    stretches = []
    for word in re.sub(r"\s*([:,-])\s*", r"\1", text.replace("–", "-")).split():
        if not (found := _HAND.fullmatch(word)):
            raise GinError(
                f'The tag {AIDED} lists hands and moves, like "1:3-4,9 4:1-22", or is "{ALL}". '
                f"It cannot have {quoted(word)}."
            )
        for stretch in found[2].split(","):
            first, _, last = stretch.partition("-")
            stretches.append((int(found[1]), range(int(first), int(last or first) + 1)))
    return stretches


def places_in(text: str) -> set[Place] | None:
    """Return the places that this text lists, or None if it stands for them all."""
    stretches = stretches_in(text)
    return None if stretches is None else {(hand, at) for hand, run in stretches for at in run}


def tags_for(
    rounds: Sequence[object], before: Sequence[object], tags: Mapping[str, str]
) -> dict[str, str]:
    """Return a record's tags for when it has these rounds, in place of those that it had before."""
    numbers = {one: number for number, one in enumerate(rounds, start=1)}
    now = {was: numbers[one] for was, one in enumerate(before, start=1) if one in numbers}
    return _moved(tags, lambda hand, at: (now[hand], at) if hand in now else None)


def tags_after_insertion(tags: Mapping[str, str], first: Place, count: int) -> dict[str, str]:
    """Return a record's tags for when so many moves have been put in, from this place on."""
    return _moved(tags, lambda hand, at: (hand, at + count * (hand == first[0] and at >= first[1])))


def _moved(tags: Mapping[str, str], move: Callable[[int, int], Place | None]) -> dict[str, str]:
    changed = dict(tags)
    for name in (name for name in tags if name.lower() == AIDED.lower()):
        with suppress(GinError):  # a tag that cannot be read is left as it was typed
            if places := places_in(tags[name]):
                changed[name] = as_text(filter(None, (move(*place) for place in places)))
                if not changed[name]:
                    del changed[name]
    return changed
