"""The study, whose desk also opens at the table."""
