"""The usual research baseline: take what melds, keep deadwood least, knock at once."""

import random

import gin_widget as gin
from gin_widget.engine.melds import fillers
from gin_widget.engine.view import View


def greedy(view: View) -> str:
    moves = view.legal_moves
    if view.phase == "layoff":
        return str(gin.bot("standard")(view))
    if "big gin" in moves:
        return "big gin"
    if view.phase == "discard":
        left = {m.card: (view.hand - m.cards).deadwood for m in moves if m.kind == "discard"}
        least = min(left.values())
        card = random.Random(view.hand.bits).choice([c for c in left if left[c] == least])
        return f"knock {card}" if least <= view.knock_limit else f"discard {card}"
    if view.upcard is not None and "take" in moves and fillers(view.hand.bits) & view.upcard.bit:
        return "take"
    return "draw" if "draw" in moves else "pass"
