"""The names that people give to themselves and to their quizzes."""

import unicodedata


def tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def same_for_any_spelling(name: str) -> str:
    """Whatever its case, its spaces and the way that its accents are encoded."""
    return tidied(name).casefold()
