"""Reads cards as people write them: "7h 8h", "789c", "♠KQJ", "7-9 of clubs".

The text is a row of groups. A group is ranks and then their suit, or a suit and then its ranks.
"""

import re
from itertools import pairwise

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.card_tokens import RANKS, Kind, Token, tokenize

_LINKS = ("dash", "to")


def card_names(text: str) -> list[str]:
    """The cards that the text names, in its order, each spelt like "Th"."""
    reader = _Reader(tokenize(text))
    names: list[str] = []
    while reader.peek() is not None:
        names += reader.chain()
    return names


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0

    def peek(self, ahead: int = 0) -> Kind | None:
        at = self.at + ahead
        return self.tokens[at].kind if at < len(self.tokens) else None

    def touches(self, kind: Kind, ahead: int = 0) -> bool:
        return self.peek(ahead) == kind and self.tokens[self.at + ahead].joined

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def chain(self) -> list[str]:
        """Read groups that are joined by dashes ("4d-5d-6d") or by "to" ("4d to 6d")."""
        if self.peek() == "dash":  # a bullet
            self.take()
            return []
        start = self.at
        groups, links = [self.group()], []
        while self.peek() in _LINKS and self.peek(1) in ("rank", "suit"):
            links.append(self.take().kind)
            groups.append(self.group())
        names = [name for group in groups for name in group]
        source = _source(self.tokens[start : self.at])
        if len(groups) == len(names) == 2 and names[0][1] == names[1][1]:
            return _two_ends(names[0], names[1], links[0], source)
        if "to" in links:
            raise GinError(f'{source} is not a run: "to" joins two cards of one suit.')
        return names

    def group(self) -> list[str]:
        if self.peek() == "rank":
            return self.ranks_then_suit()
        if self.peek() == "suit":
            return self.suit_then_ranks()
        raise GinError(f"{quoted(self.take().source)} needs a card on each side of it.")

    def ranks_then_suit(self) -> list[str]:
        written = [self.take()]
        while self.more_ranks():
            written.append(self.take())
        if self.peek() == "of":
            self.take()
        if self.peek() != "suit":
            raise GinError(_no_suit(written))
        suits = [self.take()]
        while self.touches("suit") and len(written) == 1:  # a set, like "7hdc"
            suits.append(self.take())
        ranks = _ranks(written, _source(written + suits))
        # In "K 7h" a suit was forgotten; only a run, like "7 8 9h", shares one across spaces.
        spaced = [
            at
            for at, (before, token) in enumerate(pairwise(written), start=1)
            if before.kind == token.kind == "rank" and not token.joined
        ]
        if spaced and suits[0].joined and not _is_run(ranks):
            raise GinError(_no_suit(written[: spaced[-1]]))
        return [rank + suit.value for rank in ranks for suit in suits]

    def suit_then_ranks(self) -> list[str]:
        suit = self.take()
        if self.peek() == "dash" and self.peek(1) != "rank":  # none of this suit: "♦ —"
            self.take()
            return []
        if self.peek() == "dash":  # a label: "Spades - K Q J"
            self.take()
        if self.peek() != "rank":
            raise GinError(f'{quoted(suit.source)} has no rank. Write a card like "7h".')
        written = [self.take()]
        while self.more_ranks() and not self.next_word_has_own_suit():
            written.append(self.take())
        return [rank + suit.value for rank in _ranks(written, _source([suit, *written]))]

    def more_ranks(self) -> bool:
        return self.peek() == "rank" or (self.peek() in _LINKS and self.peek(1) == "rank")

    def next_word_has_own_suit(self) -> bool:
        """Whether a new word starts here that ends in a suit, as the queen's does in "♠K Q♥"."""
        if self.tokens[self.at].joined:
            return False
        ahead = 1
        while self.touches("rank", ahead) or self.touches("dash", ahead):
            ahead += 1
        return self.peek(ahead) == "of" or self.touches("suit", ahead)


def _ranks(written: list[Token], source: str) -> list[str]:
    """Two linked ranks are the ends of a run ("7-9"); more than two are a list ("7-8-9")."""
    linked: list[list[Token]] = []
    for token in written:
        if linked and (token.kind != "rank" or linked[-1][-1].kind != "rank"):
            linked[-1].append(token)
        else:
            linked.append([token])
    ranks: list[str] = []
    for tokens in linked:
        values = [token.value for token in tokens if token.kind == "rank"]
        if len(values) > 2 and any(token.kind == "to" for token in tokens):
            raise GinError(f'{source} is not a run: "to" joins just its two ends.')
        ranks += _span(values[0], values[1], source) if len(values) == 2 else values
    return ranks


def _span(first: str, last: str, source: str) -> list[str]:
    start, end = RANKS.index(first), RANKS.index(last)
    if start == end:
        return [first, last]
    if start < end:
        return list(RANKS[start : end + 1])
    if start - end > len(RANKS) // 2:  # the short way from one to the other passes the king
        raise GinError(f"{source} is not a run: aces are low, so no run goes past the king.")
    return list(reversed(RANKS[end : start + 1]))


def _two_ends(first: str, last: str, link: Kind, source: str) -> list[str]:
    if link == "dash" and abs(RANKS.index(first[0]) - RANKS.index(last[0])) < 2:
        return [first, last]
    run = [rank + first[1] for rank in _span(first[0], last[0], source)]
    if link == "to":
        return run
    raise GinError(
        f'{source} could be two cards or a run. Write "{first} {last}" for the two, '
        f'or "{first[0]}-{last}" for {" ".join(run)}.'
    )


def _is_run(ranks: list[str]) -> bool:
    text = "".join(ranks)
    return len(text) >= 3 and (text in RANKS or text[::-1] in RANKS)


def _source(tokens: list[Token]) -> str:
    return quoted("".join(("" if t.joined else " ") + t.source for t in tokens).strip())


def _no_suit(written: list[Token]) -> str:
    return f'{_source(written)} has no suit. Give each card one of c, d, h or s, as in "Kc Kd Kh".'


def as_written(text: str) -> str:
    """Mark a person's own text with Unicode isolates, so that its "As" is not shown as an ace."""
    return f"\u2068{without_isolates(text)}\u2069"


def without_isolates(text: str) -> str:
    return text.replace("\u2068", "").replace("\u2069", "")


def in_symbols(sentence: str) -> str:
    """One of our own sentences as it is shown: "Throw Th" becomes "Throw 10♥"."""

    def shown(found: re.Match[str]) -> str:
        rank, suit, written = found.groups()
        return rank.replace("T", "10") + "♣♦♥♠"["cdhs".index(suit)] if rank else written

    return re.sub(r"\b([2-9TJQKA])([cdhs])\b|\u2068([^\u2069]*)\u2069", shown, sentence)
