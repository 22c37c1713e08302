"""The names that people give to themselves and to their quizzes."""

import unicodedata

from gin_widget.engine.errors import GinError, quoted

LONGEST_NAME = 40


def tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def same_for_any_spelling(name: str) -> str:
    """Return a key for a name that ignores its case, its spacing and how accents are encoded."""
    return tidied(name).casefold()


def seat_named(player: str, names: tuple[str, str]) -> int | None:
    """Return the seat of the player with this name, however it is spelt, or else None."""
    wanted = same_for_any_spelling(player)
    return next((seat for seat in (0, 1) if same_for_any_spelling(names[seat]) == wanted), None)


def read_names(names: object) -> tuple[str, str]:
    """Return two players' names, checked. An empty one becomes "Player 1" or "Player 2"."""
    given = ("", "") if names is None else names
    if (
        not isinstance(given, list | tuple)
        or len(given) != 2
        or not all(isinstance(name, str) for name in given)
    ):
        raise GinError(f'names must be two names, like ("Ana", "Ben"), not {quoted(names)}.')
    first, second = (
        tidied(name) or f"Player {number}" for number, name in enumerate(given, start=1)
    )
    if max(len(first), len(second)) > LONGEST_NAME:
        raise GinError(f"A player's name can have at most {LONGEST_NAME} characters.")
    if same_for_any_spelling(first) == same_for_any_spelling(second):
        raise GinError(f"Both players are called {quoted(first)}. Give them different names.")
    return first, second
