"""Bots against bots: the arena, and the trainer that makes Expert's weights."""
