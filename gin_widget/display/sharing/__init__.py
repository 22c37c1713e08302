"""A record as one page, which replays it on the study's own table."""
