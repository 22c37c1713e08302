"""Who is speaking. Sentences are written as the computer's own, and turned round for a hint."""

import re
from typing import Literal, TypeAlias

Voice: TypeAlias = Literal["I", "you"]

_DEED = re.compile(
    r"(^|, (?:but |so |and )?)I (?=(?:throw|take|draw|pass|knock|go|keep|hold|lay|declare) )"
)
_PRONOUN = re.compile(r"\b(?:I am|I|me|[Mm]y)\b")
_TO_YOU = {"I am": "you are", "I": "you", "me": "you", "my": "your", "My": "Your"}
_SENTENCE = re.compile(r"(?:^|(?<=\. ))[a-z]")


def clause_to_you(clause: str) -> str:
    """Turn "I keep my jacks" into "keep your jacks", and "I am waiting" into "you are waiting"."""
    return _PRONOUN.sub(lambda word: _TO_YOU[word[0]], _DEED.sub(r"\1", f"{clause} ")[:-1])


def in_voice(sentences: str, voice: Voice) -> str:
    if voice == "I":
        return sentences
    turned = clause_to_you(sentences.removesuffix(".")) + "." * sentences.endswith(".")
    return _SENTENCE.sub(lambda letter: letter[0].upper(), turned)
