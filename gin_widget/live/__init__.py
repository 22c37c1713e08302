"""Matches as they are played, and the commands and scenes that pass to and from a screen."""
