"""What pupils hand in, and what a teacher makes of it."""
