"""The study, which also opens at the table."""
