"""Judging a person's play, and setting them questions."""
