"""Why the computer moves as it does: sentences and data, no pictures."""
