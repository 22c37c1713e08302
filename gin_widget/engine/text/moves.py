"""Reads moves as people write them."""

import re
from contextlib import suppress
from numbers import Integral
from typing import cast

from gin_widget.engine.cards.card import Card, read_cards, spell
from gin_widget.engine.cards.hand import read_melds
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import Move, MoveKind, layoff
from gin_widget.engine.text.card_tokens import plain

_VERB = re.compile(r"(pass|take|draw|discard|knock|big[ _-]?gin|lay[ _-]?off|done)\b(.*)", re.I)
_SHOWING = re.compile(r"\bshowing\b", re.I)
_ON = re.compile(r"\bon(?:to)?\b", re.I)
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")


def read_move(move: object) -> Move:
    if isinstance(move, Move):
        return move
    found = _VERB.match(" ".join(plain(move).split())) if isinstance(move, str) else None
    if found is None:
        advice = " For a policy that returns an action's number, use gin.policy_bot."
        raise GinError(
            f'{quoted(move)} is not a move. The moves are "pass", "take", "draw", "discard Kd", '
            '"knock Kd" (gin too), "big gin", "layoff 6h on 7h" and "done".'
            f"{advice if isinstance(move, Integral) else ''}"
        )
    verb, rest = found[1].lower(), found[2].strip()
    if verb == "discard":
        return Move("discard", (_thrown_card(verb, rest),))
    if verb == "knock":
        return _read_knock(rest)
    if verb.startswith("lay"):
        return _read_layoff(rest)
    kind = cast(MoveKind, "big gin" if verb.startswith("big") else verb)
    if rest.strip(".!"):
        raise GinError(f'Write just "{kind}", without {quoted(rest)}.')
    return Move(kind)


def read_move_or_card(move: object) -> Move:
    """Read a move, where a card alone stands for its discard."""
    if isinstance(move, str | Card) and not _VERB.match(plain(str(move)).strip()):
        with suppress(GinError):
            return Move("discard", (Card(move),))
    return read_move(move)


def _thrown_card(verb: str, text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        named = f", not {spell(cards)}" if cards else f', as in "{verb} Kd"'
        raise GinError(f"A {verb} names the one card to throw{named}.")
    return cards[0]


def _read_knock(text: str) -> Move:
    thrown, *showing = _SHOWING.split(text, maxsplit=1)
    melds = read_melds(meld_texts(showing[0])) if showing else None
    return Move("knock", (_thrown_card("knock", thrown),), melds=melds)


def meld_texts(text: str) -> list[str]:
    """Split text into its melds, which are in brackets or have commas or the like between them."""
    if text.strip().lower() == "nothing":
        return []
    between = re.split(r"[,;|/]", _BRACKETED.sub(",", text))
    groups = [group for group in _BRACKETED.findall(text) + between if read_cards(group)]
    if not groups:
        raise GinError('Name the melds after "showing", as in "showing 7h 8h 9h, 2c 2d 2s".')
    return groups


def _read_layoff(text: str) -> Move:
    parts = [read_cards(part) for part in _ON.split(text, maxsplit=1)]
    if len(parts) != 2 or not parts[0] or len(parts[1]) != 1:
        raise GinError(
            "A layoff names its cards and then one card of the knocker's meld, "
            'as in "layoff 6h 5h on 7h".'
        )
    return layoff(parts[0], parts[1][0])
