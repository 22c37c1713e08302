"""The names under which people sit down at a table by link."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.names import LONGEST_NAME, same_for_any_spelling, tidied
from gin_widget.players.levels import level_named
from gin_widget.records.reader_name import READER

HOST = "Host"  # for one who gives no name
OPEN_SEAT = "Your friend"

_JOINERS = "\u200c\u200d"  # invisible, but Persian and some emoji need them
_RATED = re.compile(r"(Rated|Adaptive) \d[\d ()]*")


def guest_name(typed: object, taken: Iterable[str] = ()) -> str:
    """Return a name that is safe to show, and that nobody will take for another player's."""
    if not isinstance(typed, str):
        raise GinError(f'A name is text, like "Ana", not {quoted(typed)}.')
    name = tidied(showable(tidied(typed)))
    if not name.strip(_JOINERS + " "):
        raise GinError("Type your name first.")
    if len(name) > LONGEST_NAME:
        raise GinError(f"A player's name has at most {LONGEST_NAME} characters.")
    if _is_ours(name):
        name = _with_ending(name, " (player)")
    others = set(map(same_for_any_spelling, taken))
    numbered = (_with_ending(name, f" ({n})") if n > 1 else name for n in count(1))
    return next(one for one in numbered if same_for_any_spelling(one) not in others)


def host_name(typed: object, taken: Iterable[str] = ()) -> str:
    is_blank = typed is None or (isinstance(typed, str) and not typed.strip())
    return guest_name(HOST if is_blank else typed, taken)


def showable(text: str) -> str:
    """Leave out controls, which could reverse the sentence around them or write to a terminal."""
    controls = ("Cc", "Cf", "Cs")
    return "".join(c for c in text if unicodedata.category(c) not in controls or c in _JOINERS)


def _is_ours(name: str) -> bool:
    """Whether a record or a review would take it for the reader, or for the computer."""
    is_reader = name.casefold() == READER.casefold()
    return bool(is_reader or level_named(name) or _RATED.fullmatch(name))


def _with_ending(name: str, ending: str) -> str:
    return name[: LONGEST_NAME - len(ending)].rstrip() + ending
