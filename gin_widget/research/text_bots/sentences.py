"""Turns a reply into plain sentences: without its private thinking, its markup and its JSON.

The sentences are in lower case, and each card in them is a rank and a symbol, like "t♥".
"""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError
from gin_widget.engine.text.card_tokens import RANK_WORDS, SUIT_WORDS, SUITS, plain

CARD = "[2-9tjqka][♣♦♥♠]"
_BOLD = "\x02"  # marks a line that was all in bold, or all code
_LAST_READ = 20_000  # characters, since the answer is at the end

_THOUGHT = r"(?:think(?:ing)?|thoughts?|reasoning|analysis|scratchpad)"
_OTHER_TAG = re.compile(r"[\[◁](/?think)[\]▷]", re.I)  # as some models write <think>
_THINKING = re.compile(rf"<({_THOUGHT})>.*?(?:</\1>|\Z)", re.I | re.S)
_END_OF_THINKING = re.compile(rf"</{_THOUGHT}>", re.I)  # a chat template may have opened it
_SYMBOLS = "♣♧♦♢♥♡❤♠♤"
_WRITTEN_CARD = re.compile(
    rf"""(?<![\w'])(?:
        (?:10|[2-9TJQKA])\ ?[{_SYMBOLS}] | (?i:[tjqka])[{_SYMBOLS}]
      | [{_SYMBOLS}](?:10|[2-9TJQKA])(?![\w{_SYMBOLS}])
      | (?i:(?:10|[2-9tjqka]|deuce|{"|".join(RANK_WORDS)})[\ -]of[\ -]
            (?:{"?|".join(SUIT_WORDS)}?))\b
      | (?i:(?:10|[2-9tjqk])[cdhs]|ac)\b | A[DHS]\b | Ad\b
      # These are also words, as in "As you know" and "Ah, yes".
      | (?:(?<=\w\ )|(?<=\w,\ ))A[hs]\b | (?i:a[dhs])(?=\ *(?:$|[.)(;]))
      | [\U0001F0A1-\U0001F0DE])""",
    re.VERBOSE | re.M,
)
_OBJECT = re.compile(r"""\{\s*["'](?:[^{}]|\{[^{}]*\})*\}""")
_MOVE_KEY = re.compile(
    "(?:(?:final|my|best|chosen|selected|next).?)?(?:move|action|answer|choice|decision)|type"
)
_ASIDE_KEY = re.compile("reason|thought|think|expla|rationale|analy|why|comment|note|confid|deadw")
_JOINING_WORDS = {
    **dict.fromkeys(("card", "cards", "discard", "throw"), ""),
    **dict.fromkeys(("source", "from", "pile"), "from"),
    **dict.fromkeys(("on", "onto", "meld", "target"), "on"),
    **dict.fromkeys(("showing", "melds"), "showing"),
}
_REWRITES = [
    (re.compile(pattern, re.I | re.M), replacement)
    for pattern, replacement in (
        (r"[^\S\n]+", " "),
        (r"~~.*?~~", ""),
        (r"^[ >#]*(\*\*|__|`)[^*`\n]+\1[ .]*$", rf"\g<0>{_BOLD}"),
        (r"<(?:move|answer|action|final_answer)>\s*|\\boxed\{", "\nMove: "),
        (r"\\(heart|spade|diamond|club)suit", r" of \1s"),
        (r"</?\w+>|<\|\w+\|>|```\w*$", "\n"),
        (r"\\text(?:bf)?|\\[\[\]()]|[*`\"“”{}$\\✅✓✔🎉👉]|(?<!\w)'|'(?!\w)", ""),
        (r"_", " "),
        (r"&", " and "),
        (r"^ *\[([^\[\]\n]*)\] *$", r"\1"),
        (r"[—–]|--|[-=]>|→", " - "),
        (r"[^\S\n]+", " "),
        (r" ?\n(?:[ -]*\n)* ?", "\n"),
    )
]
_MARGIN = re.compile(r"[#>\s]*(?P<bullet>(?:[-•+]|\(?\d{1,2}[.)]|\(?[a-d]\))\s+)?")
_PIECE = re.compile(r"\s*((?:[^.!?]|\.(?=\d))+)([.!?]*)")
_LABEL = re.compile(
    r"(?:(?:so|thus|therefore|ok|okay),? )?(?:(?:my|the|your) )?"
    r"(?:(?P<final>final)|best|chosen|recommended|selected|corrected)? ?"
    r"(?:move|answer|action|decision|choice|play) ?(?::|=|- |$) ?(?:- )?"  # the list's own dash
)


