"""Players' names in sentences. A record from a table calls the person who played "You"."""

from gin_widget.engine.text.cards import as_written, in_symbols

READER = "You"


def readers_seat(names: tuple[str, str]) -> int | None:
    """The seat whose name stands for whoever is reading, if there is one."""
    return names.index(READER) if READER in names else None


def in_a_sentence(name: str) -> str:
    """Return a name as it is written within a sentence, and so that it is not taken for a card."""
    if name == READER:
        return "you"
    return name if in_symbols(name) == name else as_written(name)


def possessive(name: str) -> str:
    return "your" if name == READER else f"{in_a_sentence(name)}'s"
