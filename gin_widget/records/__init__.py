"""Annotated records of play: the tree, its file format, and the matches that the table saves."""
