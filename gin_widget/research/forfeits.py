"""Matches that a bot lost by a fault, and how a result tells of them."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from gin_widget.engine.errors import one_of

OnError: TypeAlias = Literal["raise", "forfeit"]

ERROR, ILLEGAL_MOVE, TIMEOUT = "error", "illegal move", "timeout"
UNCLEAR_REPLY, FAILED_CALL = "unclear reply", "failed call"  # only a text bot has these two


class Forfeit(NamedTuple):
    side: int  # 0 for the first bot
    cause: str
    deed: str  # like "took over 2 s for a move"


def is_forfeiting(on_error: object) -> bool:
    return one_of(on_error, "on_error", ("raise", "forfeit")) == "forfeit"


def forfeit_lines(name: str, forfeits: Sequence[Forfeit], matches: int) -> list[str]:
    """Return how many of its matches a bot forfeited, and then a line for each cause."""
    if not forfeits:
        return []
    losses = "which counts as a loss" if len(forfeits) == 1 else "which count as losses"
    played = "1 match" if matches == 1 else f"{matches:,} matches"
    lines = [f"{name} forfeited {len(forfeits):,} of {played}, {losses}."]
    for cause, count in Counter(one.cause for one in forfeits).most_common():
        deeds = Counter(one.deed for one in forfeits if one.cause == cause)
        it = "It" if len(deeds) == 1 else "For example, it"
        lines.append(f"- {cause.capitalize()}: {count:,}. {it} {deeds.most_common(1)[0][0]}.")
    return lines


def warn_of_failed_calls(name: str, forfeits: Sequence[Forfeit], stacklevel: int) -> None:
    """Warn a program that reads only the figures, to which a wrong key looks like weak play."""
    if failed := [one for one in forfeits if one.cause == FAILED_CALL]:
        warnings.warn(
            f"{name} lost {len(failed):,} of its matches because the call to its model failed, and "
            f"not by its play. It {failed[-1].deed}.",
            stacklevel=stacklevel + 1,
        )