class Sentence(NamedTuple):
    text: str  # without its label, or the mark that ends it
    is_labelled: bool = False  # as in "Move: draw"
    is_final: bool = False  # as in "Final answer: draw"
    is_item: bool = False  # of a list
    is_question: bool = False
    is_line: bool = False  # a whole one
    is_bold: bool = False  # and a whole line


def sentences_in(reply: str) -> list[Sentence]:
    text = _OTHER_TAG.sub(r"<\1>", reply)
    text = _END_OF_THINKING.split(_THINKING.sub("\n", text))[-1][-_LAST_READ:]
    text = _OBJECT.sub(_object_in_words, plain(text).replace("’", "'").replace("‘", "'"))
    if re.search(r"""\{\s*["']\w+["']\s*:""", text):
        raise GinError("Its JSON is broken or cut short.")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _WRITTEN_CARD.sub(_in_one_spelling, text).lower()
    text = re.sub(r"\n(?:- )?(?:source|from|pile) ?:", " from", text)
    text = re.sub(r"\n(?:- )?card(?: to \w+)? ?:", "", text)
    text = re.sub(rf"\A\s*({CARD})\W*\Z", r"move: \1", text)
    return [*_sentences(text.splitlines())]


def spelt(card: Card) -> str:
    """Return a card as these sentences have it."""
    return str(card)[0].lower() + "♣♦♥♠"[SUITS.index(card.suit)]


def _in_one_spelling(found: re.Match[str]) -> str:
    with suppress(GinError):  # Unicode has knights and jokers too
        return spelt(Card(found[0].replace("-", " ")))
    return found[0]


def _sentences(lines: list[str]) -> Iterator[Sentence]:
    label = None  # which may stand alone, as a heading does
    for line in lines:
        margin = _MARGIN.match(line)
        assert margin is not None
        pieces = _PIECE.findall(line[margin.end() :].replace(_BOLD, "").strip())
        is_line = len(pieces) == 1
        for text, mark in pieces:
            if found := _LABEL.match(text):
                label, text = found, text[found.end() :]
            if re.search(r"\w", text):
                yield Sentence(
                    text.strip(),
                    is_labelled=bool(label),
                    is_final=bool(label and label["final"]),
                    is_item=bool(margin["bullet"]),
                    is_question="?" in mark,
                    is_line=is_line,
                    is_bold=is_line and _BOLD in line,
                )
                label = None
    if label:
        raise GinError("It stops before it gives the move.")


def _object_in_words(found: re.Match[str]) -> str:
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            if isinstance(fields := read(found[0]), dict):
                break
    else:
        return found[0]
    return f"\nMove: {_fields_in_words(fields)}\n"


def _fields_in_words(fields: dict[object, object]) -> str:
    """Return a move like "discard Kd and knock". A field that is not understood is refused."""
    verbs, parts, knocks = [], [], []
    for name, value in fields.items():
        key = re.sub(r"[ _]?to[ _]?(?:discard|throw)$", "", str(name).lower())
        if not value or _ASIDE_KEY.search(key):
            continue
        if _MOVE_KEY.fullmatch(key):
            verbs.append(_fields_in_words(value) if isinstance(value, dict) else str(value))
        elif key in ("knock", "gin") and value is True:
            knocks.append(f"and {'go gin' if key == 'gin' else key}")
        elif key in _JOINING_WORDS:
            word = _JOINING_WORDS[key] or ("discard" if key == "discard" else "")
            parts.append((bool(_JOINING_WORDS[key]), f"{word} {_flattened(value)}"))
        else:
            raise GinError(f'Its JSON has a field "{key[:30]}", which is not part of a move.')
    words = [" and ".join(verbs), *(text for _, text in sorted(parts)), *knocks]
    return re.sub(r"(?i)\bdiscard discard\b", "discard", " ".join(" ".join(words).split()))


def _flattened(value: object) -> str:
    if not isinstance(value, list):
        return str(value)
    is_nested = any(isinstance(one, list) or len(str(one).split()) > 2 for one in value)
    return (", " if is_nested else " ").join(map(_flattened, value))
