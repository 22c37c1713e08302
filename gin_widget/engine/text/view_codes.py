"""Writes a view as one word that survives a chat message: "gin", a version, and then base 32.

The bytes are a checksum and a row of variable-length numbers. They tell how the view came about,
a deal and its events or what was typed, so reading one goes through the usual checks.

Version 1 has the first nine rules by position. Later ones have, by name, those that differ from
the defaults, and may begin with the changes of a "what if". A code gets the earliest version
that holds it.
"""

import json
from base64 import b32encode
from binascii import crc_hqx
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.moves import Event, MoveKind
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.rules import Rules, differences, has_boxes, version_needed
from gin_widget.engine.scoring.scoreboard import Scoreboard, starting_at
from gin_widget.engine.typed_position import CARD_LISTS, TypedPosition

PREFIX = "gin"
RULES_BY_POSITION = (
    *("target", "gin_bonus", "undercut_bonus", "line_bonus", "oklahoma"),
    *("big_gin", "knock_limit", "big_gin_bonus", "game_bonus"),
)
KINDS: tuple[MoveKind, ...] = get_args(MoveKind)
SEAT, DEALER, OWN_RULES, SCORED, TYPED, SUPPOSED = (1 << flag for flag in range(6))
SUPPOSED_SINCE = 2
DOUBLED = (None, False, True)


class Story(NamedTuple):
    """How a view came about."""

    seat: int
    dealt: Hand
    opening: RoundState
    scoreboard: Scoreboard  # before the round
    history: tuple[Event, ...]
    revealed: Hand | None
    typed: TypedPosition | None


def checksum(data: bytes | bytearray) -> bytes:
    return crc_hqx(data, 1).to_bytes(2)


def write_code(story: Story, supposed: str) -> str:
    data = bytearray()
    version = max(version_needed(story.opening.rules), SUPPOSED_SINCE if supposed else 1)
    for number in _numbers(story, supposed, version):
        while number >= 128:
            data.append(128 | number & 127)
            number >>= 7
        data.append(number)
    digits = b32encode(checksum(data) + data).decode().rstrip("=").lower()
    return f"{PREFIX}{version}{digits}"


def _rule_numbers(rules: Rules, version: int) -> Iterable[int]:
    if version == 1:
        return (getattr(rules, name) for name in RULES_BY_POSITION)
    return _spelled(json.dumps(differences(rules), separators=(",", ":")))


def _spelled(ascii_text: str) -> Iterable[int]:
    return (len(ascii_text), *ascii_text.encode())


def _numbers(story: Story, supposed: str, version: int) -> Iterator[int]:
    typed, scoreboard, rules = story.typed, story.scoreboard, story.opening.rules
    own_rules = bool(differences(rules))
    scored = scoreboard != starting_at(rules)
    flags = (story.seat, story.opening.dealer, own_rules, scored, typed is not None, bool(supposed))
    yield sum(int(flag) << at for at, flag in enumerate(flags))
    yield from _spelled(supposed) if supposed else ()
    yield from _rule_numbers(rules, version) if own_rules else ()
    for game in scoreboard.games if scored else ():
        yield from (*game.score, *game.hands_won, *(game.boxes if has_boxes(rules) else ()))
    if typed:
        for name in CARD_LISTS:
            yield from _listed(getattr(typed, name))
        yield from (0 if n is None else n + 1 for n in (typed.stock_size, typed.knock_limit))
        yield from (typed.score is not None, typed.first_offer)
        yield from [DOUBLED.index(typed.doubled)] * rules.spades_double
        return
    yield from (_as_number(story.dealt), DECK.index(story.opening.pile[0]))
    for event in story.history:
        # The commonest events, my draw and either discard, fit in one byte.
        if event.card and event.kind in ("draw", "discard"):
            yield len(KINDS) + 1 + DECK.index(event.card)
            continue
        yield KINDS.index(event.kind)
        if event.kind in ("knock", "layoff"):
            yield from (DECK.index(card) for card in (event.card, event.on) if card)
        if event.shown:
            yield len(event.shown.melds)
            yield from map(_as_number, (*event.shown.melds, event.shown.unmatched))
    if story.revealed is not None:
        yield from (len(KINDS), _as_number(story.revealed))


def _listed(cards: tuple[Card, ...]) -> Iterable[int]:
    return (len(cards), *map(DECK.index, cards))


def _as_number(hand: Hand) -> int:
    return sum(1 << DECK.index(card) for card in hand)
