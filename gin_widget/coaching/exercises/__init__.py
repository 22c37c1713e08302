"""Questions, how they are marked, and puzzles."""
