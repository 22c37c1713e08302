"""A class that plays the same deals by link, and what its teacher sees of that."""
