"""The plain things that a reason or a comparison must say, and say first."""

import re
from collections.abc import Iterator

from benchmarks.sentences.grammar import sentences_of
from benchmarks.sentences.slow_count import deadwood
from benchmarks.sentences.table import Table


def omissions(t: Table, text: str) -> list[str]:
    """Return each plain thing that is left out. The first must be within two sentences."""
    plain = dict(_plain_things(t))
    missing = [name for name, words in plain.items() if not re.search(words, text)]
    start = " ".join(sentences_of(text)[:2])
    if plain and not missing and not any(re.search(words, start) for words in plain.values()):
        return [f"{next(iter(plain))}, first"]
    return missing


def _plain_things(t: Table) -> Iterator[tuple[str, str]]:
    moves = [one for one in (t.better, t.worse) if one]
    if t.view.phase == "layoff" or len(t.view.legal_moves) == 1:
        return
    if t.view.phase != "discard":
        if t.after_a_take() == 0:
            yield "gin", "(?i)gin"
        return
    ends_in_gin = [one for one in moves if one.move.kind != "discard" and not one.deadwood]
    if ends_in_gin or (t.better is t.candidates[0] and t.worse is None and t.least() == 0):
        yield "gin", "(?i)gin"
        return
    for one in moves:
        card = str(one.move.card)
        if one.move.kind != "discard" or t.chance(one, "void") == 1:
            continue
        if (meld := t.meld_of(card)) and (one is t.better or one.move.card != t.better.move.card):
            harm = "breaks up" if deadwood(meld - {card}) else "takes a card from"
            yield f"a meld broken by {card}", f"([Tt]hrowing {card}|[Tt]hat) {harm}"
        elif any(pair & t.took for pair in t.ways_for_them(card)):
            yield "a card that they took", "[Tt]hey took"
