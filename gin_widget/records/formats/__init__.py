"""The files that records are read from and written to."""
