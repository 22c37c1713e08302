"""A table on one screen: the cover, the coach, hints, watching bots, and the panels."""
