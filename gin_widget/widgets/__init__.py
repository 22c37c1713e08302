"""Everything that takes clicks."""
