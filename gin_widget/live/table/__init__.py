"""The table: a match against the computer."""
