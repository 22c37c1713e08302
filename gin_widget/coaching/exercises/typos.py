"""Tells a mended typo from a change of meaning.

Where there is doubt, two texts count as different. The pupil is then asked again, which does less
harm than a mark for a question that they never saw.
"""

import re
import unicodedata
from difflib import SequenceMatcher
from itertools import takewhile

# A number with whatever is stuck to it (9h, 2.5, 5!), a word, or a symbol that is not punctuation.
_TOKEN = re.compile(r"\.?\d(?:[.,:]\d|\w)*!?|\w+|[^\s\w.,;:?!\"“”]")
_JOINERS = re.compile(r"['’‘]|(?<=[^\W\d]{2})-(?=[^\W\d]{2})")
_EASILY_DROPPED = {"a", "an", "the", "is", "are", "of", "to", "do", "does"}
# Each of these is one letter from another, and a question could turn on which is meant.
_LOOKALIKES = set(
    re.findall(
        r"\w+",
        """can cant dead deal draw drew drawn eight eighth eighty for four fourth fifth fifty hand
        hard held hold knocked knocker last least list lost loser lower max min mix nine no none not
        now odd old on one pass past same some seven seventh seventy sixth sixty ten ton throw
        threw thrown to two win won wont""",
    )
)
_LONGEST_SHORT_NAME = 4


def differ_by_typos(first: str, second: str) -> bool:
    """Return whether two texts are the same but for spelling, capitals and punctuation.

    >>> differ_by_typos("How many cards are delt", "How many cards are dealt?")
    True
    >>> differ_by_typos("Can you knock with 8?", "Can you knock with 9?")
    False
    """
    these, those = _tokens(first), _tokens(second)
    old, new = ([word.casefold() for word in words] for words in (these, those))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return all(
        kind == "equal" or _is_a_slip(these[start:end], those[new_start:new_end], start, these)
        for kind, start, end, new_start, new_end in changes
    )


def _tokens(text: str) -> list[str]:
    """Return the words of a text, without any that is typed twice running."""
    words = _TOKEN.findall(_JOINERS.sub("", unicodedata.normalize("NFC", text)))
    return [
        word
        for word, before in zip(words, ["", *words], strict=False)
        if not (word == before and word.isalpha() and word.islower())
    ]


def _is_a_slip(old: list[str], new: list[str], place: int, text: list[str]) -> bool:
    """Whether some words of a text, at this place in it, could be a mistyping of the new ones."""
    if not all(word.isalpha() for word in (*old, *new)):
        return False
    if not (old and new):
        return {*old, *new} <= _EASILY_DROPPED
    if "".join(old).casefold() == "".join(new).casefold():
        return True
    may_be_names = place > 0 and text[place - 1].isalnum() and old[0].istitle()
    if len(old) != len(new) or (may_be_names and len(old[0]) <= _LONGEST_SHORT_NAME):
        return False
    return all(map(_is_misspelt, map(str.casefold, old), map(str.casefold, new)))


def _is_misspelt(old: str, new: str) -> bool:
    """Whether two letters are swapped, or one letter after the first is wrong, missing or extra."""
    if {old, new} <= _LOOKALIKES:
        return False
    alike = len([*takewhile(bool, map(str.__eq__, old, new))])
    this, that = old[alike:], new[alike:]
    if this == that[1::-1] + that[2:]:
        return True
    is_one_letter = this[1:] in (that, that[1:]) or this == that[1:]
    return is_one_letter and alike > 0 and max(len(old), len(new)) > 2
