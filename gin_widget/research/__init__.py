"""Measuring bots against each other, and adapters for other libraries' agents."""
