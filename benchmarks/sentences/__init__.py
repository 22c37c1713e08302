"""Reads the coach's sentences as a player would, and tests each claim against the cards.

It is given only text. It imports nothing from `gin_widget.explain`, and counts melds, outs and
deadwood by its own slow methods. A sentence that it cannot read counts as false.
"""

from benchmarks.sentences import on_discards, on_draws, on_knocks, on_last_card, on_moves, on_steps  # noqa: F401
from benchmarks.sentences.grammar import false_sentences, sentences_of
from benchmarks.sentences.omissions import omissions
from benchmarks.sentences.table import Table

__all__ = ["Table", "false_sentences", "omissions", "sentences_of"]
