"""Facts and numbers as sentences."""
