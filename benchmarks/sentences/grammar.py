"""Splits text into sentences, and finds the claim that each one makes."""

import re
from collections.abc import Callable
from typing import Any

from benchmarks.sentences.slow_count import RANKS, Names
from benchmarks.sentences.table import Table

CARD = r"[2-9TJQKA][cdhs]"
_NUMBERS = "no one two three four five six seven eight nine ten eleven".split()  # noqa: SIM905
_RANKS = ["ace", *_NUMBERS[2:11], "jack", "queen", "king"]
_RANK = "|".join(_RANKS)
_ONE = rf"(?:{CARD}|an? (?:third )?(?:{_RANK}))"
_GROUP = rf"(?:{CARD}(?: {CARD})?|the (?:{_RANK})e?s)"
_PARTS = {
    "CARD": rf"({CARD})",
    "IT": rf"({CARD}|it)",
    "CARDS": rf"({CARD}(?:(?:,| and| or)? {CARD})*)",
    "ANY": rf"({_ONE}(?:(?:,| or) {_ONE})*|any of \w+ cards)",
    "GROUP": rf"({_GROUP})",
    "GROUPS": rf"({_GROUP}(?: and {_GROUP})?)",
    "MELD": rf"our ((?:run|set)(?: {CARD})+)",
    "N": r"(\d+)",
    "WORD": r"(\w+)",
    "POINTS": r"([+−]?\d+\.\d)",
    "CHANCE": r"((?:about |under |over )?\d+%)",
    "WE": r"(?:we )?",  # advice leaves it out
}
_CLAIMS: list[tuple[re.Pattern[str], Callable[..., Any]]] = []


def claim(pattern: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Registers a form of sentence. The function gets the table and the groups, and judges it."""
    expanded = re.compile(re.sub(r"<(\w+)>", lambda name: _PARTS[name[1]], pattern))

    def register(test: Callable[..., Any]) -> Callable[..., Any]:
        _CLAIMS.append((expanded, test))
        return test

    return register


def holds(table: Table, clause: str) -> bool:
    """False, too, if no claim has this form."""
    for pattern, test in _CLAIMS:
        if found := pattern.fullmatch(clause):
            said = (table.it if one == "it" else one for one in found.groups())
            try:
                return bool(test(table, *said))
            except LookupError:  # it speaks of a card or a move that is not there
                return False
    return False


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.?]) ", text)


def false_sentences(table: Table, text: str) -> list[str]:
    """Return each sentence that is false, or that cannot be read."""
    return [
        sentence
        for sentence in sentences_of(text)
        if not all([holds(table, clause) for clause in _in_one_voice(sentence).split(": ")])  # noqa: C419
    ]


def _in_one_voice(sentence: str) -> str:
    text = re.sub(r"\b(I am|[Yy]ou are)\b", "we are", sentence.removesuffix("."))
    text = re.sub(r"\b([Mm]y|[Yy]our)\b", "our", re.sub(r"\b(I|me|[Yy]ou)\b", "we", text))
    return text if re.match(rf"{CARD}\b", text) else text[:1].lower() + text[1:]


def cards(text: str | None) -> Names:
    return frozenset(re.findall(rf"\b{CARD}\b", text or ""))


def number(word: str) -> int:
    return _NUMBERS.index(word) if word in _NUMBERS else int(word)


def rank(word: str) -> str:
    """Of a word like "six" or "sixes"."""
    return next(RANKS[at] for at, name in enumerate(_RANKS) if word.startswith(name))


def group(text: str, held: Names) -> Names:
    """The cards of "7h 8h", or of "the jacks", which means every jack that is held."""
    return cards(text) or frozenset(card for card in held if card[0] == rank(text[4:]))


def are_among(table: Table, text: str, true: Names, *, only: bool = False) -> bool:
    """Whether the cards of an <ANY> are among the true ones. With `only`, they must be all."""
    if counted := re.fullmatch(r"any of (\w+) cards", text):
        return number(counted[1]) == len(true) if only else number(counted[1]) <= len(true)
    ranks = [rank(word) for word in re.findall(r"\ban? (?:third )?(\w+)", text)]
    said = cards(text) | {card for card in table.unseen if card[0] in ranks}
    has_each_rank = all(any(card[0] == one for card in said) for one in ranks)
    return has_each_rank and (said == true if only else said <= true)


def is_chance(text: str, chance: float) -> bool:
    said = int(text.split(maxsplit=1)[-1][:-1]) / 100
    if text.startswith(("under", "over")):
        return chance <= said if text.startswith("under") else chance >= said
    return abs(said - chance) < 0.0056


def is_points(text: str, value: float) -> bool:
    return abs(float(text.replace("−", "-")) - value) < 0.051


def is_our_meld(table: Table, text: str) -> bool:
    """Whether "run 7h 8h 9h" is a meld on screen."""
    is_set = len({card[0] for card in cards(text)}) == 1
    return cards(text) in table.melds and is_set == text.startswith("set")


def gone(table: Table, text: str) -> Names:
    """The cards of "7h is dead and they took 7d". It is empty unless all of that is so."""
    dead, _, took = text.partition("they took ")
    is_read = re.fullmatch(rf"(({CARD}(,| and)? )+(is|are) dead( and )?)?", dead)
    is_true = is_read and cards(dead) <= table.dead and cards(took) <= table.took
    return cards(text) if is_true else frozenset()
