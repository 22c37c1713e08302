"""Play by link, whatever carries it: a table that two screens share, and the ways in."""
