"""The workings of a study, which has its own widget and also opens at the table."""
