"""Moves, positions, views and matches."""
