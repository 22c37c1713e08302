"""Everything that a browser can ask for. See `Command` in protocol.py."""
