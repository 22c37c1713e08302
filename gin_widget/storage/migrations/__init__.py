"""The readers of what earlier releases stored. tests/formats has a sample of each."""
