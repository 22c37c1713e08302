"""The names that people give to themselves and to their quizzes."""

import unicodedata

from gin_widget.engine.errors import GinError, quoted

LONGEST_NAME = 40


def tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def same_for_any_spelling(name: str) -> str:
    """Whatever its case, its spaces and the way that its accents are encoded."""
    return tidied(name).casefold()


def read_names(names: object) -> tuple[str, str]:
    """Two players'. One that is left empty is called after their place."""
    given = ("", "") if names is None else names
    if (
        not isinstance(given, list | tuple)
        or len(given) != 2
        or not all(isinstance(name, str) for name in given)
    ):
        raise GinError(f'names are two, like ("Ana", "Ben"), not {quoted(names)}.')
    first, second = (
        tidied(name) or f"Player {number}" for number, name in enumerate(given, start=1)
    )
    if max(len(first), len(second)) > LONGEST_NAME:
        raise GinError(f"A player's name has at most {LONGEST_NAME} characters.")
    if same_for_any_spelling(first) == same_for_any_spelling(second):
        raise GinError(f"Both players are called {quoted(first)}. Give them different names.")
    return first, second
