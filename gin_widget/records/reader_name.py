"""A record from a table calls the person who played "You". Only this module knows that."""

READER = "You"


def readers_seat(names: tuple[str, str]) -> int | None:
    """The seat whose name stands for whoever is reading, if there is one."""
    return names.index(READER) if READER in names else None
