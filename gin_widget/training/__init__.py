"""Makes Expert's weights by self-play."""
