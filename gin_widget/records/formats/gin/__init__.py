"""The .gin format. docs/format.md has its grammar."""
