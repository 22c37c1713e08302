"""Annotated records of play, and their file formats."""
