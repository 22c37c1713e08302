"""The points for a hand, and the score of a match."""
