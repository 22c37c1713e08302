"""Cards, moves and view codes as text."""
