"""Seats a language model: writes its prompts, and reads its replies."""
