"""Splits text into ranks, suits and the marks that join them."""

import re
import unicodedata
from typing import Literal, NamedTuple

from gin_widget.engine.errors import GinError, quoted

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")

Kind = Literal["rank", "suit", "dash", "to", "of", "gap"]


class Token(NamedTuple):
    kind: Kind
    value: str  # one of RANKS or SUITS; empty for the other kinds
    source: str
    joined: bool  # nothing stands between this token and the one before


def _spellings() -> dict[str, tuple[Kind, str]]:
    found: dict[str, tuple[Kind, str]] = {"of": ("of", "")}
    ranks = {"10": "T", "deuce": "2", "trey": "3", "knave": "J"}
    for rank, word in zip(RANKS, RANK_WORDS, strict=True):
        ranks |= {rank.lower(): rank, word: rank}
    found |= {text: ("rank", rank) for text, rank in ranks.items()}
    for suit, word, symbols in zip(SUITS, SUIT_WORDS, ("♣♧", "♦♢◆◇", "♥♡❤", "♠♤"), strict=True):
        found |= dict.fromkeys([suit, word, word[:-1], *symbols], ("suit", suit))
    found |= dict.fromkeys("-‐‒–—―−", ("dash", ""))
    found |= dict.fromkeys(["to", "through", "thru", "..", "..."], ("to", ""))
    found |= dict.fromkeys(["and", "the", *" ,;:./|+&_*·•、()[]{}'\"`‘’“”„«»"], ("gap", ""))
    return found


_SPELLINGS = _spellings()
_PIECE = re.compile(
    "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True))) + r"|\s+|.",
    re.IGNORECASE | re.ASCII | re.DOTALL,
)
_WORD_END = re.compile(r"[\s,;'\"\[\]()]")
# Emoji selectors, zero-width characters, direction marks, soft hyphens and the byte order mark.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\u00ad\ufeff]")
_PICTURE_CARDS = {
    chr(0x1F0A1 + 16 * row + column): (rank, suit)
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("A23456789TJ-QK")  # Unicode has a knight after the jack
    if rank != "-"
}


def plain(text: str) -> str:
    """The text without invisible characters, and with wide or styled letters made ordinary."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def tokenize(text: str) -> list[Token]:
    text = plain(text)
    tokens: list[Token] = []
    joined = False
    for match in _PIECE.finditer(text):
        piece = match.group()
        if piece in _PICTURE_CARDS:
            rank, suit = _PICTURE_CARDS[piece]
            tokens += [Token("rank", rank, piece, False), Token("suit", suit, "", True)]
            joined = False
            continue
        meaning = _SPELLINGS.get(" " if piece.isspace() else piece.lower())
        if meaning is None:
            raise GinError(_not_a_card(text, match.start()))
        kind, value = meaning
        if kind != "gap":
            tokens.append(Token(kind, value, piece, joined))
        joined = kind != "gap"
    return tokens


def _not_a_card(text: str, at: int) -> str:
    word = _WORD_END.split(text[:at])[-1] + _WORD_END.split(text[at:], maxsplit=1)[0]
    if unicodedata.name(text[at], "").startswith("PLAYING CARD"):
        return f"{quoted(text[at])} is not in this deck, which has no knights, jokers or trumps."
    return (
        f"{quoted(word)} is not a card. Write a rank (A, 2 to 10, J, Q, K) "
        'and a suit (c, d, h, s), as in "7h" or "10♠".'
    )
